// A history outlives one call, so it is held here by number. The API closes it, whatever happens.

#include "history/history.hpp"

#include "report/codes.hpp"
#include "wire.hpp"

namespace fairdice::binding {
namespace {

std::map<int, History>& histories() {
  static std::map<int, History> open;
  return open;
}

int open_history(HistoryOptions options) {
  const int handle = histories().empty() ? 0 : histories().rbegin()->first + 1;
  options.normalize = normalize;
  histories().try_emplace(handle, options);
  return handle;
}

bool read_lines(int handle, const std::string& lines, const std::string& separator, std::uint32_t first_line) {
  return histories().at(handle).read(lines, separator.front(), first_line);
}

// `reason` is the API's own number for what is wrong with the row.
bool add_unreadable(int handle, std::uint32_t line, std::uint32_t reason) {
  return histories().at(handle).add_unreadable(line, {code::malformed_row, {{"reason", reason}}});
}

}  // namespace

void bind_history() {
  Object<HistoryOptions>("HistoryOptions")
      .in<&HistoryOptions::scheme>("scheme")
      .in<&HistoryOptions::formula>("formula")
      .in<&HistoryOptions::seeds>("seeds")
      .in<&HistoryOptions::columns>("columns")
      .in<&HistoryOptions::confirmed>("confirmed");
  Object<MappedColumn>("MappedColumn")
      .out<&MappedColumn::field>("field")
      .out<&MappedColumn::header>("header")
      .out<&MappedColumn::cells>("cells");
  Object<HistoryReport>("HistoryReport")
      .out<&HistoryReport::verdict>("verdict")
      .out<&HistoryReport::checked>("checked")
      .out<&HistoryReport::mismatched>("mismatched")
      .out<&HistoryReport::unchecked>("unchecked")
      .out<&HistoryReport::findings>("findings")
      .out<&HistoryReport::settings>("settings")
      .out<&HistoryReport::mapping>("mapping")
      .out<&HistoryReport::headers>("headers");
  define_tool<open_history>("openHistory");
  define_tool<read_lines>("readLines");
  define_tool<add_unreadable>("addUnreadable");
  define_tool<+[](int handle, std::size_t count) { return histories().at(handle).step(count); }>("stepHistory");
  define_tool<+[](int handle) { return histories().at(handle).finish(); }>("finishHistory");
  define_tool<+[](int handle) { return histories().erase(handle); }>("closeHistory");
  define<+[](const std::string& header) { return column_named(header).transform([](Column c) { return key_of(c); }); }>(
      "columnNamed");
}

}  // namespace fairdice::binding
