#pragma once

// Live dice. The house and each player's device hold a chain of hashes, and turn k is rolled from link k of them all.

#include "seating.hpp"

namespace fairdice {

// Link 0 of a chain is its root, and each link is the hash of the next.
inline constexpr std::size_t last_link = 4096;

// A set of seats, a bit for each.
using SeatSet = unsigned;
constexpr SeatSet seat_bit(std::size_t seat) { return 1U << (seat - 1); }
// Their numbers, rising.
std::vector<std::size_t> seats_of(SeatSet set);

// A turn, or the ask for one, which has no roll yet.
struct LiveTurn {
  std::size_t seat = 0;
  Shape shape;
  std::vector<std::uint8_t> roll;
  SeatSet without = 0;
  // The game's own text. No die, link or signature rests on it.
  std::string note;
};

// How one turn's roll is made: as roll 0 of an ordinary game with these seeds.
struct TurnWorking {
  std::string server_seed;
  std::string client_seed;
  std::vector<std::uint8_t> roll;
};

struct Replay {
  // The first whose latest link does not lead to its root: a seat, or 0 for the house. Then there is no working.
  std::optional<std::size_t> broken;
  std::vector<TurnWorking> turns;
};

// 64 lower-case hex digits.
bool is_link(std::string_view text);
std::string link_before(std::string link, std::size_t steps = 1);
// The last turn that had this seat's link, or 0.
std::size_t last_turn_with(std::span<const Seat> seats, std::size_t seat, std::span<const LiveTurn> turns);
// `links` has one for each seat, which is empty where the seat takes no part.
TurnWorking roll_turn(const std::string& house_link, std::span<const std::string> links, Shape shape);
// Works every turn out again, from the house's root and latest link, and those of the seats.
Replay replay(const std::string& root, const std::string& latest, std::span<const Seat> seats,
              std::span<const LiveTurn> turns);

// As in a link: "a45" is seat 1 rolling 4-5, "b17s20" seat 2 on twenty sides, and "c15B" seat 3 without seat 2.
// An ask has its shape in the place of a roll: "a2d6".
std::string write_turns(std::span<const LiveTurn> turns);

}  // namespace fairdice
