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
  [[nodiscard]] Status status() const {
    if (gravest == Severity::violation) return Status::mismatched;
    if (resolve == nullptr) return Status::pending;
    if (gravest == Severity::gap) return Status::unprovable;
    return resolve->degraded ? Status::degraded : Status::reproduced;
  }

  // For a roll that has a commit and a resolve.
  [[nodiscard]] RollInputs inputs(const Word& block_hash) const {
    return {resolve->degraded ? Word{} : resolve->seed, block_hash, commit->seed, commit->player, commit->nonce};
  }
};

// Checks the timing and the operator seed of one roll, and recomputes its dice without judging them.
std::vector<Finding> audit_roll(AuditedRoll& roll, const Ledger& ledger, const SeedChains& chains);
// Follows each player's client seed and nonce, and returns a finding for every commit that departs from them.
std::vector<std::pair<const Event*, Finding>> check_players(const Ledger& ledger);

// Where the audit's own footing is in doubt, a broken rule is reported as that doubt, and accuses nobody.
enum class Excuse : std::uint8_t {
  none,
  // The contract may count other blocks, with other hashes, than its node does.
  parent_blocks,
  // Nobody has checked the profile that was drafted for the contract.
  drafted_profile
};

// A finding if the dice that do not recompute are better explained by the wrong rules than by cheating.
// Its fix holds the rules that fit, where some do.
std::optional<Finding> suspect_profile(std::span<const AuditedRoll> rolls, const Ledger& ledger);
// `rolls` and `findings` come from an audit with no excuse.
Excuse excuse_for(const Evidence& evidence, std::span<const AuditedRoll> rolls, std::span<const Finding> findings,
                  bool drafted);
Finding excused(Finding finding, Excuse excuse);

}  // namespace fairdice
