#pragma once

// Tail probabilities from the exact distributions, with no normal approximation.

#include <cstddef>
#include <cstdint>

namespace fairdice {

enum class Side : std::uint8_t { at_most, at_least };

// The chance of at least, or at most, `k` successes in `n` tries of chance `p`.
double binomial_tail(std::size_t n, double p, std::size_t k, Side side);
// The chance of `k` or more doubles in a row somewhere in `n` rolls.
double run_tail(std::size_t n, std::size_t k);
// The chance of at least, or at most, `pips` in `n` rolls, a double counting twice.
double pips_tail(std::size_t n, std::size_t pips, Side side);
// Never below the tail on the side where `pips` lies, and quick for any `n` above 0.
double pips_tail_bound(std::size_t n, std::size_t pips);

inline constexpr double pips_per_roll = 49.0 / 6;
constexpr std::size_t pips_of(std::size_t face, std::size_t other) { return (face + other) * (face == other ? 2 : 1); }

}  // namespace fairdice
