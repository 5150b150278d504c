#pragma once

// A backgammon match file, as an account of the game.

#include "../backgammon/match.hpp"

#include "../slips/slips.hpp"

namespace fairdice {

// Adds the whole match, or the one game that the receipt is for. `game` counts from 1, and 0 leaves it open.
void add_match_account(const Match& match, std::size_t game, Inquiry& inquiry);

// Any other list may hold the opening ties that a match file never does, or leave them out like the file.
void share_game_starts(Inquiry& inquiry);

}  // namespace fairdice
