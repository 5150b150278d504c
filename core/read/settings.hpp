#pragma once

// A receipt's formula and settings, for code that rolls dice itself.

#include "../formulas/scheme.hpp"
#include "game.hpp"

namespace fairdice {

// Some receipts name their formula in words under the same key. Those are no description.
bool is_description(std::string_view formula);

// Of any game but a live one: every setting, and the seeds as they stand, without the commitment.
Expected<Terms> read_settings(const Receipt& receipt);
// The same, with a server seed that the formula can use.
Expected<Terms> read_usable_terms(const Receipt& receipt);
// Refuses a salt that is missing, and a field that is not the hex or the number that the formula takes.
Expected<void> check_fields(const Terms& terms);

// The commitment of the receipt's server seed.
Expected<std::string> commit(const Receipt& receipt);
// Whether some spelling of `seed` has this commitment, under the formula, form and salt of `rule`.
bool opens(std::string_view commitment, std::string_view seed, const Terms& rule);

}  // namespace fairdice
