#pragma once

// A receipt's formula and settings, for code that rolls dice itself.

#include "../formulas/scheme.hpp"
#include "game.hpp"

namespace fairdice {

// Some receipts name their formula in words under the same key. Those are no description.
bool is_description(std::string_view formula);

// With its seeds as they stand.
Expected<Derivation> read_settings(const Receipt& receipt);
// The same, with a server seed that the formula can use.
Expected<Derivation> read_derivation(const Receipt& receipt);
// Refuses a salt that is missing, and a field that is not the hex or the number that the formula takes.
Expected<void> check_fields(const Derivation& derivation);

// The commitment under the formula, form and salt of `rule`.
Expected<std::string> commit(std::string_view server_seed, const Derivation& rule);
// Whether some spelling of `seed` has this commitment.
bool opens(std::string_view commitment, std::string_view seed, const Derivation& rule);

}  // namespace fairdice
