#pragma once

#include "../formulas/roller.hpp"
#include "../kernel/receipt.hpp"
#include "../kernel/seating.hpp"

namespace fairdice {

// The rolls that a game showed.
struct Shown {
  Rolls rolls;
  // The order of the dice within a roll says nothing.
  bool unordered = false;
  // Positions, rising, where a backgammon game starts. Doubles derived there were opening ties, which nobody records.
  std::vector<std::size_t> game_starts;
  // Those of them that only the player can vouch for, since nothing shows that the game before had ended.
  std::vector<std::size_t> unsure_starts;
};

// What the operator says: this commitment was made, and these inputs gave these rolls.
struct Claim {
  std::string commitment;
  Derivation derivation;
  Shown shown;
  // How many parts of the input could hold a roll, and were not read.
  std::size_t unread = 0;
  Seating seating{};  // NOLINT(*-redundant-member-init): lets a caller leave it out
};

// What the player says.
struct Vouched {
  // Recorded before the game. An empty field was not recorded.
  Receipt pinned;
  // The player's word, for whatever needs it.
  bool confirmed = false;
};

}  // namespace fairdice
