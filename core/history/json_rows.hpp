#pragma once

// A JSON history as rows for the sheet reader, with each row's paths as its headers.

#include "sheets.hpp"

namespace fairdice {

// Whether a file that starts like this has one object a line, and is not one document.
bool is_json_lines(std::string_view start);
// Whole lines of JSON Lines, or else one whole document.
Expected<void> read_json_rows(std::string_view text, bool by_line, SheetReader& sheet);

}  // namespace fairdice
