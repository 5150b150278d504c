// A season outlives one call, so it is held here by number. The API closes it, whatever happens.

#include "read/roll_list.hpp"
#include "report/codes.hpp"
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

Expected<Stats> stats_of_receipt(const Receipt& receipt) {
  if (!receipt.seats.empty()) return refuse(code::needs_one_list);
  return read_settings(receipt)
      .and_then([&receipt](const Derivation& d) { return read_roll_list(receipt.rolls, d.shape); })
      .and_then([](const RollList& list) { return list_stats(list.rolls); });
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
           &Stats::names, &Stats::faces, &Stats::answer, &Stats::findings>();
  define_tool<open_season>("openSeason");
  define_tool<add_to_season>("addToSeason");
  define_tool<+[](int handle, const std::string& player) { return seasons().at(handle).finish(player); }>(
      "finishSeason");
  define_tool<+[](int handle) { return seasons().erase(handle); }>("closeSeason");
  define_tool<stats_of_receipt>("receiptStats");
}

}  // namespace fairdice::binding
