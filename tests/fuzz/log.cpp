// Input: a log of dice, as text.

#include "input.hpp"
#include "season/log_text.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace fairdice;
  using fuzzing::require;
  const LogReading log = read_log(fuzzing::text_of(data, size), {});
  if (log.question) return 0;
  require(log.answer.chance() >= 0 && log.answer.chance() <= 1 && log.answer.oddest().whose < log.counts.size());
  for (const CountedRolls& counted : log.counts) {
    std::size_t rolls = 0;
    for (const Occurrences& total : counted.totals) rolls += total.count.observed;
    require(rolls == counted.rolls);
  }
  return 0;
}
