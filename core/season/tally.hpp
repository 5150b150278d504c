#pragma once

// One player's rolls in backgammon, counted and set against fair dice.

#include <bit>

#include "season.hpp"

namespace fairdice {

// Below this, fewer than five doubles are expected.
inline constexpr std::size_t enough_rolls = 30;
inline constexpr std::size_t most_rolls_for_pips = 1000;
inline constexpr std::size_t drift_steps = 60;
inline constexpr std::size_t most_positions = 12;
inline constexpr double band_tail = 0.025;

// Of the false alarms, for each player. Most goes to what players complain about.
inline constexpr double share_of_few_entries = 0.2;
inline constexpr double share_of_many_entries = 0.04;
inline constexpr double share_of_shots = 0.1;
inline constexpr double share_of_doubles_or_pips = 0.02;
inline constexpr double share_of_dice_alone = 0.05;
// In deviations: where those shares lie in a normal tail, and the 1.28 more that a bias needs to show nine times in
// ten.
inline constexpr double deviations_for_entries = 2.88 + 1.28;
inline constexpr double deviations_for_doubles = 3.72 + 1.28;

inline Measure measure_pips(std::size_t pips, std::size_t rolls) {
  Measure measure = against(pips, pips_per_roll * static_cast<double>(rolls), rolls);
  if (rolls <= most_rolls_for_pips) measure.chance = pips_tail(rolls, pips, measure.side);
  return measure;
}

// One try at something, with its own chance in throws out of 36.
struct Try {
  const Played* played;
  std::uint32_t turn;
  std::uint8_t throws;
  bool succeeded;
};

// In the order that they came.
using Tries = std::vector<Try>;

inline Position position_before(const Try& tried) {
  const Played& played = *tried.played;
  Board board;
  for (const MatchTurn& turn : std::span(played.game.turns).first(tried.turn)) board.play(turn);
  const MatchTurn& turn = played.game.turns[tried.turn];
  const std::array dice{turn.dice[0] + 1U, turn.dice[1] + 1U};
  return {std::string(played.file),        played.number, turn.move, dice, board.checkers(turn.player),
          board.checkers(1 - turn.player), tried.throws};
}

inline Complaint measure_tries(const Tries& tries) {
  Complaint complaint;
  std::array<std::size_t, 36> by_throws{};
  std::size_t observed = 0;
  std::size_t throws = 0;
  std::uint64_t variance = 0;
  const std::size_t steps = std::min(drift_steps, tries.size());
  for (std::size_t step = 1, i = 0; step <= steps; ++step) {
    for (const std::size_t end = tries.size() * step / steps; i < end; ++i) {
      const std::size_t good = tries[i].throws;
      ++by_throws[good];
      observed += tries[i].succeeded ? 1 : 0;
      throws += good;
      variance += good * (36 - good);
    }
    complaint.drift.push_back(static_cast<double>(observed) - (static_cast<double>(throws) / 36));
    complaint.deviation.push_back(std::sqrt(static_cast<double>(variance)) / 36);
  }
  Distribution fair;
  for (std::size_t good = 1; good < by_throws.size(); ++good)
    fair = fair + binomial(by_throws[good], static_cast<double>(good) / 36, smallest_kept);
  static_cast<Measure&>(complaint) = against(observed, static_cast<double>(throws) / 36, tries.size());
  complaint.chance = fair.tail(observed, complaint.side);
  complaint.low = quantile(fair, band_tail);
  complaint.high = quantile(fair, 1 - band_tail);
  return complaint;
}

inline WorstRun worst_run(const Tries& tries, bool of_successes) {
  WorstRun worst{0, of_successes, 1, {}};
  std::size_t start = 0;
  for (std::size_t i = 0, run = 0; i < tries.size(); ++i) {
    run = tries[i].succeeded == of_successes ? run + 1 : 0;
    if (run > worst.length) start = i + 1 - run;
    worst.length = std::max(worst.length, run);
  }
  const auto chance = [&](std::size_t i) { return (of_successes ? tries[i].throws : 36 - tries[i].throws) / 36.0; };
  worst.chance = run_tail(tries.size(), worst.length, chance);
  for (const Try& each : std::span(tries).subspan(start, std::min(worst.length, most_positions)))
    worst.positions.push_back(position_before(each));
  return worst;
}

// The rolls made while ahead, or while behind.
struct Race {
  Tries doubles;
  std::size_t pips = 0;

  [[nodiscard]] RaceStats stats() const { return {measure_tries(doubles), measure_pips(pips, doubles.size())}; }
};

class Tally {
 public:
  void add(Bytes roll, bool opening) {
    ++stats_.rolls;
    if (opening) return;
    ++stats_.measured;
    ++stats_.grid[roll[0]][roll[1]];
    dice_.add(roll);
    pips_ += pips_of(roll[0] + 1U, roll[1] + 1U);
  }

