#pragma once

// What no single claim can see: how the nonces, seeds and settings of a history follow one another.

#include "../formulas/formula.hpp"
#include "bets.hpp"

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

// `description` is the formula as text, where it is not built in.
Identity identity_of(const ByColumn<std::string_view>& pair, const Expected<Terms>& settings);
// Server seeds stay in the order in which the file first shows them, and so do the client seeds of each.
void sort_for_sequence(BetTable& table);

// Takes the bets in the order of server seed, client seed and nonce.
class Sequence {
 public:
  Sequence(const BetTable& table, bool confirmed, Findings& findings)
      : table_(&table), confirmed_(confirmed), findings_(&findings) {}

  // `count` is how many indexes the bet used. False if the row only repeats an earlier one.
  bool add(const Bet& bet, const Identity& identity, std::uint64_t first, std::size_t count);

 private:
  [[nodiscard]] const Code& overlap(const Bet& bet, const Identity& identity) const;
  void check_time(const Bet& bet);

  const BetTable* table_;
  bool confirmed_;
  Findings* findings_;
  // The bet that reaches furthest so far within this pair of seeds, and the nonce after it.
  const Bet* last_ = nullptr;
  // Of those bets, the one that was placed last.
  const Bet* latest_ = nullptr;
  Identity identity_;
  std::uint64_t next_ = 0;
  std::size_t last_count_ = 0;
};

}  // namespace fairdice
