#include "live_faults.hpp"

#include "../read/seats.hpp"
#include "../report/codes.hpp"

namespace fairdice {

std::optional<Finding> missing_link(const Account& game) {
  if (!game.turns.empty() && game.terms.server_seed.empty()) return code::no_link;
  for (std::size_t seat = 1; seat <= game.seats.size(); ++seat) {
    if (game.seats[seat - 1].seed.empty() && last_turn_with(game.seats, seat, game.turns) > 0)
      return at_seat(code::no_link, seat, game.seats[seat - 1].name);
  }
  return std::nullopt;
}

std::vector<Finding> live_faults(const Account& game, const Replay& replayed) {
  if (replayed.broken) {
    const std::size_t seat = *replayed.broken;
    if (seat == 0) return {{code::link_differs, {{"field", "serverSeed"}, {"count", game.turns.size()}}}};
    const Finding finding{code::link_differs, {{"count", last_turn_with(game.seats, seat, game.turns)}}};
    return {at_seat(finding, seat, game.seats[seat - 1].name)};
  }
  std::vector<Finding> faults;
  for (std::size_t at = 0; at < game.turns.size(); ++at) {
    const LiveTurn& turn = game.turns[at];
    if (turn.roll == replayed.turns[at].roll) continue;
    const Finding finding{code::roll_differs,
                          {{"field", "turns"},
                           {"turn", at + 1},
                           {"shape", shape_name(turn.shape)},
                           {"sides", turn.shape.sides},
                           {"shown", format_roll(turn.roll, turn.shape)},
                           {"derived", format_roll(replayed.turns[at].roll, turn.shape)}}};
    faults.push_back(at_seat(finding, turn.seat, game.seats[turn.seat - 1].name));
  }
  return faults;
}

void report_standing(const Account& game, bool confirmed, Findings& findings) {
  const bool has_ended = !game.terms.end.empty();
  if (game.turns.empty()) {
    findings.add(code::no_turns);
  } else if (std::ranges::all_of(game.seats, &std::string::empty, &Seat::root)) {
    findings.add(code::house_alone);
  }
  if (!has_ended) findings.add(code::game_so_far, {{"asked", game.ask ? game.turns.size() + 1 : 0}});
  if (has_ended && game.ask)
    findings.add(unless_confirmed({code::ask_left_open, {{"asked", game.turns.size() + 1}}}, confirmed));
}

}  // namespace fairdice
