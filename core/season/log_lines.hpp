#pragma once

// A log as people keep it: "Red: 5-4" on each line, or a sheet with a header.

#include <optional>

#include "../kernel/rolls.hpp"

namespace fairdice {

struct LogLine {
  std::size_t number = 0;
  std::string_view text;
  std::string_view player;
  // Its roll or its total, as written.
  std::string numbers;
  bool is_total = false;
  // Where the line names its own dice, as "1d20".
  std::optional<Shape> shape;
  // Above the header, what is no roll is a title.
  bool may_be_title = false;
};

// The lines that should hold a roll. Nothing, if the text has no words, and so is a bare list.
std::vector<LogLine> log_lines_in(std::string_view text);

}  // namespace fairdice
