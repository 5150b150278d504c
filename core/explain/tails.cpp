#include "tails.hpp"

#include <algorithm>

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

}  // namespace fairdice
