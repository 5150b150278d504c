#pragma once

#include "../formulas/formula.hpp"
#include "bets.hpp"

namespace fairdice {

// Joins revealed seeds to commitments by hashing, never by the row that they stand in.
class SeedIndex {
 public:
  // Besides the usual SHA-256 of a seed's text or bytes, it knows the commitment of the `stated` formula.
  SeedIndex(const BetTable& table, const Terms& stated);

  // The seed that the file gives for the pair's commitment, which need not open it. Empty while it is unrevealed.
  [[nodiscard]] ListedSeed join(std::uint32_t pair_number) const;
  // Whether the pair's own seed opens its own commitment.
  [[nodiscard]] bool opens_itself(std::uint32_t pair_number) const { return !stray_[pair_number]; }

 private:
  void index_by_hash(std::span<const Terms> rules);
  // Pairs are numbered first, then listed seeds.
  [[nodiscard]] ListedSeed source(std::uint32_t number) const;

  const BetTable* table_;
  // By the fingerprint of a commitment.
  std::unordered_map<std::uint64_t, std::uint32_t> opened_;
  std::unordered_map<std::uint64_t, std::uint32_t> claimed_;
  // The sources whose seed does not open the commitment beside it.
  std::vector<bool> stray_;
  // Some files put each seed beside the next pair's commitment. Their rows claim nothing.
  bool shifted_ = false;
};

// Some sites commit once, to the end of a hash chain, and use its values as server seeds. Each then gets a commitment
// of its own, and promises the next. False if there is no such chain, and nothing has changed.
bool follow_seed_chains(BetTable& table, const SeedIndex& seeds, bool confirmed, Findings& findings);

}  // namespace fairdice
