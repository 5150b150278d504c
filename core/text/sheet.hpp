#pragma once

// The one splitter of CSV and its kin, for logs and histories alike.

#include <forward_list>

#include "bytes.hpp"

namespace fairdice {

using Cells = std::span<const std::string_view>;

// A quote that is not closed within this many bytes is plain text, so a stray one cannot swallow a file.
inline constexpr std::size_t longest_quoted_cell = std::size_t{1} << 16U;

struct SheetRow {
  // They point into the sheet's text, or into `unescaped`.
  std::vector<std::string_view> cells;
  std::forward_list<std::string> unescaped;
  // More than one, where a quoted cell has a line break.
  std::size_t lines = 1;

  // Removes the next row from `text`, and becomes that row. A quote in the middle of a cell is an inch mark.
  void take(std::string_view& text, char separator);
};

// The one under which some early row has the most headers that `count_named` knows, or else the most cells.
char separator_of(std::string_view text, const std::function<std::size_t(Cells)>& count_named);

// The first headers, in quotes, for a question.
std::string in_quotes(std::span<const std::string> headers);

}  // namespace fairdice
