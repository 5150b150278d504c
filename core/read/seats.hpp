#pragma once

// A receipt's `seats`: the JSON list of a table's players.

#include "../kernel/link.hpp"
#include "../kernel/live.hpp"
#include "../report/finding.hpp"

namespace fairdice {

// A live game's seats have roots, and neither seals nor rolls. One is enough, and two may share a name.
enum class Seating : std::uint8_t { sealed, live };

// A refusal names the seat and the field.
Expected<std::vector<Seat>> read_seats(std::string_view json, Seating seating = Seating::sealed);
// Adds the values in seats that `read_seats` has no use for.
void list_unused_in_seats(std::string_view json, std::vector<Entry>& unused);

// "2d6", "2D6" or "d20".
Expected<Shape> read_shape_name(std::string_view text);
Expected<std::string> read_seal(std::string_view text);
Expected<std::string> read_seat_seed(std::string_view text);
Expected<std::string> read_seat_name(std::string_view text);
// Refuses a number of seats past the limits, and a name, seal or root that two seats share.
Expected<void> check_seats(std::span<const Seat> seats, std::size_t fewest, Seating seating = Seating::sealed);
bool same_name(std::string_view one, std::string_view other);

// Adds the seat's number and name to a finding.
Finding at_seat(Finding finding, std::size_t number, std::string_view name);

}  // namespace fairdice
