#pragma once

// A JSON history as rows for the sheet reader, with each row's paths as its headers.

#include "../read/values.hpp"
#include "sheets.hpp"

namespace fairdice {

// Whether a file that starts like this has one object a line, and is not one document.
bool is_json_lines(std::string_view start);

class JsonRows {
 public:
  // Rows are numbered from `line`.
  JsonRows(SheetReader& sheet, std::uint32_t line) : sheet_(&sheet), line_(line) {}

  // Each gives the number of the next row.
  Expected<std::uint32_t> read_lines(std::string_view lines);
  Expected<std::uint32_t> read_whole(std::string_view text);

 private:
  using Values = std::vector<Placed>;

  std::optional<Column> column_of(const Placed& value);
  bool holds(const Values& values, Column column);
  void leave_unused(const Values& values, std::uint32_t line);
  Values only_seed(Values values);
  Values with_shared(Values values, const Values& shared);
  Expected<void> add_cells(const Placed& value, std::vector<Entry>& cells);
  Expected<void> add_row(const Expected<Values>& values);

  SheetReader* sheet_;
  std::uint32_t line_;
  std::unordered_map<std::string, std::optional<Column>> columns_;
};

}  // namespace fairdice
