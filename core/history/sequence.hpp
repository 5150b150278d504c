#pragma once

// What no single claim can see: a nonce that is used twice, and settings that change within a seed.

#include "../formulas/formula.hpp"
#include "order.hpp"

namespace fairdice {

// Fingerprints of what a seed pair comes to, however it was written.
struct Identity {
  std::uint64_t server = 0;
  std::uint64_t client = 0;
  std::uint64_t settings = 0;
  // Of the client seeds exactly as they stand.
  std::uint64_t spelling = 0;

  bool operator==(const Identity&) const = default;
};

// What the bets of one seed pair share.
struct SeedPair {
  std::uint32_t number;
  Receipt receipt;
  Expected<Terms> settings;
  Identity identity;
  Timestamp revealed_at;
};

Identity identity_of(const ByColumn<std::string_view>& pair, const Expected<Terms>& settings);
// Server seeds stay in the order in which the file first shows them, and so do the client seeds of each.
void sort_for_sequence(BetTable& table);

// Takes the bets in the order of server seed, client seed and nonce.
class Sequence {
 public:
  Sequence(const BetTable& table, Findings& findings) : table_(&table), findings_(&findings) {}

  // `count` is how many indexes the bet used. False if the row only repeats an earlier one.
  bool add(const Bet& bet, const SeedPair& pair, std::uint64_t first, std::size_t count);
  [[nodiscard]] const Play& play() const { return play_; }

 private:
  [[nodiscard]] const Code& overlap(const Bet& bet, const Identity& identity) const;
  void add_to_play(const Bet& bet, const SeedPair& pair, bool continues, std::size_t count);

  const BetTable* table_;
  Findings* findings_;
  Play play_;
  // The bet that reaches furthest so far within this pair of seeds, and the nonce after it.
  const Bet* last_ = nullptr;
  Identity identity_;
  std::uint64_t next_ = 0;
  std::size_t last_count_ = 0;
};

}  // namespace fairdice
