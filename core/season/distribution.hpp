#pragma once

#include <vector>

#include "../slips/chance.hpp"

namespace fairdice {

// The chances of each value of a count. Those below 10^-40 are dropped, so a tail is right to within 10^-30.
class Distribution {
 public:
  // Certainly 0.
  Distribution() = default;
  static Distribution binomial(std::size_t tries, double chance);
  static Distribution of_pips(std::size_t rolls);

  // Of the sum of two independent counts.
  Distribution operator+(const Distribution& other) const;
  [[nodiscard]] double tail(std::size_t value, Side side) const;
  // The least value that at least this share of outcomes do not exceed.
  [[nodiscard]] std::size_t quantile(double share) const;

 private:
  Distribution(std::size_t least, std::vector<double> chances);

  std::size_t least_ = 0;
  std::vector<double> chances_{1};
};

// The chance of `k` or more doubles in a row somewhere in `n` rolls.
double run_tail(std::size_t n, std::size_t k);
// The chance of at least, or at most, `pips` in `n` rolls, a double counting twice.
double pips_tail(std::size_t n, std::size_t pips, Side side);
// Never below the tail on the side where `pips` lies, and quick for any `n` above 0.
double pips_tail_bound(std::size_t n, std::size_t pips);

// The chance that a chi-square variable is at least, or at most, `value`.
double chi_square_tail(double value, std::size_t degrees, Side side);

inline constexpr double pips_per_roll = 49.0 / 6;
constexpr std::size_t pips_of(std::size_t face, std::size_t other) { return (face + other) * (face == other ? 2 : 1); }

}  // namespace fairdice
