#pragma once

#include <optional>

#include "../slips/chance.hpp"

namespace fairdice {

// At most this share of fair samples are called unusual.
inline constexpr double false_alarms = 0.01;

// A count, set against fair dice.
struct Measure {
  std::size_t observed = 0;
  double expected = 0;
  Side side = Side::at_least;
  // How often fair dice go at least this far to that side. Absent where it is too slow to work out exactly.
  std::optional<double> chance;
  std::size_t tries = 0;
};

inline Measure against(std::size_t observed, double expected, std::size_t tries) {
  return {observed, expected, static_cast<double>(observed) >= expected ? Side::at_least : Side::at_most, {}, tries};
}

// `observed` of `tries`, each with this chance.
inline Measure with_chance(double chance, std::size_t observed, std::size_t tries) {
  Measure measure = against(observed, static_cast<double>(tries) * chance, tries);
  measure.chance = binomial_tail(tries, chance, observed, measure.side);
  return measure;
}

}  // namespace fairdice
