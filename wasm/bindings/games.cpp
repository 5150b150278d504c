#include "backgammon/match.hpp"

#include "check/many_games.hpp"
#include "read/settings.hpp"
#include "wire.hpp"

namespace fairdice::binding {

namespace {

Report verify_game(Receipt receipt, Options options) {
  Report report = verify(std::move(receipt), options.completed());
  if (!options.drawing) report.rolls = {{report.rolls.shown.shape, {}}, report.rolls.terms};
  return report;
}

Expected<std::size_t> count_games(const std::string& file) {
  return read_match(file).transform([](const Match& match) { return match.games.size(); });
}

}  // namespace

void bind_one_game() {
  bind_findings();
  bind_report();
  bind_reading();
  bind_pins();
  bind_dice();
  Object<Options>("Options")
      .in<&Options::pin, &Options::pins, &Options::confirmed, &Options::formula, &Options::signature_holds,
          &Options::sent_pin, &Options::arrival, &Options::game, &Options::drawing>()
      .in<&Options::match_file>("match");
  define<verify_game>("verify");

  define<commit>("commit");
  define<+[](Receipt receipt, const std::string& page) { return write_link(std::move(receipt), page); }>("link");
  define<+[](Receipt receipt, const std::string& page) { return write_link(std::move(receipt), page, true); }>(
      "typedLink");
  define<+[](const Receipt& receipt) { return fragment_of(receipt); }>("fragmentOf");
  define<+[](const Receipt& receipt) { return fragment_of(receipt, true); }>("typedFragmentOf");
  define<statement>("statement");
  define<fingerprint_of>("fingerprint");
  define<count_games>("countGames");
}

void bind_many_games() {
  Object<CheckedGame>("CheckedGame")
      .in<&CheckedGame::text, &CheckedGame::stated_hash, &CheckedGame::verdict, &CheckedGame::accuses,
          &CheckedGame::is_firm>();
  Object<GameAmongMany>("GameAmongMany")
      .out<&GameAmongMany::index, &GameAmongMany::verdict, &GameAmongMany::shares_seed_with>();
  Object<ManyGames>("ManyGames")
      .out<&ManyGames::verdict, &ManyGames::accuses, &ManyGames::is_firm, &ManyGames::games>();
  define<join_games>("joinGames");
}

}  // namespace fairdice::binding
