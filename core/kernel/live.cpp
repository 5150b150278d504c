#include "live.hpp"

#include "derive.hpp"
#include "sha256.hpp"

namespace fairdice {
namespace {

// Links 0 to `count`, unless `latest` is not link `count` of the chain with this root.
std::optional<std::vector<std::string>> chain_up_to(const std::string& root, const std::string& latest,
                                                    std::size_t count) {
  if (count == 0) return latest.empty() ? std::optional(std::vector{root}) : std::nullopt;
  std::vector<std::string> links(count + 1, latest);
  for (std::size_t k = count; k > 0; --k) links[k - 1] = sha256_hex(links[k]);
  return is_link(latest) && links[0] == root ? std::optional(std::move(links)) : std::nullopt;
}

bool takes_part(std::span<const Seat> seats, std::size_t seat, const LiveTurn& turn) {
  return !seats[seat - 1].root.empty() && (turn.without & seat_bit(seat)) == 0;
}

}  // namespace

std::vector<std::size_t> seats_of(SeatSet set) {
  std::vector<std::size_t> seats;
  for (std::size_t seat = 1; seat <= most_seats; ++seat) {
    if ((set & seat_bit(seat)) != 0) seats.push_back(seat);
  }
  return seats;
}

bool is_link(std::string_view text) { return text.size() == 64 && is_seat_seed(text); }

std::string link_before(std::string link, std::size_t steps) {
  for (; steps > 0; --steps) link = sha256_hex(link);
  return link;
}

std::size_t last_turn_with(std::span<const Seat> seats, std::size_t seat, std::span<const LiveTurn> turns) {
  std::size_t k = turns.size();
  while (k > 0 && !takes_part(seats, seat, turns[k - 1])) --k;
  return k;
}

TurnWorking roll_turn(const std::string& house_link, std::span<const std::string> links, Shape shape) {
  std::string client_seed;
  for (const std::string& link : links) client_seed.append(client_seed.empty() || link.empty() ? "" : ":").append(link);
  return {house_link, client_seed, derive_plainly(house_link, client_seed, shape, 0, 1).cells};
}

Replay replay(const std::string& root, const std::string& latest, std::span<const Seat> seats,
              std::span<const LiveTurn> turns) {
  const auto house = chain_up_to(root, latest, turns.size());
  if (!house) return {0, {}};
  std::vector<std::vector<std::string>> chains;
  for (std::size_t seat = 1; seat <= seats.size(); ++seat) {
    auto chain = chain_up_to(seats[seat - 1].root, seats[seat - 1].seed, last_turn_with(seats, seat, turns));
    if (!chain) return {seat, {}};
    chains.push_back(std::move(*chain));
  }
  Replay replayed;
  std::vector<std::string> links(seats.size());
  for (std::size_t k = 1; k <= turns.size(); ++k) {
    for (std::size_t seat = 1; seat <= seats.size(); ++seat)
      links[seat - 1] = takes_part(seats, seat, turns[k - 1]) ? std::move(chains[seat - 1][k]) : "";
    replayed.turns.push_back(roll_turn((*house)[k], links, turns[k - 1].shape));
  }
  return replayed;
}

std::string write_turns(std::span<const LiveTurn> turns) {
  std::string text;
  for (const LiveTurn& turn : turns) {
    text += static_cast<char>('a' + turn.seat - 1);
    text += turn.roll.empty() ? shape_name(turn.shape) : format_roll(turn.roll, turn.shape);
    if (!turn.roll.empty() && turn.shape.sides != 6) text += "s" + decimal(turn.shape.sides);
    for (const std::size_t seat : seats_of(turn.without)) text += static_cast<char>('A' + seat - 1);
  }
  return text;
}

}  // namespace fairdice
