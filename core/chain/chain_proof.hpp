#pragma once

// The only way to a pass for on-chain dice.

#include "../formulas/self_test.hpp"
#include "roll_audit.hpp"

namespace fairdice {

class ChainProof {
  ChainProof() = default;
  friend std::optional<ChainProof> prove(const RollInputs& inputs, Faces shown, const Rules& rules);
  friend std::optional<ChainProof> prove(std::span<const AuditedRoll> rolls, const Ledger& ledger);
};

// The dice shown follow from these inputs.
inline std::optional<ChainProof> prove(const RollInputs& inputs, Faces shown, const Rules& rules) {
  if (self_test_passed() && faces_of(roll_seed(inputs, rules), rules) == shown) return ChainProof{};
  return std::nullopt;
}

// It recomputes, in its window, from the earliest seed after its target block or openly from none.
inline bool is_sound(const AuditedRoll& roll, const Ledger& ledger) {
  if (roll.commit == nullptr || !roll.recomputed) return false;
  const Event& resolve = *roll.resolve;
  const std::uint64_t target = roll.commit->at.block + ledger.rules().target_offset;
  const bool in_window = resolve.at.block > target && resolve.at.block <= target + hash_window;
  const bool rightly_seeded = resolve.degraded ? resolve.at.block > target + ledger.rules().degrade_after_blocks
                                               : roll.reveal != nullptr && roll.reveal->at.block > target;
  return resolve.shows(roll.derived) && in_window && rightly_seeded && roll.gravest < Severity::gap;
}

// Some roll was resolved, and each that was is sound.
inline std::optional<ChainProof> prove(std::span<const AuditedRoll> rolls, const Ledger& ledger) {
  const auto resolved = [](const AuditedRoll& roll) { return roll.resolve != nullptr; };
  const auto holds = [&](const AuditedRoll& roll) { return !resolved(roll) || is_sound(roll, ledger); };
  if (self_test_passed() && std::ranges::any_of(rolls, resolved) && std::ranges::all_of(rolls, holds))
    return ChainProof{};
  return std::nullopt;
}

// Findings can withhold a pass, but never give one.
inline Verdict verdict_of(const std::optional<ChainProof>& proof, const Findings& findings) {
  return proof && findings.gravest() < Severity::gap ? Verdict::verified : findings.verdict_without_proof();
}

}  // namespace fairdice
