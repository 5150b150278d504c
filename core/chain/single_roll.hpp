#pragma once

#include "chain_dice.hpp"

namespace fairdice {

// One on-chain roll as text. The dice shown, the root and the reveal's index are optional.
struct RollClaim {
  std::string operator_seed;
  std::string block_hash;
  std::string client_seed;
  std::string player;
  std::string nonce;
  std::string rolls;
  std::string root;
  std::string index;
  StatedRules rules;
};

struct RollReport {
  Verdict verdict = Verdict::invalid;
  // Inputs that were copied by hand accuse only with the player's word.
  bool accuses = false;
  std::vector<Finding> findings;
  std::string encoded;
  std::string seed;
  Faces faces{};
};

// Recomputes the dice. It cannot see whether the operator seed was the earliest: that takes an audit.
RollReport check_roll(const RollClaim& claim, bool confirmed = false);

}  // namespace fairdice
