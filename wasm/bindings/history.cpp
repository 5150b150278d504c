// A history outlives one call, so it is held here by number. The API closes it, whatever happens.

#include "history/history.hpp"

#include "convert.hpp"
#include "report/codes.hpp"

namespace fairdice::binding {
namespace {

struct Column {
  std::string_view key;
  std::string_view HistoryRow::* cell;
};

constexpr auto columns = std::to_array<Column>({
    {"commitment", &HistoryRow::commitment},
    {"serverSeed", &HistoryRow::server_seed},
    {"clientSeed", &HistoryRow::client_seed},
    {"clientSeed2", &HistoryRow::client_seed2},
    {"scheme", &HistoryRow::scheme},
    {"commitOver", &HistoryRow::commit_over},
    {"dice", &HistoryRow::dice},
    {"sides", &HistoryRow::sides},
    {"firstIndex", &HistoryRow::first_index},
    {"rolls", &HistoryRow::rolls},
    {"id", &HistoryRow::identity},
    {"time", &HistoryRow::time},
    {"revealedAt", &HistoryRow::revealed_at},
});

std::map<int, History>& histories() {
  static std::map<int, History> open;
  return open;
}

int open(const val& scheme) {
  const int handle = histories().empty() ? 0 : histories().rbegin()->first + 1;
  histories().try_emplace(handle, text_of(scheme), normalize);
  return handle;
}

// `packed` starts with `width` column keys, then holds that many cells for each line.
bool add_rows(int handle, const val& packed, unsigned width, const val& lines) {
  History& history = histories().at(handle);
  Cells cells(packed);
  std::vector<std::string_view HistoryRow::*> layout(width);
  for (auto& cell : layout) cell = std::ranges::find(columns, cells.take(), &Column::key)->cell;
  HistoryRow row;
  for (const std::uint32_t line : numbers_of(lines)) {
    row.line = line;
    for (const auto cell : layout) row.*cell = cells.take(row.*cell);
    if (!history.add(row)) return false;
  }
  return true;
}

void add_unreadable(int handle, unsigned line, const val& reason) {
  histories().at(handle).add_unreadable(line, {code::malformed_row, {{"reason", text_of(reason)}}});
}

unsigned step(int handle, unsigned count) { return histories().at(handle).step(count); }

val finish(int handle) {
  const HistoryReport report = histories().at(handle).finish();
  return record("verdict", name_of(report.verdict), "checked", report.checked, "mismatched", report.mismatched,
                "unchecked", report.unchecked, "findings", report.findings);
}

void close(int handle) { histories().erase(handle); }

}  // namespace

EMSCRIPTEN_BINDINGS(history) {
  emscripten::function("openHistory", &open);
  emscripten::function("addRows", &add_rows);
  emscripten::function("addUnreadable", &add_unreadable);
  emscripten::function("stepHistory", &step);
  emscripten::function("finishHistory", &finish);
  emscripten::function("closeHistory", &close);
}

}  // namespace fairdice::binding
