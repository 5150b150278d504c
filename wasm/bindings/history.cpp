// A history outlives one call, so it is held here by number. The API closes it, whatever happens.

#include "history/history.hpp"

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

bool read_piece(int id, const std::string& piece, bool is_last) { return histories().at(id).read(piece, is_last); }

}  // namespace

void bind_history() {
  Object<HistoryOptions>("HistoryOptions")
      .in<&HistoryOptions::scheme, &HistoryOptions::formula, &HistoryOptions::seeds, &HistoryOptions::columns,
          &HistoryOptions::confirmed>();
  Object<MappedColumn>("MappedColumn").out<&MappedColumn::field, &MappedColumn::header, &MappedColumn::cells>();
  Object<HistoryReport>("HistoryReport")
      .out<&HistoryReport::verdict, &HistoryReport::accuses, &HistoryReport::checked, &HistoryReport::mismatched,
           &HistoryReport::unchecked, &HistoryReport::findings, &HistoryReport::settings, &HistoryReport::mapping,
           &HistoryReport::headers>();
  define<open_history>("openHistory");
  define<read_piece>("readHistory");
  define<+[](int handle) { return histories().at(handle).reader().counts_entries(); }>("countsEntries");
  define<+[](int handle) { return histories().at(handle).reader().line(); }>("linesRead");
  define<+[](int handle, std::size_t count) { return histories().at(handle).step(count); }>("stepHistory");
  define<+[](int handle) { return histories().at(handle).finish(); }>("finishHistory");
  define<+[](int handle) { return histories().erase(handle); }>("closeHistory");
}

}  // namespace fairdice::binding
