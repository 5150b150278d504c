#pragma once

// What no single check can see: how the nonces and seeds of a history follow one another.

#include <deque>

#include "../dice/roller.hpp"
#include "rows.hpp"

namespace fairdice {

// The indexes that one row used up.
struct Usage {
  std::uint64_t first;
  std::uint32_t count;
  std::uint32_t bet;
  // Short hashes: of the server seed's commitment, of the client seeds and formula, and of the rolls.
  std::uint64_t server;
  std::uint32_t client;
  std::uint32_t result;
};

void check_sequence(const std::deque<Usage>& usages, const BetTable& table, Findings& findings);

}  // namespace fairdice
