#pragma once

#include "../slips/chance.hpp"

namespace fairdice {

// Smaller chances are dropped from a sum, so its tails are right to within 10^-30.
inline constexpr double smallest_kept = 1e-40;

// Of the sum of two independent counts.
Distribution operator+(const Distribution& one, const Distribution& other);
// The least value that at least this share of outcomes do not exceed.
std::size_t quantile(const Distribution& count, double share);

// The chance of `length` or more in a row among `tries`, where try i succeeds with `chance(i)`. The first such run
// follows a miss, before which there was none.
double run_tail(std::size_t tries, std::size_t length, const auto& chance) {
  if (length == 0 || length > tries) return length == 0 ? 1 : 0;
  double run = 1;
  for (std::size_t i = 0; i < length; ++i) run *= chance(i);
  std::vector<double> by_try(length + 1);
  double so_far = by_try[length] = run;
  for (std::size_t miss = 0; miss + length < tries; ++miss) {
    run *= chance(miss + length) / chance(miss);
    double& earlier = by_try[miss % (length + 1)];
    earlier = so_far += (1 - earlier) * (1 - chance(miss)) * run;
  }
  return so_far;
}
// Of doubles.
inline double run_tail(std::size_t rolls, std::size_t length) {
  return run_tail(rolls, length, [](std::size_t) { return 1.0 / 6; });
}
// The chance of at least, or at most, `pips` in `n` rolls, a double counting twice.
double pips_tail(std::size_t n, std::size_t pips, Side side);
// Never below the tail on the side where `pips` lies, and quick for any `n` above 0.
double pips_tail_bound(std::size_t n, std::size_t pips);

// The chance that a chi-square variable is at least, or at most, `value`.
double chi_square_tail(double value, std::size_t degrees, Side side);

inline constexpr double pips_per_roll = 49.0 / 6;
constexpr std::size_t pips_of(std::size_t face, std::size_t other) { return (face + other) * (face == other ? 2 : 1); }

}  // namespace fairdice
