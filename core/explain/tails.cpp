#include "tails.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include "../season/distribution.hpp"

namespace fairdice {

// Each term follows from its neighbour, starting at the mode, so that nothing overflows.
double binomial_tail(std::size_t n, double p, std::size_t k, Side side) {
  constexpr double negligible = 1e-300;
  const double odds = p / (1 - p);
  const std::size_t mode = std::min(n, static_cast<std::size_t>(static_cast<double>(n + 1) * p));
  double total = 0;
  double tail = 0;
  const auto add = [&](std::size_t i, double term) {
    total += term;
    if (side == Side::at_least ? i >= k : i <= k) tail += term;
  };
  double term = 1;
  for (std::size_t i = mode; i <= n && term > negligible; ++i) {
    add(i, term);
    term *= odds * static_cast<double>(n - i) / static_cast<double>(i + 1);
  }
  term = 1;
  for (std::size_t i = mode; i > 0 && term > negligible; --i) {
    term *= static_cast<double>(i) / (odds * static_cast<double>(n - i + 1));
    add(i - 1, term);
  }
  return tail / total;
}

// The first such run ends at roll i if it follows a plain roll, before which there was none.
double run_tail(std::size_t n, std::size_t k) {
  if (k == 0 || k > n) return k == 0 ? 1 : 0;
  double run = 1;
  for (std::size_t i = 0; i < k && run > 0; ++i) run /= 6;
  if (run == 0) return 0;
  std::vector<double> by_roll(k + 1);
  double chance = by_roll[k] = run;
  for (std::size_t i = k + 1; i <= n; ++i) {
    double& earlier = by_roll[i % (k + 1)];
    chance += (1 - earlier) * run * 5 / 6;
    earlier = chance;
  }
  return chance;
}

double pips_tail(std::size_t n, std::size_t pips, Side side) { return Distribution::of_pips(n).tail(pips, side); }

// Chernoff's bound holds at any tilt. This one is close to the best.
double pips_tail_bound(std::size_t n, std::size_t pips) {
  constexpr double variance = 677.0 / 36;
  const double mean = static_cast<double>(pips) / static_cast<double>(n);
  const double tilt = std::clamp((mean - pips_per_roll) / variance, -0.1, 0.05);
  double moment = 0;
  for (std::size_t i = 0; i < 36; ++i)
    moment += std::exp(tilt * (static_cast<double>(pips_of((i / 6) + 1, (i % 6) + 1)) - mean)) / 36;
  return std::min(std::pow(moment, n), 1.0);
}

}  // namespace fairdice
