#pragma once

#include "../kernel/judge.hpp"
#include "finding.hpp"

namespace fairdice {

// A pass takes a proof. Findings can withhold a pass, but never give one.
inline Verdict verdict_of(const std::optional<Proof>& proof, const Findings& findings) {
  return proof && findings.gravest() < Severity::gap ? Verdict::verified : findings.verdict_without_proof();
}

// The same, where proofs were joined and must cover all `shown` rolls.
inline Verdict verdict_of(const std::optional<Proof>& proof, std::size_t shown, const Findings& findings) {
  return verdict_of(proof && proof->rolls() == shown ? proof : std::nullopt, findings);
}

}  // namespace fairdice
