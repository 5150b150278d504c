// Input: a .mat or .sgf file, then "|" and the receipt's own rolls.

#include "check/verify.hpp"
#include "input.hpp"
#include "read/roll_list.hpp"
#include "season/season.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace fairdice;
  using namespace fairdice::fuzzing;
  std::string_view text = fuzzing::text_of(data, size);
  VerifyOptions options;
  const std::string_view file = take(text, '|');
  options.match = file;
  options.game = size % 3;
  Receipt receipt;
  receipt.commitment = "98af43a46e04d37bbb516046563526781735eeb987a514b00fae0bc2419f3ef0";
  receipt.server_seed = "796b5843959bd94de5e184d414a548bcb554d22d5a15a61c8e742271405bc359";
  receipt.client_seed = "lucky-7";
  receipt.rolls = text;
  const Report report = verify(receipt, options);
  require(report.verdict != Verdict::verified || (report.checked > 0 && report.mismatched == 0));
  require(report.verdict == Verdict::verified || report.findings.at(0).code.severity >= Severity::gap);
  Season season;
  season.add_file("", file);
  if (const auto stats = season.finish("")) {
    const auto count = [](std::string_view list) {
      return read_roll_list(list, two_dice).value_or(RollList{}).rolls.size();
    };
    // The statistics leave out an opening roll that is only in a header.
    const std::size_t opening = count(read_match(file).value_or(Match{}).header("opening roll"));
    require(report.checked <= std::max(stats->rolls, count(text)) + opening || !stats->findings.empty());
    for (const PlayerStats& player : stats->players) require(player.doubles.chance > 0 || player.measured > 300);
  }
  return 0;
}
