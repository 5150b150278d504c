#include "distribution.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace fairdice {
namespace {

constexpr double smallest_kept = 1e-40;

}  // namespace

Distribution::Distribution(std::size_t least, std::vector<double> chances)
    : least_(least), chances_(std::move(chances)) {
  while (chances_.back() < smallest_kept) chances_.pop_back();
  const auto first = std::ranges::find_if(chances_, [](double chance) { return chance >= smallest_kept; });
  least_ += first - chances_.begin();
  chances_.erase(chances_.begin(), first);
}

// Each term follows from its neighbour, outwards from the mode.
Distribution Distribution::binomial(std::size_t tries, double chance) {
  const double odds = chance / (1 - chance);
  std::size_t least = std::min(tries, static_cast<std::size_t>(static_cast<double>(tries + 1) * chance));
  std::vector<double> terms{1};
  for (; least > 0 && terms.back() > smallest_kept; --least)
    terms.push_back(terms.back() * static_cast<double>(least) / (odds * static_cast<double>(tries - least + 1)));
  std::ranges::reverse(terms);
  for (std::size_t k = least + terms.size() - 1; k < tries && terms.back() > smallest_kept; ++k)
    terms.push_back(terms.back() * odds * static_cast<double>(tries - k) / static_cast<double>(k + 1));
  const double total = std::accumulate(terms.begin(), terms.end(), 0.0);
  for (double& term : terms) term /= total;
  return {least, std::move(terms)};
}

Distribution Distribution::of_pips(std::size_t rolls) {
  std::vector<double> one_roll(pips_of(6, 6) + 1);
  for (std::size_t i = 0; i < 36; ++i) one_roll[pips_of((i / 6) + 1, (i % 6) + 1)] += 1.0 / 36;
  Distribution sum;
  for (Distribution doubled(0, one_roll); rolls > 0; rolls /= 2) {
    if (rolls % 2 == 1) sum = sum + doubled;
    if (rolls > 1) doubled = doubled + doubled;
  }
  return sum;
}

Distribution Distribution::operator+(const Distribution& other) const {
  std::vector<double> sums(chances_.size() + other.chances_.size() - 1);
  for (std::size_t i = 0; i < chances_.size(); ++i) {
    const double chance = chances_[i];
    for (std::size_t k = 0; k < other.chances_.size(); ++k) sums[i + k] += chance * other.chances_[k];
  }
  return {least_ + other.least_, std::move(sums)};
}

double Distribution::tail(std::size_t value, Side side) const {
  double sum = 0;
  for (std::size_t i = 0; i < chances_.size(); ++i) {
    if (side == Side::at_least ? least_ + i >= value : least_ + i <= value) sum += chances_[i];
  }
  return std::min(sum, 1.0);
}

std::size_t Distribution::quantile(double share) const {
  std::size_t i = 0;
  for (; i + 1 < chances_.size() && share > chances_[i]; ++i) share -= chances_[i];
  return least_ + i;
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
