// Input: a log of dice, as text.

#include "input.hpp"
#include "season/log_stats.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace fairdice;
  using fuzzing::require;
  const auto stats = DiceLog::of_text(fuzzing::text_of(data, size), two_dice).and_then(log_stats);
  if (!stats) return 0;
  require(stats->chance >= 0 && stats->chance <= 1 && stats->oddest.counted < stats->counts.size());
  for (const CountedRolls& counted : stats->counts) {
    std::size_t rolls = 0;
    for (const Occurrences& total : counted.totals) rolls += total.count.observed;
    require(rolls == counted.rolls);
  }
  return 0;
}
