#include "distribution.hpp"

#include <cmath>

namespace fairdice {

Distribution operator+(const Distribution& one, const Distribution& other) {
  std::vector<double> sums(one.chances.size() + other.chances.size() - 1);
  for (std::size_t i = 0; i < one.chances.size(); ++i) {
    const double chance = one.chances[i];
    for (std::size_t k = 0; k < other.chances.size(); ++k) sums[i + k] += chance * other.chances[k];
  }
  while (sums.back() < smallest_kept) sums.pop_back();
  const auto first = std::ranges::find_if(sums, [](double chance) { return chance >= smallest_kept; });
  return {one.least + other.least + (first - sums.begin()), {first, sums.end()}};
}

std::size_t quantile(const Distribution& count, double share) {
  std::size_t i = 0;
  for (; i + 1 < count.chances.size() && share > count.chances[i]; ++i) share -= count.chances[i];
  return count.least + i;
}

double pips_tail(std::size_t n, std::size_t pips, Side side) {
  Distribution doubled{0, std::vector<double>(pips_of(6, 6) + 1)};
  for (std::size_t i = 0; i < 36; ++i) doubled.chances[pips_of((i / 6) + 1, (i % 6) + 1)] += 1.0 / 36;
  Distribution sum;
  for (; n > 0; n /= 2) {
    if (n % 2 == 1) sum = sum + doubled;
    if (n > 1) doubled = doubled + doubled;
  }
  return sum.tail(pips, side);
}

// Chernoff's bound holds at any tilt. This one is close to the best.
double pips_tail_bound(std::size_t n, std::size_t pips) {
  constexpr double variance = 665.0 / 36;
  const double mean = static_cast<double>(pips) / static_cast<double>(n);
  const double tilt = std::clamp((mean - pips_per_roll) / variance, -0.1, 0.05);
  double moment = 0;
  for (std::size_t i = 0; i < 36; ++i)
    moment += std::exp(tilt * (static_cast<double>(pips_of((i / 6) + 1, (i % 6) + 1)) - mean)) / 36;
  return std::min(std::pow(moment, n), 1.0);
}

// Both tails are sums of the same terms, in steps of two degrees: the upper of those below `degrees`, and the lower of
// the rest.
double chi_square_tail(double value, std::size_t degrees, Side side) {
  if (value <= 0) return side == Side::at_least ? 1 : 0;
  const auto term = [half = value / 2](std::size_t at) {
    const double order = static_cast<double>(at) / 2;
    return std::exp((order * std::log(half)) - half - std::lgamma(order + 1));  // NOLINT(concurrency-mt-unsafe)
  };
  double upper = degrees % 2 == 1 ? std::erfc(std::sqrt(value / 2)) : 0;
  for (std::size_t at = degrees % 2; at < degrees; at += 2) upper += term(at);
  if (side == Side::at_least || upper < 0.5) return side == Side::at_least ? std::min(upper, 1.0) : 1 - upper;
  double lower = 0;
  for (std::size_t at = degrees; term(at) > lower * 1e-17; at += 2) lower += term(at);
  return lower;
}

}  // namespace fairdice
