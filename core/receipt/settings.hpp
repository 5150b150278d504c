#pragma once

#include "../dice/roller.hpp"
#include "../report/finding.hpp"
#include "receipt.hpp"

namespace fairdice {

struct Settings {
  const Formula* formula = &default_formula();
  Index first;
  Form commit_over = Form::text;
  Shape shape;
};

Settings default_settings(const Formula& formula);
// Also holds every field to its limit.
Expected<Settings> read_settings(const Receipt& receipt);
Expected<Index> read_index(const Formula& formula, std::string_view text);
// A receipt that states every setting, defaults too, and nothing else.
Receipt spell_out(const Settings& settings);

// The receipt's seeds exactly as they stand, under its settings.
Expected<Derivation> read_derivation(const Receipt& receipt);
std::size_t most_rolls(Shape shape);
// Refuses `count` rolls from `first` if they pass a limit.
Expected<void> check_extent(Index first, std::uint64_t count, Shape shape);

}  // namespace fairdice
