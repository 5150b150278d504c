#pragma once

// A history passes only if the site had no choice: in the order of play, each bet takes the next nonce of the one
// active pair of seeds.

#include "bets.hpp"

namespace fairdice {

// The bets of one seed pair, in the order of their nonces.
struct Stretch {
  // Among all the bets that were played.
  std::size_t begin = 0;
  std::size_t end = 0;
  // Fingerprints.
  std::uint64_t commitment = 0;
  std::uint64_t server_seed = 0;
  std::uint64_t first_nonce = 0;
  // The nonces between two bets that no bet has.
  std::uint64_t missing_within = 0;
  // That of the first bet after such a gap, or else of the first bet.
  std::uint32_t line = 0;
  Timestamp revealed_at{};
  bool of_whole_games = false;
};

struct Play {
  std::deque<const Bet*> bets;
  std::deque<Stretch> stretches;
};

// Each way in which the rule is broken, once for the whole history.
std::vector<Finding> breaks_of_order(const Play& play, const BetTable& table);

}  // namespace fairdice
