#include "../report/codes.hpp"
#include "answer.hpp"
#include "season.hpp"

namespace fairdice {

Expected<Stats> list_stats(const Rolls& rolls) {
  if (rolls.shape.decimal) return refuse(code::needs_two_dice, {{"field", "rolls"}});
  if (rolls.size() == 0) return refuse(code::nothing_to_count);
  Stats stats;
  if (rolls.shape == two_dice) {
    std::size_t opening = 0;
    while (opening < rolls.size() && is_double(rolls[opening])) ++opening;
    std::array<Tally, 2> tallies;
    for (std::size_t i = 0; i < rolls.size(); ++i)
      tallies[i <= opening ? 0 : (i - opening) % 2].add(rolls[i], i <= opening);
    for (const Tally& tally : tallies) tally.finish("", stats);
  } else {
    std::vector<std::size_t> seen(rolls.shape.sides);
    for (const std::uint8_t face : rolls.cells) ++seen[face];
    for (const std::size_t count : seen) stats.faces.push_back(one_in(rolls.shape.sides, count, rolls.cells.size()));
    stats.rolls = rolls.size();
  }
  stats.games = 1;
  stats.answer = answer_for(stats);
  return stats;
}

}  // namespace fairdice
