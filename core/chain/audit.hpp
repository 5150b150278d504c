#pragma once

// The two checks of on-chain dice: an audit of a contract's events, and one roll by itself.

#include "roll_audit.hpp"

namespace fairdice {

// What comes from the user and not from the evidence file.
struct AuditOptions {
  // Overrides the file's rules, and vouches for those that it states.
  StatedRules profile;
  // The user accepts the file's rules, and gives their word that the file is as the node served it.
  bool confirmed = false;
  // An address: report this player's rolls only.
  std::string player;
  // Warnings fail the audit.
  bool strict = false;
  // The profile is a guess, which nobody has checked.
  bool drafted = false;
  // The evidence comes straight from the user's own node, and not from a file that anyone could have edited.
  bool fetched = false;
};

// Blocks in which one lost log would change the report.
struct Doubt {
  BlockSpan blocks;
  // Unless they are read again, the report accuses on an absence.
  bool accuses = false;
};

struct AuditReport {
  Verdict verdict = Verdict::invalid;
  // A rule is broken, and neither the evidence nor the rules can be at fault.
  bool accuses = false;
  std::vector<Finding> findings;
  Rules rules;
  // In chain order. They point into the evidence.
  std::vector<AuditedRoll> rolls;
  // By AuditedRoll::Status.
  std::array<std::size_t, 5> counts{};
  // Dice that differ from the derived ones. A wrong total counts as one.
  std::size_t wrong_dice = 0;
  // How often each face was shown.
  std::array<std::size_t, 6> faces{};
  std::vector<Doubt> doubts;
};

// Fills in what the contract's events leave out, and then judges them.
AuditReport audit(Evidence& evidence, const AuditOptions& options = {});
// Where there is nothing to judge. Only a cause that is an error makes it invalid.
AuditReport audit_ended_by(const Finding& cause);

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
