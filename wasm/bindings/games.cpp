#include "backgammon/match.hpp"
#include "check/verify.hpp"
#include "read/settings.hpp"
#include "wire.hpp"

namespace fairdice::binding {

namespace {

struct Options : VerifyOptions {
  // What `match` is a view of.
  std::optional<std::string> match_file;
};

Report verify_game(Receipt receipt, Options options) {
  options.match = options.match_file;
  options.normalize = normalize;
  Report report = check_game(std::move(receipt), options);
  if (!options.drawing) report.rolls = {{report.rolls.shown.shape, {}}, report.rolls.terms};
  return report;
}

Expected<std::size_t> count_games(const std::string& file) {
  return read_match(file).transform([](const Match& match) { return match.games.size(); });
}

}  // namespace

void bind_games() {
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

}  // namespace fairdice::binding
