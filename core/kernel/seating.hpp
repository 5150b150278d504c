#pragma once

// A table of several players, each of whom sealed a seed before any seed was shown. Seats count from 1.

#include "rolls.hpp"

namespace fairdice {

inline constexpr std::size_t most_seats = 12;

struct Seat {
  std::string name;
  std::string seal;
  std::string seed;
  // One list for each shape, by dice and then by sides.
  std::vector<Rolls> rolls;
  // In a live game, this takes the place of the seal, and the seed is the seat's latest link.
  std::string root{};  // NOLINT(*-redundant-member-init): lets a caller leave it out

  // The list for this shape, whether it holds rolls or totals. It is added if there is none.
  Rolls& rolls_of(Shape shape);
};

// 32 to 128 lower-case hex digits: enough to hide behind a seal, and with no colon to shift.
bool is_seat_seed(std::string_view seed);
std::string seal_of(std::string_view commitment, std::size_t seat, std::string_view seed);
// "2d6".
std::string shape_name(Shape shape);
// The client seed of one seat's rolls of one shape.
std::string client_seed_at(std::span<const Seat> seats, std::size_t seat, Shape shape);
// As a receipt's `seats`: a JSON list.
std::string write_seats(std::span<const Seat> seats);

}  // namespace fairdice
