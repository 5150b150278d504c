// Input: a formula's name, then a sheet or JSON, read in two pieces. No pass may leave a row unchecked, and every
// other verdict must say why.

#include "history/history.hpp"
#include "input.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace fairdice;
  using namespace fairdice::fuzzing;
  std::string_view text = fuzzing::text_of(data, size);
  HistoryOptions options;
  options.scheme = take(text, '\n');
  History history(options);
  history.read(text.substr(0, text.size() / 2), false);
  history.read(text.substr(text.size() / 2), true);
  const HistoryReport report = history.finish();
  require(report.checked + report.unchecked <= text.size() && report.mismatched <= report.checked);
  if (report.verdict == Verdict::verified) {
    require(report.checked > 0 && report.unchecked + report.mismatched == 0);
  } else {
    require(!report.findings.empty() && report.findings.front().code.severity >= Severity::gap);
  }
  return 0;
}
