#pragma once

#include <vector>

#include "formula.hpp"

namespace fairdice {

// One piece of a digest, and what became of it.
struct Step {
  enum class Use : std::uint8_t { dropped, die, remainder, scaled, fallback };

  // Where it lies in the digest, in hex digits.
  std::size_t at;
  std::size_t length;
  std::uint64_t value;
  Use use;
  // The bound that a dropped value reached, or the number that a kept one is reduced or scaled by.
  std::uint64_t operand;
  std::uint64_t result;
};

// Reads from `digest` into the front of `roll`, and returns the part of `roll` that is still empty.
std::span<std::uint8_t> read_digest(const Formula& formula, Bytes digest, unsigned sides, std::span<std::uint8_t> roll,
                                    std::vector<Step>& steps);

}  // namespace fairdice
