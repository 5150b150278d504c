#pragma once

// The only way to a pass for on-chain dice.

#include "roll_audit.hpp"

namespace fairdice {

class ChainProof {
  ChainProof() = default;
  friend std::optional<ChainProof> prove(const RollInputs& inputs, Faces shown, const Rules& rules);
  friend std::optional<ChainProof> prove(std::span<const AuditedRoll> rolls, const Ledger& ledger);
};

// The dice shown follow from these inputs.
std::optional<ChainProof> prove(const RollInputs& inputs, Faces shown, const Rules& rules);
// Some roll was resolved. Each that was recomputes, in its window, from the earliest seed after its target block or
// openly from none.
std::optional<ChainProof> prove(std::span<const AuditedRoll> rolls, const Ledger& ledger);
// Findings can withhold a pass, but never give one.
Verdict verdict_of(const std::optional<ChainProof>& proof, const Findings& findings);

}  // namespace fairdice
