#pragma once

#include "seed_chains.hpp"

namespace fairdice {

// How far back the EVM's `blockhash` answers.
inline constexpr std::uint64_t hash_window = 256;

struct AuditedRoll {
  // `mismatched` is any roll that breaks a rule, even if its dice recompute.
  enum class Status : std::uint8_t { reproduced, degraded, mismatched, pending, unprovable };

  const Event* commit = nullptr;
  const Event* resolve = nullptr;
  // The reveal that a normal roll used, or the next one after a degraded roll's target.
  const Event* reveal = nullptr;
  bool recomputed = false;
  Word seed;
  Faces derived{};
  // What that next reveal would have given a degraded roll.
  Faces would_be{};
  // The gravest of the findings about it.
  Severity gravest = Severity::note;

  [[nodiscard]] const Event& first_event() const { return commit != nullptr ? *commit : *resolve; }
  [[nodiscard]] bool reproduces() const { return recomputed && resolve->shows(derived); }
  [[nodiscard]] Status status() const;
  // For a roll that has a commit and a resolve.
  [[nodiscard]] RollInputs inputs(const Word& block_hash) const;
};

// Checks the timing and the operator seed of one roll, and recomputes its dice without judging them.
std::vector<Finding> audit_roll(AuditedRoll& roll, const Ledger& ledger, const SeedChains& chains);
// Follows each player's client seed and nonce, and returns a finding for every commit that departs from them.
std::vector<std::pair<const Event*, Finding>> check_players(const Ledger& ledger);

}  // namespace fairdice
