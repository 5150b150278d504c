#pragma once

// A table of several players, each of whom sealed a seed before any seed was shown. Seats count from 1.

#include "rolls.hpp"

namespace fairdice {

struct SealedSeed {
  std::string seal;
  std::string seed;
};

struct Seating {
  // Empty in a game with one client seed.
  std::vector<SealedSeed> seats;
  // Whose rolls are claimed.
  std::size_t seat = 0;
};

// 32 to 128 lower-case hex digits: enough to hide behind a seal, and with no colon to shift.
bool is_seat_seed(std::string_view seed);
std::string seal_of(std::string_view commitment, std::size_t seat, std::string_view seed);
// "2d6".
std::string shape_name(Shape shape);
// The client seed of one seat's rolls of one shape.
std::string client_seed_at(const Seating& seating, Shape shape);
// Every seal in seat order, as one value.
std::string seals_of(std::span<const SealedSeed> seats);

}  // namespace fairdice
