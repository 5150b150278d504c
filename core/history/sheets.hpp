#pragma once

// Reads rows of cells into bets and seeds. Each row is one of those, or is known to hold no roll, or is counted as
// unread.

#include "bets.hpp"

namespace fairdice {

struct MappedColumn {
  std::string field;
  std::string header;
  std::vector<std::string> cells;
};

struct RowSummary {
  // Of the first sheet. The mapping has each field's header, and its first few cells.
  std::vector<std::string> headers;
  std::vector<MappedColumn> mapping;
  // Those compared with their seeds, those of them that failed, and those that could not be compared.
  std::size_t checked = 0;
  std::size_t mismatched = 0;
  std::size_t unchecked = 0;
  // Each formula and setting was one of a few that the operator could have picked, so a pass names them.
  std::vector<Finding> settings{};
};

// What has come of the rows so far. Reading adds to it, and so does checking.
struct Outcome : RowSummary {
  Findings findings;

  void add_unchecked(std::uint32_t line, const Finding& cause) {
    ++unchecked;
    if (!findings.count_if_full(code::unreadable_row))
      findings.add(Finding{code::unreadable_row, {{"line", line}}}.caused_by(cause));
  }
};

class SheetReader {
 public:
  SheetReader(SearchGround& ground, BetTable& table, Outcome& outcome)
      : ground_(ground), table_(table), outcome_(outcome) {}

  // A file's text, cut anywhere. After the last piece, the next one starts another file.
  Expected<void> read(std::string_view piece, bool is_last);
  // One row that brings its own headers, as a JSON object does, or else why it could not be taken apart.
  Expected<void> read_keyed(const Expected<std::vector<Entry>>& entries);
  // Values in or beside this row that no column took.
  void leave_unused(std::span<const Entry> values, const Row& row) {
    report_unused(values, receipt_of(row.cells), ground_.confirmed, outcome_.findings, row.line);
  }
  // Refuses a file in which no sheet was found.
  [[nodiscard]] Expected<void> finish() const;

  // The number of the last row that was read.
  [[nodiscard]] std::uint32_t line() const { return line_; }
  // Whether the last file was one JSON document, whose rows are counted as entries and not by their lines.
  [[nodiscard]] bool counts_entries() const { return format_ == Format::json; }

 private:
  enum class Format : std::uint8_t { sheet, json_lines, json };

  void start_file();
  Expected<void> read_sheet(std::string_view& text, bool is_last);
  Expected<void> read_row(Cells cells);
  Expected<void> read_preamble(Cells cells);
  Expected<void> read_below_header(Cells cells);
  Expected<void> read_row_without_result(Row row, Cells cells);
  Expected<void> add_unreadable(const Finding& cause);
  Expected<void> start_sheet(Cells headers, Cells first_row = {});
  void watch_unused(const Row& row, Cells cells);

  SearchGround& ground_;
  BetTable& table_;
  Outcome& outcome_;
  Format format_ = Format::sheet;
  // What has arrived and is not read yet, and how much that must be before more is. 0 until a file has started.
  std::string held_;
  std::size_t wanted_ = 0;
  // The lines after the one being read.
  std::string_view upcoming_;
  char separator_ = ',';
  std::uint32_t line_ = 0;
  std::vector<Layout> layouts_;
  std::unordered_map<std::uint64_t, std::uint16_t> layout_numbers_;
  std::uint16_t current_ = 0;
  // Rows of this file that stand above its first header. Nothing once that is found.
  std::optional<std::size_t> preamble_;
  std::size_t mapped_rows_ = 0;
  std::size_t malformed_ = 0;
};

// Whether a file that starts like this has one object a line, and is not one document.
bool is_json_lines(std::string_view start);
// Whole lines of JSON Lines, or else one whole document.
Expected<void> read_json_rows(std::string_view text, bool by_line, SheetReader& sheet);

}  // namespace fairdice
