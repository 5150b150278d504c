#pragma once

// Slips that are inferred from the rolls: the search for a derivation under which they fit.

#include "alignment.hpp"
#include "chance.hpp"

namespace fairdice {

struct Guess {
  Derivation derivation;
  // How it departs from what the receipt states.
  bool other_formula = false;
  bool other_start = false;
  bool other_client_seed = false;
  std::uint64_t ties = 0;

  [[nodiscard]] std::size_t slips() const {
    return std::ranges::count(std::array{other_formula, other_start, other_client_seed, ties > 0}, true);
  }
};

// Every combination of the usual slips that gives rolls of this shape, the simplest first.
std::vector<Guess> guess_slips(const Reading& reading, Shape shape, Normalizer normalize);

struct Fit {
  Guess guess;
  Alignment alignment;
  // Among the first rolls; 0 unless most of them agree.
  std::size_t agreeing = 0;

  [[nodiscard]] bool whole() const { return alignment.faults == 0; }
};

// The guess that fits the first rolls, or nearly so and in at least `least` of them, compared in full.
std::optional<Fit> best_fit(const Shown& shown, std::span<const Guess> guesses, std::size_t least);
bool beyond_chance(const Fit& fit, const Shown& shown);

}  // namespace fairdice
