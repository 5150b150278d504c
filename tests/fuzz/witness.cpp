// Input: what happens to the record of seat 1, one thing on each line. "call" and three digits is the page's call for a
// turn, a seat and a number of dice, "end" is its end, and any other line is a message. "ROOT" and "LINK" stand for the
// root and the chain value that it replied with.

#include "input.hpp"
#include "play/game_record.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace fairdice;
  using fuzzing::require;
  constexpr auto player = GameRecord::Reader::player;
  GameRecord record = GameRecord::create(1, false, 1).value();
  std::string root;
  std::string value;
  bool has_called = false;
  for (std::string_view rest = fuzzing::text_of(data, size); !rest.empty();) {
    std::string line(fuzzing::take(rest, '\n'));
    for (const auto& [name, reply] : {std::pair{"ROOT", &root}, std::pair{"LINK", &value}}) {
      while (line.contains(name)) line.replace(line.find(name), 4, *reply);
    }
    const bool had_accused = record.report(player).accuses;
    if (line.starts_with("call") && line.size() == 7) {
      const auto digit = [&line](std::size_t at) { return static_cast<std::size_t>(line[at] & 15); };
      has_called |= record.roll({digit(4), digit(5), decimal(digit(6)) + "d6", ""}).has_value();
    } else if (line == "end") {
      record.end(1);
    } else {
      record.see(read_envelope(line), nullptr, 1);
    }
    const auto reply = record.reply();
    const bool is_tagged = reply && reply->contains(':');
    if (reply) (is_tagged ? root : value) = reply->substr(reply->find(':') + 1);

    // No chain value goes out before a call, saving loses nothing, and an accusation is final.
    require(!reply || is_tagged || has_called || !record.report(player).is_live);
    const GameRecord resumed = GameRecord::resume(record.save()).value();
    require(resumed.save() == record.save() && resumed.report(player).verdict == record.report(player).verdict);
    require(!had_accused || (!reply && record.report(player).accuses));
  }
  return 0;
}
