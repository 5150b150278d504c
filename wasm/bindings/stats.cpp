#include "stats/stats.hpp"

#include "convert.hpp"
#include "receipt/roll_list.hpp"
#include "receipt/settings.hpp"

namespace fairdice::binding {
namespace {

val measure_to_js(const Measure& measure) {
  return record("chance", measure.chance ? to_js(*measure.chance) : val::null(), "side",
                measure.side == Side::at_least ? "at-least" : "at-most", "expected", measure.expected, "observed",
                measure.observed);
}

val stats_to_js(const Stats& stats) {
  const val players = list_of(stats.players, [](const PlayerStats& player) {
    return record("grid", list_of(player.grid, [](const auto& row) { return list_of(row, std::identity{}); }), "faces",
                  list_of(player.faces, measure_to_js), "longestRun", measure_to_js(player.longest_run), "pips",
                  measure_to_js(player.pips), "doubles", measure_to_js(player.doubles), "tooFew", player.too_few,
                  "measured", player.measured, "rolls", player.rolls, "name", player.name);
  });
  return record("players", players, "doubles", stats.doubles, "rolls", stats.rolls);
}

val of_match(const val& file) {
  return outcome(read_match(text_of(file)).and_then(match_stats).transform(stats_to_js));
}

val of_receipt(const val& given) {
  const Receipt receipt = receipt_of(given);
  const auto rolls = read_settings(receipt).and_then(
      [&receipt](const Settings& settings) { return read_rolls(receipt.rolls, settings.shape); });
  return outcome(rolls.and_then(list_stats).transform(stats_to_js));
}

}  // namespace

EMSCRIPTEN_BINDINGS(stats) {
  emscripten::function("matchStats", &of_match);
  emscripten::function("receiptStats", &of_receipt);
}

}  // namespace fairdice::binding
