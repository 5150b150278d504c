// Input: a formula's name, then a sheet with cells split by "|", or JSON. No pass may leave a row unchecked, and every
// other verdict must say why.

#include "history/history.hpp"
#include "history/json_rows.hpp"
#include "input.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace fairdice;
  using namespace fairdice::fuzzing;
  std::string_view text = fuzzing::text_of(data, size);
  HistoryOptions options;
  options.scheme = take(text, '\n');
  History history(options);
  const bool is_json = text.starts_with('{') || text.starts_with('[');
  if (is_json) {
    history.read_json(text, is_json_lines(text));
  } else {
    history.read(text, '|');
  }
  const HistoryReport report = history.finish();
  const auto rows = is_json ? text.size() : static_cast<std::size_t>(std::ranges::count(text, '\n')) + 1;
  require(report.checked + report.unchecked <= rows && report.mismatched <= report.checked);
  if (report.verdict == Verdict::verified) {
    require(report.checked > 0 && report.unchecked + report.mismatched == 0);
  } else {
    require(!report.findings.empty() && report.findings.front().code.severity >= Severity::gap);
  }
  return 0;
}
