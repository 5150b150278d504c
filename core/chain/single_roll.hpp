#pragma once

#include "chain_dice.hpp"

namespace fairdice {

// One on-chain roll as text: its operatorSeed, blockHash, clientSeed, player and nonce. The dice shown (rolls), the
// root and the reveal's index are optional.
using RollClaim = std::vector<Entry>;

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
RollReport check_roll(const RollClaim& claim, const StatedRules& stated = {}, bool confirmed = false);

}  // namespace fairdice
