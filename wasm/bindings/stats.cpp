#include "backgammon/stats.hpp"

#include "read/roll_list.hpp"
#include "wire.hpp"

namespace fairdice::binding {

constexpr std::array side_names{"at-most", "at-least"};
template <>
inline constexpr std::span<const char* const> names_of<Side> = side_names;

namespace {

Expected<Stats> stats_of_receipt(const Receipt& receipt) {
  return read_settings(receipt)
      .and_then([&receipt](const Derivation& d) { return read_roll_list(receipt.rolls, d.shape); })
      .and_then([](const RollList& list) { return list_stats(list.rolls); });
}

}  // namespace

void bind_stats() {
  Object<Measure>("Measure")
      .out<&Measure::observed>("observed")
      .out<&Measure::expected>("expected")
      .out<&Measure::side>("side")
      .out<&Measure::chance>("chance");
  Object<PlayerStats>("PlayerStats")
      .out<&PlayerStats::name>("name")
      .out<&PlayerStats::rolls>("rolls")
      .out<&PlayerStats::measured>("measured")
      .out<&PlayerStats::too_few>("tooFew")
      .out<&PlayerStats::doubles>("doubles")
      .out<&PlayerStats::pips>("pips")
      .out<&PlayerStats::longest_run>("longestRun")
      .out<&PlayerStats::faces>("faces")
      .out<&PlayerStats::grid>("grid");
  Object<Stats>("Stats").out<&Stats::rolls>("rolls").out<&Stats::doubles>("doubles").out<&Stats::players>("players");
  define<+[](const std::string& file) { return read_match(file).and_then(match_stats); }>("matchStats");
  define<stats_of_receipt>("receiptStats");
}

}  // namespace fairdice::binding
