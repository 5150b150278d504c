#pragma once

// The one place where accounts are compared with each other.

#include "account.hpp"

namespace fairdice {

// Two accounts that cannot both be true, by their places in the pool, the earlier one first.
struct Conflict {
  std::size_t one = 0;
  std::size_t other = 0;
  // A receipt's key, or a seat's: "name", "seal", "root", "seed" or "rolls".
  std::string_view key;
  std::size_t seat = 0;
  // What each says. Of rolls, both name the shape.
  std::string said;
  std::string other_said;
  // In a live game, where the key is "turns", "ask" or "end".
  std::size_t turn = 0;
};

std::vector<Conflict> pool(std::span<const Account> accounts);

}  // namespace fairdice
