#pragma once

#include "../dice/rolls.hpp"
#include "../report/finding.hpp"

namespace fairdice {

struct RollList {
  Rolls rolls;
  // The number of its first line, or 0 if it has none.
  std::uint64_t first_number = 0;
};

// Reads rolls as people write them: 451564, "4-5, 1-5", numbered lines, dice glyphs. A refusal names the position.
Expected<RollList> read_roll_list(std::string_view text, Shape shape);
// The same, where a list that is numbered must start at its beginning.
Expected<Rolls> read_rolls(std::string_view text, Shape shape);
// Whether two faces stand together in the text, in any spelling.
bool could_hold_roll(std::string_view text);

}  // namespace fairdice
