#pragma once

// Reads rows of cells into bets and seeds. Each row is one of those, or is known to hold no roll, or is counted as
// unread.

#include "bets.hpp"

namespace fairdice {

// Those compared with their seeds, those of them that failed, and those that could not be compared.
struct RowCounts {
  std::size_t checked = 0;
  std::size_t mismatched = 0;
  std::size_t unchecked = 0;
};

// What has come of the rows so far. Reading adds to it, and so does checking.
struct Outcome : RowCounts {
  Findings findings;

  void add_unchecked(std::uint32_t line, const Finding& cause);
};

struct MappedColumn {
  std::string field;
  std::string header;
  std::vector<std::string> cells;
};

class SheetReader {
 public:
  SheetReader(Chosen chosen, SearchGround ground, bool confirmed, BetTable& table, Outcome& outcome)
      : chosen_(std::move(chosen)),
        ground_(std::move(ground)),
        confirmed_(confirmed),
        table_(&table),
        outcome_(&outcome) {}

  // Of a sheet, whose `start` shows its separator.
  void start_file(std::string_view start);
  // Removes the rows that it reads. Unless the file ends with `text`, it leaves those that may go on.
  Expected<void> read(std::string_view& text, bool is_last);
  // One row that brings its own headers, as a JSON object does, or else why it could not be taken apart.
  Expected<void> read_keyed(const Expected<std::vector<Entry>>& entries);
  // Values in or beside this row that no column took.
  void leave_unused(std::span<const Entry> values, const Row& row);
  // Refuses a file in which no sheet was found.
  Expected<void> finish();

  // Whether a row that was searched holds the commitment of a seed that was given apart.
  [[nodiscard]] bool has_met_seed_apart() const { return ground_.has_met_seed_apart; }
  // The number of the last row that was read.
  [[nodiscard]] std::uint32_t line() const { return line_; }
  [[nodiscard]] const std::vector<Layout>& layouts() const { return layouts_; }
  // How the first sheet was read: for each field its header, then its first few cells.
  [[nodiscard]] const std::vector<MappedColumn>& mapping() const { return mapping_; }

 private:
  Expected<void> read_row(Cells cells);
  Expected<void> read_below_header(Cells cells);
  Expected<void> read_row_without_result(const Row& row, Cells cells);
  Expected<void> read_preamble(Cells cells);
  Expected<void> add_unreadable(const Finding& cause);
  Expected<void> start_sheet(Cells headers, bool of_keys, Cells first_row = {});
  Expected<Row> row_of(Cells cells);
  void look_ahead(const std::function<bool(Cells)>& goes_on) const;
  [[nodiscard]] SampleRows rows_to_learn_from(const Layout& layout, Cells first_row) const;
  void note_mapping(const Row& row);
  void watch_unused(const Row& row, Cells cells);

  Chosen chosen_;
  SearchGround ground_;
  bool confirmed_;
  BetTable* table_;
  Outcome* outcome_;
  std::uint32_t line_ = 0;
  // The lines after the one being read, as far as they have arrived.
  std::string_view upcoming_;
  char separator_ = ',';
  // The current row with what its link holds, since a Row only points to its cells.
  std::vector<std::string> linked_;
  std::vector<std::string_view> linked_cells_;
  std::vector<MappedColumn> mapping_;
  std::size_t mapped_rows_ = 0;
  std::vector<Layout> layouts_;
  std::unordered_map<std::uint64_t, std::uint16_t> layout_numbers_;
  std::uint16_t current_ = 0;
  bool of_keys_ = false;
  // Of the current sheet: the columns that are no part of a receipt, and how many cells a row must have.
  std::vector<std::size_t> other_places_;
  std::size_t least_width_ = 0;
  // Rows of this file that stand above its header. Nothing once that is found.
  std::optional<std::size_t> preamble_;
  std::size_t malformed_ = 0;
};

}  // namespace fairdice
