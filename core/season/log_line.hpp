#pragma once

// What one line of a log says: who rolled, which dice, and what came.

#include "../kernel/rolls.hpp"

namespace fairdice {

struct LogLine {
  // Why its numbers could be a roll, from the weakest reason to the strongest.
  enum class Reason : std::uint8_t {
    none,
    // They are its only numbers.
    alone,
    // Somebody says that they were rolled, as in "Red: I rolled 12 again".
    said,
    // It has nothing else, but for a name.
    bare,
    // It has dice notation, a word for rolling, or a column's header.
    named,
  };

  Reason reason = Reason::none;
  // The line with its numbers and its name blanked.
  std::string pattern;
  std::string_view player;
  std::string numbers;
  std::optional<Shape> shape;
  // Such as 2d20kh1, whose results are not those of plain dice.
  bool is_unweighable = false;
  // What a single number may have had added to it.
  int modifier = 0;
  bool is_total = false;
  // How often it came, in a tally.
  std::optional<std::size_t> times;
};

// Any letter of any alphabet. Dashes, emoji and the glyphs of dice are none.
bool has_word(std::string_view text);
bool has_number(std::string_view text);
LogLine read_log_line(std::string_view text);

}  // namespace fairdice
