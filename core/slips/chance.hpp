#pragma once

// When a fit is more than luck, and the binomial distribution, which statistics use too.

#include "../kernel/rolls.hpp"

namespace fairdice {

// A fit counts when, over the whole search, luck would give one at most this often.
inline constexpr double lucky = 1e-3;
// No search of a receipt's slips tries more guesses than this, or more other formulas for one kind of result.
inline constexpr std::size_t most_guesses = 1600;
inline constexpr std::size_t most_other_formulas = 9;

// std::pow would add 4 KB of tables to every module.
inline double power(double base, std::size_t exponent) {
  double product = 1;
  for (; exponent > 0; exponent /= 2, base *= base) product *= exponent % 2 == 1 ? base : 1;
  return product;
}

// At most this often does an unrelated roll agree with a shown one.
double chance_of_agreeing(Shape shape, bool unordered);
// The fewest rolls that rule out luck among this many guesses.
std::size_t rolls_to_rule_out_chance(Shape shape, bool unordered, std::size_t guesses);

enum class Side : std::uint8_t { at_most, at_least };

// The chance of each value of a count, from the least on. By default the count is certainly 0.
struct Distribution {
  std::size_t least = 0;
  std::vector<double> chances{1};

  [[nodiscard]] double tail(std::size_t value, Side side) const;
};

// Of the successes in some tries. Values that are less likely than `negligible` are left out.
Distribution binomial(std::size_t tries, double chance, double negligible);
// The exact chance of at least, or at most, `k` successes in `n` tries of chance `p`.
inline double binomial_tail(std::size_t n, double p, std::size_t k, Side side) {
  return binomial(n, p, 1e-300).tail(k, side);
}

}  // namespace fairdice
