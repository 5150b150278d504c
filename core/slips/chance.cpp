#include "chance.hpp"

#include <numeric>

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

// Each term follows from its neighbour, outwards from the mode, so that nothing overflows.
Distribution binomial(std::size_t tries, double chance, double negligible) {
  const double odds = chance / (1 - chance);
  std::size_t least = std::min(tries, static_cast<std::size_t>(static_cast<double>(tries + 1) * chance));
  std::vector<double> terms{1};
  for (; least > 0 && terms.back() > negligible; --least)
    terms.push_back(terms.back() * static_cast<double>(least) / (odds * static_cast<double>(tries - least + 1)));
  std::ranges::reverse(terms);
  for (std::size_t k = least + terms.size() - 1; k < tries && terms.back() > negligible; ++k)
    terms.push_back(terms.back() * odds * static_cast<double>(tries - k) / static_cast<double>(k + 1));
  const double total = std::accumulate(terms.begin(), terms.end(), 0.0);
  for (double& term : terms) term /= total;
  return {least, std::move(terms)};
}

double Distribution::tail(std::size_t value, Side side) const {
  double sum = 0;
  for (std::size_t i = 0; i < chances.size(); ++i) {
    if (side == Side::at_least ? least + i >= value : least + i <= value) sum += chances[i];
  }
  return std::min(sum, 1.0);
}

}  // namespace fairdice
