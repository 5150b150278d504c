#include "slips.hpp"

#include "../report/codes.hpp"
#include "../text/unicode.hpp"

namespace fairdice {
namespace {

bool form_needs_stating(const Stated& stated, const Formula& formula) {
  const Form implied = unwrap(stated.receipt.commit_over).empty() ? formula.commit_over : stated.settings.commit_over;
  return stated.opening.status == Opening::Status::match && stated.opening.form != implied;
}

std::vector<Detail> fix_for(const Stated& stated, const Reading& reading) {
  const Derivation& d = reading.derivation;
  std::vector<Detail> fix;
  if (stated.opening.exchanged) fix = {{"commitment", stated.opening.commitment}, {"serverSeed", stated.opening.seed}};
  if (reading.other_client_seed) fix.emplace_back("clientSeed", d.client_seed);
  if (reading.other_formula || stated.scheme_inferred) fix.emplace_back("scheme", d.formula->name);
  const bool moved = reading.other_start || reading.ties > 0;
  if (d.formula->has_opening() && (moved || reading.other_formula)) {
    fix.emplace_back("firstIndex", format_index(*d.formula, d.first));
  } else if (moved || (reading.other_formula && stated.settings.formula->has_opening())) {
    fix.emplace_back("firstIndex", d.first.number);
  }
  if (form_needs_stating(stated, *d.formula)) fix.emplace_back("commitOver", name_of(stated.opening.form));
  return fix;
}

void report_cleaning(const char* field, std::string_view given, std::string_view used, Findings& findings) {
  if (given != used)
    findings.add(code::seed_cleaned,
                 {{"field", field}, {"given", escape_hidden(given)}, {"used", escape_hidden(used)}});
}

}  // namespace

bool infer_scheme_from_index(Receipt& receipt) {
  const std::string index = lower_case(unwrap(receipt.first_index).substr(0, 5));
  if (index != "open:" && index != "turn:") return false;
  const Formula* named = find_formula(lower_case(unwrap(receipt.scheme)));
  if (named == nullptr ? !unwrap(receipt.scheme).empty() : named->has_opening()) return false;
  for (const Formula& formula : formulas()) {
    if (formula.has_opening()) receipt.scheme = formula.name;
  }
  return true;
}

Settings settings_as_read(const Stated& stated, const Reading& reading) {
  const Derivation& d = reading.derivation;
  const bool proved = stated.opening.status == Opening::Status::match || !reading.other_formula;
  return {d.formula, reading.stated() ? stated.settings.first : d.first,
          proved ? stated.opening.form : d.formula->commit_over, d.shape};
}

void report_slips(const Stated& stated, const Reading& reading, bool fits, Findings& findings) {
  const Derivation& d = reading.derivation;
  const std::vector<Detail> fix = fix_for(stated, reading);
  const auto add = [&](const Code& code, std::initializer_list<Detail> details) {
    Finding finding{code, details};
    finding.fix = fix;
    findings.add(finding);
  };

  if (stated.opening.exchanged) add(code::fields_exchanged, {});
  if (form_needs_stating(stated, *d.formula)) add(code::commit_over, {{"value", name_of(stated.opening.form)}});
  if (!fits && !reading.stated()) {
    add(code::closest_reading, {});
  } else {
    const std::string first = format_index(*d.formula, {d.first.number - reading.ties, d.first.opening});
    if (reading.other_formula || stated.scheme_inferred) add(code::other_formula, {{"scheme", d.formula->name}});
    if (reading.other_start) add(code::counting_from, {{"value", first}});
    if (reading.ties > 0) add(code::ties_left_out, {{"count", reading.ties}});
    if (reading.other_client_seed) add(code::client_seed_form, {{"value", escape_hidden(d.client_seed)}});
  }

  const Receipt& receipt = stated.receipt;
  if (!d.server_seed.empty() && !stated.opening.exchanged)
    report_cleaning("serverSeed", receipt.server_seed, d.server_seed, findings);
  if (!reading.other_client_seed) report_cleaning("clientSeed", receipt.client_seed, d.client_seed, findings);
  report_cleaning("clientSeed2", receipt.client_seed2, d.client_seed2, findings);
}

void report_hint(const Stated& stated, const Reading& hint, const Shown& shown, Findings& findings) {
  const std::size_t needed = rolls_to_rule_out_chance(hint.derivation.shape, shown.unordered, most_readings);
  Finding finding{code::fit_may_be_chance, {{"count", shown.rolls.size()}, {"needed", needed}}};
  finding.fix = fix_for(stated, hint);
  findings.add(finding);
}

}  // namespace fairdice
