// A season outlives one call, so it is held here by number. The API closes it, whatever happens.

#include "read/settings.hpp"
#include "season/log_stats.hpp"
#include "season/season.hpp"
#include "wire.hpp"

namespace fairdice::binding {

template <>
inline constexpr auto names_of<Side> = std::array{"at-most", "at-least"};
template <>
inline constexpr auto names_of<Oddity::Kind> =
    std::array{"total", "streak", "drought", "doubles", "doublesStreak", "doublesDrought", "face", "high"};

namespace {

std::map<int, Season>& seasons() {
  static std::map<int, Season> open;
  return open;
}

int open_season() { return seasons().try_emplace(seasons().empty() ? 0 : seasons().rbegin()->first + 1).first->first; }

bool add_to_season(int handle, const std::string& name, const std::string& text) {
  seasons().at(handle).add_file(name, text);
  return true;
}

Expected<LogStats> stats_of_receipt(const Receipt& receipt) { return DiceLog::of_receipt(receipt).and_then(log_stats); }

// `settings` states the dice, and the sides of each.
Expected<LogStats> stats_of_text(const std::string& text, const Receipt& settings) {
  return read_settings(settings)
      .and_then([&](const Terms& stated) {
        // Whoever says only "20 sides" means one die.
        const bool is_single = settings.dice.empty() && stated.shape().sides != two_dice.sides;
        return DiceLog::of_text(normalize(text, "NFKC"), is_single ? Shape{1, stated.shape().sides} : stated.shape());
      })
      .and_then(log_stats);
}

std::vector<PlayerStats> players_of_receipt(const Receipt& receipt) {
  const auto log = receipt.seats.empty() ? DiceLog::of_receipt(receipt).value_or(DiceLog{}) : DiceLog{};
  const bool is_backgammon = log.sequences().size() == 1 && log.sequences().front().rolls.shape == two_dice;
  return is_backgammon ? players_in_turn(log.sequences().front().rolls) : std::vector<PlayerStats>{};
}

}  // namespace

void bind_stats() {
  Object<Measure>("Measure")
      .out<&Measure::observed, &Measure::expected, &Measure::side, &Measure::chance, &Measure::tries>();
  Object<Position>("Position")
      .out<&Position::file, &Position::game, &Position::move, &Position::dice, &Position::own, &Position::other,
           &Position::throws>();
  Object<WorstRun>("WorstRun")
      .out<&WorstRun::length, &WorstRun::of_successes, &WorstRun::chance, &WorstRun::positions>();
  Object<Complaint>("Complaint")
      .out<[](const Complaint& c) -> const Measure& { return c; }>("measure")
      .out<&Complaint::low, &Complaint::high, &Complaint::drift, &Complaint::deviation, &Complaint::worst_run>();
  Object<RaceStats>("RaceStats").out<&RaceStats::doubles, &RaceStats::pips>();
  Object<BoardStats>("BoardStats")
      .out<&BoardStats::bar_entries, &BoardStats::shots, &BoardStats::ahead, &BoardStats::behind>();
  Object<PlayerStats>("PlayerStats")
      .out<&PlayerStats::name, &PlayerStats::rolls, &PlayerStats::measured, &PlayerStats::too_few,
           &PlayerStats::doubles, &PlayerStats::pips, &PlayerStats::longest_run, &PlayerStats::faces,
           &PlayerStats::grid, &PlayerStats::board>();
  Object<Answer>("Answer")
      .out<&Answer::unusual, &Answer::chance, &Answer::name, &Answer::player, &Answer::measure, &Answer::entries_bias,
           &Answer::doubles_bias>();
  Object<Stats>("Stats")
      .out<&Stats::rolls, &Stats::doubles, &Stats::players, &Stats::matches, &Stats::games, &Stats::pooled,
           &Stats::names, &Stats::answer, &Stats::findings>();
  define<open_season>("openSeason");
  define<add_to_season>("addToSeason");
  define<+[](int handle, const std::string& player) { return seasons().at(handle).finish(player); }>("finishSeason");
  define<+[](int handle) { return seasons().erase(handle); }>("closeSeason");
  define<players_of_receipt>("playersInTurn");

  Object<Occurrences>("Occurrences")
      .out<&Occurrences::from, &Occurrences::to, &Occurrences::count, &Occurrences::streak, &Occurrences::drought>();
  Object<CountedRolls>("CountedRolls")
      .out<&CountedRolls::shape, &CountedRolls::player, &CountedRolls::rolls, &CountedRolls::totals,
           &CountedRolls::faces, &CountedRolls::doubles>();
  Object<Oddity>("Oddity")
      .out<&Oddity::kind, &Oddity::counted, &Oddity::from, &Oddity::to, &Oddity::observed, &Oddity::expected>();
  Object<LogStats>("LogStats")
      .out<&LogStats::rolls, &LogStats::doubles, &LogStats::counts, &LogStats::unusual, &LogStats::chance,
           &LogStats::oddest>();
  define<stats_of_receipt>("receiptStats");
  define<stats_of_text>("logStats");
}

}  // namespace fairdice::binding
