#pragma once

// The search for a reading of a receipt under which its rolls fit.

#include "alignment.hpp"
#include "commitment.hpp"

namespace fairdice {

// Puts text into the Unicode normal form "NFC", "NFD" or "NFKC". The platform has the tables; the core does not.
using Normalizer = std::string (*)(std::string_view text, const char* form);

// No search tries more readings than this, or more other formulas.
inline constexpr std::size_t most_readings = 1600;
inline constexpr std::size_t most_other_formulas = 8;

// The fewest rolls at which the chance that any of `readings` wrong readings fits them all is at most 1 in 1,000.
std::size_t rolls_to_rule_out_chance(Shape shape, bool unordered, std::size_t readings);

struct Reading {
  Derivation derivation;
  // How it departs from what the receipt states.
  bool other_formula = false;
  bool other_start = false;
  bool other_client_seed = false;
  std::uint64_t ties = 0;

  [[nodiscard]] bool stated() const { return !other_formula && !other_start && !other_client_seed && ties == 0; }
};

// The likeliest reading first, then those that differ from it only in what was wrapped around a seed.
std::vector<Reading> stated_readings(const Receipt& receipt, const Settings& settings, const Opening& opening);
// Every combination of the usual slips, the simplest first.
std::vector<Reading> slip_readings(const std::vector<Reading>& stated, Normalizer normalize);

struct Fit {
  Reading reading;
  Alignment alignment;
  // Among the first rolls; 0 unless most of them agree.
  std::size_t agreeing = 0;

  [[nodiscard]] bool whole() const { return alignment.faults == 0; }
};

// The reading that fits the first rolls, or nearly so and in at least `least` of them, compared in full.
std::optional<Fit> best_fit(const Shown& shown, std::span<const Reading> readings, std::size_t least);
bool beyond_chance(const Fit& fit, const Shown& shown);

}  // namespace fairdice
