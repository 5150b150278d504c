#pragma once

// A message to a witness is the operator's whole receipt so far, under our own formula.

#include "../read/game.hpp"

namespace fairdice {

// A setting that it leaves out has its default. Its signature is not checked.
Expected<Game> read_message(const Receipt& receipt);
// Without the settings that are at their defaults.
Receipt write_message(Game game);

// All that either says. Where both speak, the earlier stands.
Game merged(Game earlier, const Game& later);

// As one part of a saved state, with its notes.
std::string saved_game(const Game& game);
std::optional<Game> resumed_game(std::string_view saved);

}  // namespace fairdice
