// A season outlives one call, so it is held here by number. The API closes it, whatever happens.

#include "read/roll_list.hpp"
#include "report/codes.hpp"
#include "season/season.hpp"
#include "wire.hpp"

namespace fairdice::binding {

constexpr std::array side_names{"at-most", "at-least"};
template <>
inline constexpr std::span<const char* const> names_of<Side> = side_names;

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

void bind_measures() {
  Object<Measure>("Measure")
      .out<&Measure::observed>("observed")
      .out<&Measure::expected>("expected")
      .out<&Measure::side>("side")
      .out<&Measure::chance>("chance")
      .out<&Measure::tries>("tries");
  Object<Position>("Position")
      .out<&Position::file>("file")
      .out<&Position::game>("game")
      .out<&Position::move>("move")
      .out<&Position::dice>("dice")
      .out<&Position::own>("own")
      .out<&Position::other>("other")
      .out<&Position::throws>("throws");
  Object<WorstRun>("WorstRun")
      .out<&WorstRun::length>("length")
      .out<&WorstRun::of_successes>("ofSuccesses")
      .out<&WorstRun::chance>("chance")
      .out<&WorstRun::positions>("positions");
  Object<Complaint>("Complaint")
      .out<[](const Complaint& c) -> const Measure& { return c; }>("measure")
      .out<&Complaint::low>("low")
      .out<&Complaint::high>("high")
      .out<&Complaint::drift>("drift")
      .out<&Complaint::deviation>("deviation")
      .out<&Complaint::worst_run>("worstRun");
  Object<RaceStats>("RaceStats")
      .out<&RaceStats::rolls>("rolls")
      .out<&RaceStats::doubles>("doubles")
      .out<&RaceStats::pips>("pips");
  Object<BoardStats>("BoardStats")
      .out<&BoardStats::bar_entries>("barEntries")
      .out<&BoardStats::shots>("shots")
      .out<&BoardStats::ahead>("ahead")
      .out<&BoardStats::behind>("behind");
}

}  // namespace

void bind_stats() {
  bind_measures();
  Object<PlayerStats>("PlayerStats")
      .out<&PlayerStats::name>("name")
      .out<&PlayerStats::rolls>("rolls")
      .out<&PlayerStats::measured>("measured")
      .out<&PlayerStats::too_few>("tooFew")
      .out<&PlayerStats::doubles>("doubles")
      .out<&PlayerStats::pips>("pips")
      .out<&PlayerStats::longest_run>("longestRun")
      .out<&PlayerStats::faces>("faces")
      .out<&PlayerStats::grid>("grid")
      .out<&PlayerStats::board>("board");
  Object<Answer>("Answer")
      .out<&Answer::unusual>("unusual")
      .out<&Answer::chance>("chance")
      .out<&Answer::name>("name")
      .out<&Answer::player>("player")
      .out<&Answer::measure>("measure")
      .out<&Answer::entries_bias>("entriesBias")
      .out<&Answer::doubles_bias>("doublesBias");
  Object<Stats>("Stats")
      .out<&Stats::rolls>("rolls")
      .out<&Stats::doubles>("doubles")
      .out<&Stats::players>("players")
      .out<&Stats::matches>("matches")
      .out<&Stats::games>("games")
      .out<&Stats::pooled>("pooled")
      .out<&Stats::names>("names")
      .out<&Stats::faces>("faces")
      .out<&Stats::answer>("answer")
      .out<&Stats::findings>("findings");
  define_tool<open_season>("openSeason");
  define_tool<add_to_season>("addToSeason");
  define_tool<+[](int handle, const std::string& player) { return seasons().at(handle).finish(player); }>(
      "finishSeason");
  define_tool<+[](int handle) { return seasons().erase(handle); }>("closeSeason");
  define_tool<stats_of_receipt>("receiptStats");
}

}  // namespace fairdice::binding
