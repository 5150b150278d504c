// Two players' rolls, counted and set against fair dice.

#include <bit>

#include "stats.hpp"

namespace fairdice {
namespace {

// Below this, fewer than five doubles are expected.
constexpr std::size_t enough_rolls = 30;
constexpr std::size_t most_rolls_for_pips = 1000;
constexpr std::size_t drift_steps = 60;
constexpr std::size_t most_positions = 12;
constexpr double band_tail = 0.025;

// Of the false alarms, for each player. Most goes to what players complain about.
constexpr double share_of_few_entries = 0.2;
constexpr double share_of_many_entries = 0.04;
constexpr double share_of_shots = 0.1;
constexpr double share_of_doubles_or_pips = 0.02;
constexpr double share_of_dice_alone = 0.05;
// In deviations: where those shares lie in a normal tail, and the 1.28 more that a bias needs to show nine times in
// ten.
constexpr double deviations_for_entries = 2.88 + 1.28;
constexpr double deviations_for_doubles = 3.72 + 1.28;

Measure measure_pips(std::size_t pips, std::size_t rolls) {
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

Position position_before(const Try& tried) {
  const Played& played = *tried.played;
  Board board;
  for (const MatchTurn& turn : std::span(played.game.turns).first(tried.turn)) board.play(turn);
  const MatchTurn& turn = played.game.turns[tried.turn];
  const std::array dice{turn.dice[0] + 1U, turn.dice[1] + 1U};
  return {std::string(played.file),        played.number, turn.move, dice, board.checkers(turn.player),
          board.checkers(1 - turn.player), tried.throws};
}

Complaint measure_tries(const Tries& tries) {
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

WorstRun worst_run(const Tries& tries, bool of_successes) {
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

// One player's rolls.
class Tally {
 public:
  void add(Bytes roll, bool opening) {
    ++stats_.rolls;
    all_doubles_ += is_double(roll) ? 1 : 0;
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

  void finish(const std::string& name, Stats& all) const {
    PlayerStats& stats = all.players.emplace_back(stats_);
    const std::size_t n = stats.measured;
    const CountedRolls counted = dice_.counted();
    const Occurrences doubles = counted.doubles.value_or(Occurrences{});
    stats.faces = counted.faces;
    stats.name = name;
    stats.too_few = n < enough_rolls;
    stats.doubles = doubles.count;
    stats.pips = measure_pips(pips_, n);
    stats.longest_run = {doubles.streak, 0, Side::at_least, run_tail(n, doubles.streak), n};
    for (std::size_t k = 1; k <= 20; ++k) stats.longest_run.expected += run_tail(n, k);
    all.rolls += stats.rolls;
    all.doubles += all_doubles_;
  }

  // For opponents, the runs to complain about are those of successes.
  [[nodiscard]] BoardStats board_stats(bool of_opponents) const {
    BoardStats stats{measure_tries(entries_), measure_tries(shots_), ahead_.stats(), behind_.stats()};
    stats.bar_entries.worst_run = worst_run(entries_, of_opponents);
    stats.shots.worst_run = worst_run(shots_, of_opponents);
    return stats;
  }

  void weigh(const PlayerStats& stats, const BoardStats& board, std::size_t whose, Answer& answer) const {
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
  std::size_t all_doubles_ = 0;
  DiceCounter dice_;
  std::size_t pips_ = 0;
  Tries entries_;
  Tries shots_;
  Race ahead_;
  Race behind_;
};

}  // namespace

void count_games(std::span<const Played* const> games, const std::string& player, Stats& stats) {
  std::array<Tally, 2> tallies;
  for (const Played* played : games) {
    const MatchGame& game = played->game;
    const std::size_t side = game.players[0] == player ? 0 : 1;
    Board board;
    for (std::uint32_t i = 0; i < game.turns.size(); ++i) {
      Tally& tally = tallies[game.turns[i].player == side ? 0 : 1];
      tally.add(game.turns[i].dice, i == 0);
      if (!played->can_be_replayed) continue;
      if (i > 0) tally.add_tries(board, *played, i);
      board.play(game.turns[i]);
    }
  }
  tallies[0].finish(player, stats);
  tallies[1].finish(stats.pooled ? "opponents" : stats.names.back(), stats);
  for (std::size_t whose = 0; whose < tallies.size(); ++whose) {
    PlayerStats& own = stats.players[whose];
    const BoardStats& board = own.board.emplace(tallies[whose].board_stats(whose == 1 && stats.pooled));
    tallies[whose].weigh(own, board, whose, stats.answer);
    if (whose == 0 && own.measured > 0)
      stats.doubles_bias = deviations_for_doubles * std::sqrt(5.0 / 36 / static_cast<double>(own.measured));
    if (const Complaint& entries = board.bar_entries; whose == 0 && entries.tries > 0)
      stats.entries_bias = deviations_for_entries * entries.deviation.back() / static_cast<double>(entries.tries);
  }
}

std::vector<PlayerStats> players_in_turn(const Rolls& rolls) {
  std::size_t opening = 0;
  while (opening < rolls.size() && is_double(rolls[opening])) ++opening;
  std::array<Tally, 2> tallies;
  for (std::size_t i = 0; i < rolls.size(); ++i)
    tallies[i <= opening ? 0 : (i - opening) % 2].add(rolls[i], i <= opening);
  Stats stats;
  for (const Tally& tally : tallies) tally.finish("", stats);
  return stats.players;
}

}  // namespace fairdice
