#pragma once

// Every formula, in the form that the judge takes.

#include "roller.hpp"

namespace fairdice {

std::shared_ptr<const Scheme> scheme_of(std::shared_ptr<const Formula> formula);
// One for each of `formulas()`, in their order.
std::span<const std::shared_ptr<const Scheme>> built_in_schemes();

Derivation derivation_of(const Terms& terms);
// With every setting stated.
Terms terms_of(const Derivation& derivation);

}  // namespace fairdice
