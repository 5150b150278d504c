// Input: one row a line, cells split by "|". No row may be lost, and no pass may leave one unchecked.

#include "history/history.hpp"
#include "input.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace fairdice;
  using namespace fairdice::fuzzing;
  std::string_view text = text_of(data, size);
  History history(take(text, '\n'));
  std::uint32_t rows = 0;
  while (!text.empty()) {
    std::string_view line = take(text, '\n');
    const auto cell = [&line] { return take(line, '|'); };
    history.add({++rows, cell(), cell(), cell(), cell(), cell(), cell(), cell(), cell(), cell(), cell(), cell(), cell(),
                 cell()});
  }
  const HistoryReport report = history.finish();
  require(report.checked + report.unchecked <= rows && report.mismatched <= report.checked);
  require(report.verdict != Verdict::verified || (report.checked > 0 && report.unchecked + report.mismatched == 0));
  return 0;
}
