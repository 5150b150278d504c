#pragma once

#include "../formulas/formula.hpp"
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
// Where both are given, they must agree.
Expected<Rolls> read_rolls_or_totals(std::string_view rolls, std::string_view totals, Shape shape);
// Refuses `count` rolls from `first` if they pass a limit.
Expected<void> check_extent(Index first, std::uint64_t count, Shape shape);

// Whether two faces stand together in the text, in any spelling.
bool could_hold_roll(std::string_view text);
// One number, without its point. Exact: to two places 99.6, 99.600, 9.96E+01 and 99.59999999999999 are 9960, and
// 99.601 is no result at all.
std::optional<std::uint64_t> read_result(std::string_view text, unsigned places);

}  // namespace fairdice
