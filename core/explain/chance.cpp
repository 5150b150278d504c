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

}  // namespace fairdice
