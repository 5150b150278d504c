#pragma once

// A receipt's `seats`: the JSON list of a table's players.

#include "../kernel/link.hpp"
#include "../report/finding.hpp"

namespace fairdice {

// Adds them to the game, with their rolls. A live game's seats have roots, and neither seals nor rolls: one is enough,
// and two may share a name. A refusal names the seat and the field.
Expected<void> read_seats(std::string_view json, Game& game);
// Adds the values in seats that `read_seats` has no use for.
void list_unused_in_seats(std::string_view json, std::vector<Entry>& unused);

// "2d6", "2D6" or "d20".
Expected<Shape> read_shape_name(std::string_view text);
Expected<std::string> read_seal(std::string_view text);
Expected<std::string> read_seat_seed(std::string_view text);
Expected<std::string> read_seat_name(std::string_view text);
// Refuses a number of seats past the limits, and a name, seal or root that two seats share.
Expected<void> check_seats(const Game& game, std::size_t fewest);
bool same_name(std::string_view one, std::string_view other);

}  // namespace fairdice
