#pragma once

#include "../text/bytes.hpp"
#include "rows.hpp"

namespace fairdice {

// Joins revealed seeds to commitments by hashing, never by the row that they stand in.
class SeedIndex {
 public:
  explicit SeedIndex(const BetTable& table);

  struct Joined {
    // Empty while the seed is unrevealed.
    std::string seed;
    std::uint64_t revealed_at = 0;
  };

  // The seed that opens the pair's commitment. Failing that, the one that the file claims for it, which will not
  // verify.
  [[nodiscard]] Joined join(const Receipt& pair) const;

 private:
  // Pairs are numbered first, then listed seeds.
  [[nodiscard]] ListedSeed source(std::uint32_t number) const;

  const BetTable& table_;
  std::map<Bytes32, std::uint32_t> opened_;
  std::map<Bytes32, std::uint32_t> claimed_;
  // Some files put each seed beside the next pair's commitment. Their rows claim nothing.
  bool shifted_ = false;
};

}  // namespace fairdice
