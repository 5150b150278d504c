#pragma once

#include "sheets.hpp"

namespace fairdice {

// Whether a file that starts like this has one object a line, and is not one document.
bool is_json_lines(std::string_view start);
// Whole lines of JSON Lines, or else one whole document.
Expected<void> read_json_rows(std::string_view text, bool by_line, SheetReader& sheet);

// Takes the text of a file in pieces that are cut anywhere, and passes on its whole rows.
class PieceReader {
 public:
  // After the last piece, the next one starts another file.
  Expected<void> read(std::string_view piece, bool is_last, SheetReader& rows);
  // Whether the last file was one JSON document, whose rows are counted as entries and not by their lines.
  [[nodiscard]] bool counts_entries() const { return format_ == Format::json; }

 private:
  enum class Format : std::uint8_t { sheet, json_lines, json };

  void start_file(SheetReader& rows);

  std::string held_;
  // How much must be held before more is read. 0 until a file has started.
  std::size_t wanted_ = 0;
  Format format_ = Format::sheet;
};

}  // namespace fairdice
