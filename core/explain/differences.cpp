#include "comparison.hpp"

#include "../report/codes.hpp"

namespace fairdice {
namespace {

struct Fault {
  std::size_t row;
  // How many rolls were shown before it.
  std::size_t position;
  Mismatch roll;
  Rolls derived;
};

std::vector<Fault> first_faults(const Shown& shown, const Fit& fit, const Locator& locate) {
  const Roller roller(fit.guess.derivation);
  const std::size_t wanted = std::min(fit.alignment.faults, Report::most_mismatches);
  std::vector<Fault> faults;
  std::size_t s = 0;
  std::size_t d = 0;
  for (std::size_t row = 0; faults.size() < wanted; ++row) {
    const Mark mark = fit.alignment.marks[row];
    if (is_fault(mark)) {
      const Rolls derived = roller.rolls(d, 1);
      const std::string shown_text = has_shown(mark) ? format_roll(shown.rolls[s], shown.rolls.shape) : "";
      faults.push_back({row,
                        s,
                        {roller.index_at(d), shown_text, has_derived(mark) ? format_rolls(derived) : "", locate(s)},
                        derived});
    }
    s += has_shown(mark) ? 1 : 0;
    d += has_derived(mark) ? 1 : 0;
  }
  return faults;
}

Finding finding_at(const Code& code, const Fault& fault, const Derivation& derivation) {
  Finding finding{code,
                  {{"roll", fault.position + 1},
                   {"row", fault.row},
                   {"index", format_index(*derivation.formula, fault.roll.index)},
                   {"shown", fault.roll.shown},
                   {"derived", fault.roll.derived},
                   {"sides", derivation.shape.summed || derivation.shape.decimal ? 0 : derivation.shape.sides}}};
  if (const auto& origin = fault.roll.origin) {
    finding.with({{"game", origin->game}, {"move", origin->move}, {"player", origin->player}});
  }
  return finding;
}

bool crossed(const Shown& shown, const Fault& one, const Fault& other) {
  return shown.shows(one.position, other.derived[0]) && shown.shows(other.position, one.derived[0]);
}

const Code& code_of(Mark mark) {
  switch (mark) {
    case Mark::reordered: return code::roll_order;
    case Mark::exchanged: return code::rolls_exchanged;
    case Mark::skipped: return code::roll_skipped;
    case Mark::repeated: return code::roll_repeated;
    case Mark::extra: return code::roll_extra;
    default: return code::roll_differs;
  }
}

}  // namespace

std::vector<Mismatch> describe_differences(const Shown& shown, Fit& fit, const Locator& locate, Findings& findings) {
  const std::vector<Fault> faults = first_faults(shown, fit, locate);
  std::vector<Mark>& marks = fit.alignment.marks;
  const std::size_t lost_at = fit.alignment.lost_at.value_or(marks.size());
  const Derivation& derivation = fit.guess.derivation;

  std::size_t told = 0;
  while (told < faults.size() && faults[told].row < lost_at) {
    const Fault& fault = faults[told];
    const Fault* next = told + 1 < faults.size() && faults[told + 1].row < lost_at ? &faults[told + 1] : nullptr;
    Mark& mark = marks[fault.row];
    const bool paired = has_shown(mark) && has_derived(mark);
    const bool exchanged = paired && next != nullptr && marks[next->row] == mark && crossed(shown, fault, *next);
    if (exchanged) mark = marks[next->row] = Mark::exchanged;

    std::size_t count = exchanged ? 2 : 1;
    while (!paired && told + count < faults.size() && marks[fault.row + count] == mark) ++count;
    Finding finding = finding_at(code_of(mark), fault, derivation);
    if (exchanged) finding.details.emplace_back("otherRoll", next->position + 1);
    if (!paired) finding.details.emplace_back("count", count);
    findings.add(finding);
    told += count;
  }

  const std::size_t untold = fit.alignment.faults - told;
  if (told < faults.size()) {
    Finding finding = finding_at(code::rolls_unrelated, faults[told], derivation);
    finding.with(
        {{"count", untold}, {"of", marks.size() - lost_at}, {"throughout", static_cast<std::uint64_t>(lost_at == 0)}});
    findings.add(finding);
  } else if (untold > 0) {
    findings.add(code::more_findings, {{"of", code::roll_differs.name}, {"count", untold}});
  }

  std::vector<Mismatch> mismatches;
  mismatches.reserve(faults.size());
  for (const Fault& fault : faults) mismatches.push_back(fault.roll);
  return mismatches;
}

}  // namespace fairdice
