#include <cmath>

#include "stats.hpp"

namespace fairdice {
namespace {

// Each tail of each measure has a share of the false alarms, fixed beforehand. Over two players they add up to less
// than 1. Most goes to what players complain about.
constexpr double share_of_few_entries = 0.2;
constexpr double share_of_many_entries = 0.04;
constexpr double share_of_shots = 0.05;
constexpr double share_of_doubles_or_pips = 0.01;
constexpr double share_of_face_or_run = 0.003;
static_assert(2 * (share_of_few_entries + share_of_many_entries + (2 * share_of_shots) +
                   (12 * share_of_doubles_or_pips) + (13 * share_of_face_or_run)) <
              1);

// In deviations: where those shares lie in a normal tail, and the 1.28 more that a bias needs to show nine times in
// ten.
constexpr double deviations_for_entries = 2.88 + 1.28;
constexpr double deviations_for_doubles = 3.72 + 1.28;

}  // namespace

Answer answer_for(const Stats& stats) {
  Answer answer;
  double oddest = HUGE_VAL;
  std::size_t player = 0;
  const auto weigh = [&](const std::string& name, const Measure& measure, double share) {
    // Only a long count of pips has no exact chance.
    const double chance = (measure.chance ? *measure.chance : pips_tail_bound(measure.tries, measure.observed)) / share;
    if (chance >= oddest) return;
    oddest = chance;
    answer = {chance <= false_alarms, std::min(chance, 1.0), name, player, measure};
  };
  for (; player < stats.players.size(); ++player) {
    const PlayerStats& rolled = stats.players[player];
    weigh("doubles", rolled.doubles, share_of_doubles_or_pips);
    weigh("pips", rolled.pips, share_of_doubles_or_pips);
    weigh("longestRun", rolled.longest_run, share_of_face_or_run);
    for (std::size_t face = 0; face < rolled.faces.size(); ++face)
      weigh("face" + decimal(face + 1), rolled.faces[face], share_of_face_or_run);
    if (!rolled.board) continue;
    const auto& [entries, shots, ahead, behind] = *rolled.board;
    weigh("barEntries", entries, entries.side == Side::at_most ? share_of_few_entries : share_of_many_entries);
    weigh("shots", shots, share_of_shots);
    weigh("aheadDoubles", ahead.doubles, share_of_doubles_or_pips);
    weigh("aheadPips", ahead.pips, share_of_doubles_or_pips);
    weigh("behindDoubles", behind.doubles, share_of_doubles_or_pips);
    weigh("behindPips", behind.pips, share_of_doubles_or_pips);
  }
  if (stats.players.empty()) return answer;
  const PlayerStats& first = stats.players.front();
  if (first.measured > 0)
    answer.doubles_bias = deviations_for_doubles * std::sqrt(5.0 / 36 / static_cast<double>(first.measured));
  if (first.board && first.board->bar_entries.tries > 0) {
    const Complaint& entries = first.board->bar_entries;
    answer.entries_bias = deviations_for_entries * entries.deviation.back() / static_cast<double>(entries.tries);
  }
  return answer;
}

}  // namespace fairdice
