#pragma once

// A game as text again, with each value in its one plain spelling.

#include "game.hpp"
#include "receipt.hpp"

namespace fairdice {

std::string_view name_of(Form form);
// "4", or "open:0" and "turn:4" under a formula that counts its opening rolls apart.
std::string format_index(const Scheme& scheme, Index index);

Receipt write_terms(const Terms& terms);
// As a link holds it. A live game's turns are spelt short: "a45" is seat 1 rolling 4-5, "b17s20" seat 2 on twenty
// sides, and "c15B" seat 3 without seat 2. An ask has its shape in the place of a roll: "a2d6".
Receipt write_game(const Game& game);

// The text whose UTF-8 an operator signs. docs/tables.md has its format.
std::string statement_text(const Game& game);

}  // namespace fairdice
