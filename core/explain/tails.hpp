#pragma once

// Tail probabilities from the exact distributions, with no normal approximation.

#include <cstddef>
#include <cstdint>

namespace fairdice {

enum class Side : std::uint8_t { at_most, at_least };

// The chance of at least, or at most, `k` successes in `n` tries of chance `p`.
double binomial_tail(std::size_t n, double p, std::size_t k, Side side);

}  // namespace fairdice