  // What the board meant for this turn's roll. What every throw would do, or none, is no try.
  void add_tries(const Board& board, const Played& played, std::uint32_t number) {
    const MatchTurn& turn = played.game.turns[number];
    const auto add_try = [&](Tries& tries, unsigned throws, bool succeeded) {
      if (throws > 0 && throws < 36) tries.push_back({&played, number, static_cast<std::uint8_t>(throws), succeeded});
    };
    if (board.checkers(turn.player)[bar_point] > 0) {
      const unsigned closed = board.closed_points(turn.player);
      const auto enters = [&](unsigned die) { return board.is_open(turn.player, bar_point - 1 - die); };
      add_try(entries_, 36 - (closed * closed), std::ranges::any_of(turn.dice, enters));
    }
    const std::uint64_t hits = board.hitting_throws(turn.player);
    add_try(shots_, std::popcount(hits), (hits >> ((6U * turn.dice[0]) + turn.dice[1])) % 2 == 1);
    const unsigned own = board.pips(turn.player);
    const unsigned other = board.pips(1 - turn.player);
    if (own == other) return;
    Race& race = own < other ? ahead_ : behind_;
    add_try(race.doubles, 6, is_double(turn.dice));
    race.pips += pips_of(turn.dice[0] + 1U, turn.dice[1] + 1U);
  }

  [[nodiscard]] PlayerStats plain_stats() const {
    PlayerStats stats = stats_;
    const std::size_t n = stats.measured;
    const CountedRolls counted = dice_.counted();
    const Occurrences doubles = counted.doubles.value_or(Occurrences{});
    stats.faces = counted.faces;
    stats.too_few = n < enough_rolls;
    stats.doubles = doubles.count;
    stats.pips = measure_pips(pips_, n);
    stats.longest_run = {doubles.streak, 0, Side::at_least, run_tail(n, doubles.streak), n};
    for (std::size_t k = 1; k <= 20; ++k) stats.longest_run.expected += run_tail(n, k);
    return stats;
  }

  // Adds the player, with what the board meant, and weighs it all.
  void finish(const std::string& name, Stats& all) const {
    const std::size_t whose = all.players.size();
    PlayerStats& stats = all.players.emplace_back(plain_stats());
    stats.name = name;
    BoardStats& board =
        stats.board.emplace(measure_tries(entries_), measure_tries(shots_), ahead_.stats(), behind_.stats());
    // For opponents, the runs to complain about are those of successes.
    board.bar_entries.worst_run = worst_run(entries_, whose == 1 && all.pooled);
    board.shots.worst_run = worst_run(shots_, whose == 1 && all.pooled);
    if (whose == 0 && stats.measured > 0)
      all.doubles_bias = deviations_for_doubles * std::sqrt(5.0 / 36 / static_cast<double>(stats.measured));
    if (whose == 0 && !entries_.empty())
      all.entries_bias =
          deviations_for_entries * board.bar_entries.deviation.back() / static_cast<double>(entries_.size());

    Answer& answer = all.answer;
    const auto weigh_race = [&](std::array<std::string_view, 2> kinds, const Measure& doubles, Measure pips) {
      // Only a long count of pips has no exact chance.
      if (!pips.chance) pips.chance = pips_tail_bound(pips.tries, pips.observed);
      answer.weigh({kinds[0], doubles, 0, 0, whose}, share_of_doubles_or_pips);
      answer.weigh({kinds[1], pips, 0, 0, whose}, share_of_doubles_or_pips);
    };
    weigh_race({"doubles", "pips"}, stats.doubles, stats.pips);
    weigh_race({"aheadDoubles", "aheadPips"}, board.ahead.doubles, board.ahead.pips);
    weigh_race({"behindDoubles", "behindPips"}, board.behind.doubles, board.behind.pips);
    const Measure& entries = board.bar_entries;
    for (const auto& [side, share] :
         {std::pair{Side::at_most, share_of_few_entries}, {Side::at_least, share_of_many_entries}})
      answer.weigh({"barEntries", entries, 0, 0, whose}, entries.side == side ? entries.chance.value_or(1) : 1, share);
    answer.weigh({"shots", board.shots, 0, 0, whose}, share_of_shots);
    dice_.weigh(answer, whose, share_of_dice_alone);
    weigh_faces(dice_.faces(), answer, whose, share_of_dice_alone);
  }

 private:
  PlayerStats stats_;
  DiceCounter dice_;
  std::size_t pips_ = 0;
  Tries entries_;
  Tries shots_;
  Race ahead_;
  Race behind_;
};

}  // namespace fairdice
