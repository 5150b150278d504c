// A season outlives one call, so it is held here by number. The API closes it, whatever happens.

#include "season/log_text.hpp"
#include "season/season.hpp"
#include "wire.hpp"

namespace fairdice::binding {

template <>
inline constexpr auto names_of<Side> = std::array{"at-most", "at-least"};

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

LogReading stats_of_text(const Pieces& pieces, std::size_t bytes, const LogOptions& options) {
  std::string text;
  text.reserve(bytes);
  while (pieces(text)) {
  }
  return read_log(text, options);
}

std::vector<PlayerStats> players_of_list(const std::string& text) {
  const auto list = read_roll_list(text, two_dice);
  return list && list->rolls.size() > 0 ? players_in_turn(list->rolls) : std::vector<PlayerStats>{};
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
  Object<Oddity>("Oddity").out<&Oddity::kind, &Oddity::measure, &Oddity::from, &Oddity::to, &Oddity::whose>();
  Object<Answer>("Answer").out<&Answer::unusual, &Answer::chance, &Answer::oddest>();
  Object<Stats>("Stats")
      .out<&Stats::rolls, &Stats::doubles, &Stats::players, &Stats::matches, &Stats::games, &Stats::pooled,
           &Stats::names, &Stats::answer, &Stats::entries_bias, &Stats::doubles_bias, &Stats::findings>();
  define<open_season>("openSeason");
  define<add_to_season>("addToSeason");
  define<+[](int handle, const std::string& player) { return seasons().at(handle).finish(player); }>("finishSeason");
  define<+[](int handle) { return seasons().erase(handle); }>("closeSeason");
  define<players_of_list>("playersInTurn");

  Object<Occurrences>("Occurrences")
      .out<&Occurrences::from, &Occurrences::to, &Occurrences::count, &Occurrences::streak, &Occurrences::drought>();
  Object<CountedRolls>("CountedRolls")
      .out<&CountedRolls::shape, &CountedRolls::player, &CountedRolls::rolls, &CountedRolls::totals,
           &CountedRolls::faces, &CountedRolls::doubles>();
  Object<LogStats>("LogStats")
      .out<&LogStats::rolls, &LogStats::doubles, &LogStats::counts, &LogStats::answer, &LogStats::bias,
           &LogStats::games, &LogStats::findings>();
  Object<LogOptions>("LogOptions")
      .in<&LogOptions::settings, &LogOptions::columns, &LogOptions::count, &LogOptions::skip>();
  Object<LinePattern>("LinePattern")
      .out<&LinePattern::like, &LinePattern::count, &LinePattern::is_counted, &LinePattern::has_result,
           &LinePattern::is_unweighable>();
  Object<LogReading>("LogReading")
      .out<[](const LogReading& r) -> const LogStats& { return r; }>("stats")
      .out<&LogReading::lines, &LogReading::headers, &LogReading::question>();
  define<DiceLog::of_receipts>("gameStats");
  define<stats_of_text>("logStats");
}

}  // namespace fairdice::binding
