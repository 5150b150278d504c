#include "chance.hpp"

namespace fairdice {

double chance_of_agreeing(Shape shape, bool unordered) {
  if (shape.decimal) return 1 / static_cast<double>(shape.outcomes);
  // Whatever the other dice show, one face at most makes the total.
  if (shape.summed) return 1.0 / shape.sides;
  // Unordered, a roll is matched by at most dice! outcomes, and never more often than half the time.
  double chance = 1;
  for (std::size_t die = 1; die <= shape.dice; ++die)
    chance *= (unordered ? static_cast<double>(die) : 1.0) / shape.sides;
  return std::min(chance, 0.5);
}

std::size_t rolls_to_rule_out_chance(Shape shape, bool unordered, std::size_t guesses) {
  const double chance = chance_of_agreeing(shape, unordered);
  std::size_t rolls = 1;
  auto any_fits = static_cast<double>(guesses);
  while ((any_fits *= chance) > lucky) ++rolls;
  return rolls;
}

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
