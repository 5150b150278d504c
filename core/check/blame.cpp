#include "steps.hpp"

#include "../report/codes.hpp"

namespace fairdice {
namespace {

bool is_violation(const Finding& finding) { return finding.code.severity == Severity::violation; }

bool stands_on(const Finding& finding, Sources sources) {
  return is_violation(finding) && (finding.rests_on & ~sources) == 0;
}

// The value most likely to have been copied wrongly.
std::string_view suspect_field(const Finding& finding, const Report& report, Sources doubted) {
  if ((doubted & only(Source::match)) != 0) return "match";
  if (finding.code == code::commitment_differs) return "serverSeed";
  if (finding.code == code::commitment_swapped) return "commitment";
  if (!report.seats.empty() && !report.is_live) return "seats";
  if (report.is_live && finding.code != code::roll_differs && finding.detail("seat") != nullptr) return "seats";
  if (const Detail* field = finding.detail("field")) return field->text;
  if (finding.code == code::pinned_table) return "clientSeed";
  if (const Detail* throughout = finding.detail("throughout"); throughout != nullptr && throughout->number > 0)
    return "clientSeed";
  return report.shown.shape.summed ? "totals" : "rolls";
}

Finding doubt_about(const Finding& finding, const Report& report, Sources intact) {
  const Sources doubted = finding.rests_on & ~intact;
  const auto flag = [doubted](Sources some) { return static_cast<std::uint64_t>((doubted & some) != 0); };
  Finding doubt{code::unconfirmed_copy,
                {{"field", suspect_field(finding, report, doubted)},
                 {"ofCopy", flag(only(Source::receipt) | only(Source::match) | only(Source::added))},
                 {"ofPin", flag(only(Source::pin) | only(Source::record))},
                 {"ofFormula", flag(only(Source::added))},
                 {"assumed", flag(only(Source::assumed))}}};
  doubt.code.confirmable = (doubted & only(Source::assumed)) == 0;
  return doubt;
}

Finding doubt_about_formula() {
  Finding doubt{code::unconfirmed_copy, {{"field", "formula"}, {"ofFormula", 1}, {"assumed", 2}}};
  doubt.code.confirmable = false;
  return doubt;
}

}  // namespace

bool has_violation_within(const Report& report, Sources sources) {
  return std::ranges::any_of(report.findings, [sources](const Finding& f) { return stands_on(f, sources); });
}

void assign_blame(Report& report, Trust trust, bool confirmed) {
  if (report.verdict != Verdict::mismatch) return;
  // The player's word covers every copy, but not what nobody stated, nor their own formula while most results differ.
  const bool is_guess = trust.has_own_formula && 2 * report.mismatched > report.checked;
  const Sources intact = confirmed && !is_guess ? ~only(Source::assumed) : trust.intact | trust.signed_sources;
  const bool is_proof = has_violation_within(report, trust.signed_sources);
  report.accuses = has_violation_within(report, intact);

  const auto weight = [&](const Finding& f) {
    return std::pair{stands_on(f, trust.signed_sources), stands_on(f, intact)};
  };
  std::ranges::stable_sort(report.findings, std::greater{}, weight);
  for (Finding& finding : report.findings) {
    if (is_proof && is_violation(finding) && !stands_on(finding, trust.signed_sources)) finding.with({{"unsigned", 1}});
  }
  Findings worth;
  if (!report.accuses)
    worth.add(is_guess ? doubt_about_formula() : doubt_about(report.findings.front(), report, intact));
  if (!report.signed_by.empty()) worth.add(is_proof ? code::signed_proof : code::unsigned_part);
  add_findings(report, worth);
}

}  // namespace fairdice
