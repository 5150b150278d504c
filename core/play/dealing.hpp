#pragma once

// What the dealers and the witness have in common: secrets, seats and faces.

#include "../read/game.hpp"
#include "../read/seats.hpp"

namespace fairdice {

// 32 bytes from the platform's secure generator, as hex.
Expected<std::string> random_seed();

// The secret chain of one party to a live game, as every 128th of its values, so that none takes longer to find.
Expected<std::string> draw_chain();
bool is_chain(std::string_view chain);
// From 0, the root, to `most_turns`.
std::string chain_value(const std::string& chain, std::size_t k);

// Gives the new seat's number.
Expected<std::size_t> add_seat(Game& game, std::string_view name);
// Refuses a number that is none of these `count` seats.
Expected<SeatSet> seat_set(const std::vector<std::size_t>& numbers, std::size_t count);
std::unexpected<Finding> refuse_at(const Game& game, std::size_t seat, const Finding& finding);

// Every die, counted from 1.
std::vector<unsigned> faces_from_one(Bytes roll);

}  // namespace fairdice
