#pragma once

// Every formula, in the form that the judge takes.

#include "roller.hpp"

namespace fairdice {

// A built-in formula must be one of `formulas()` itself, and no copy.
std::shared_ptr<const Scheme> scheme_of(const Formula& formula);
// One for each of `formulas()`, in their order.
std::span<const std::shared_ptr<const Scheme>> built_in_schemes();

// The commitment that `server_seed` has under the formula, form and salt of the terms. Bytes have many spellings, each
// with other dice, so only the plain lower-case one has a commitment over them.
std::optional<std::string> commitment_of(std::string_view server_seed, const Terms& terms);

}  // namespace fairdice
