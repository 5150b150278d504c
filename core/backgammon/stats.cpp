#include "stats.hpp"

#include <algorithm>

#include "../report/codes.hpp"
#include "../text/unicode.hpp"

namespace fairdice {
namespace {

// Below this, fewer than five doubles are expected.
constexpr std::size_t enough_rolls = 30;
constexpr std::size_t most_rolls_for_pips = 1000;
constexpr double pips_per_roll = 49.0 / 6;

Measure against(std::size_t observed, double expected) {
  return {observed, expected, static_cast<double>(observed) >= expected ? Side::at_least : Side::at_most, {}};
}

Measure one_in_six(std::size_t observed, std::size_t tries) {
  Measure measure = against(observed, static_cast<double>(tries) / 6);
  measure.chance = binomial_tail(tries, 1.0 / 6, observed, measure.side);
  return measure;
}

class Tally {
 public:
  void add(Bytes roll, bool opening) {
    ++stats_.rolls;
    all_doubles_ += is_double(roll) ? 1 : 0;
    if (opening) return;
    ++stats_.measured;
    ++stats_.grid[roll[0]][roll[1]];
    run_ = is_double(roll) ? run_ + 1 : 0;
    longest_run_ = std::max(longest_run_, run_);
  }

  void finish(const std::string& name, Stats& all) {
    const std::size_t n = stats_.measured;
    std::size_t doubles = 0;
    std::size_t pips = 0;
    for (std::size_t face = 0; face < 6; ++face) {
      std::size_t seen = 0;
      for (std::size_t other = 0; other < 6; ++other) {
        seen += stats_.grid[face][other] + stats_.grid[other][face];
        pips += stats_.grid[face][other] * pips_of(face + 1, other + 1);
      }
      doubles += stats_.grid[face][face];
      stats_.faces[face] = one_in_six(seen, 2 * n);
    }
    stats_.name = name;
    stats_.too_few = n < enough_rolls;
    stats_.doubles = one_in_six(doubles, n);
    stats_.pips = against(pips, pips_per_roll * static_cast<double>(n));
    if (n <= most_rolls_for_pips) stats_.pips.chance = pips_tail(n, pips, stats_.pips.side);
    stats_.longest_run = {longest_run_, 0, Side::at_least, run_tail(n, longest_run_)};
    for (std::size_t k = 1; k <= 20; ++k) stats_.longest_run.expected += run_tail(n, k);
    all.rolls += stats_.rolls;
    all.doubles += all_doubles_;
    all.players.push_back(stats_);
  }

 private:
  PlayerStats stats_;
  std::size_t all_doubles_ = 0;
  std::size_t run_ = 0;
  std::size_t longest_run_ = 0;
};

Stats finish(std::array<Tally, 2>& tallies, const std::array<std::string, 2>& names) {
  Stats stats;
  for (std::size_t player = 0; player < 2; ++player) tallies[player].finish(names[player], stats);
  return stats;
}

}  // namespace

Expected<Stats> match_stats(const Match& match) {
  if (match.games.empty()) return refuse(code::nothing_to_count);
  const std::array<std::string, 2>& names = match.games.front().players;
  // Names that were lost in decoding cannot show when the players change sides.
  if (names[0] == names[1] && is_undecodable(names[0])) return refuse(code::not_utf8, {{"field", "match"}});
  std::array<Tally, 2> tallies;
  for (const Game& game : match.games) {
    const bool changed_sides = game.players[0] != names[0] && game.players[0] == names[1];
    for (const Turn& turn : game.turns)
      tallies[changed_sides ? 1 - turn.player : turn.player].add(turn.dice, &turn == game.turns.data());
  }
  return finish(tallies, names);
}

Expected<Stats> list_stats(const Rolls& rolls) {
  if (rolls.shape != two_dice) return refuse(code::needs_two_dice, {{"field", "rolls"}});
  if (rolls.size() == 0) return refuse(code::nothing_to_count);
  std::size_t opening = 0;
  while (opening < rolls.size() && is_double(rolls[opening])) ++opening;
  std::array<Tally, 2> tallies;
  for (std::size_t i = 0; i < rolls.size(); ++i)
    tallies[i <= opening ? 0 : (i - opening) % 2].add(rolls[i], i <= opening);
  return finish(tallies, {});
}

}  // namespace fairdice
