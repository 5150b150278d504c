#pragma once

#include "../dice/formula.hpp"
#include "seed_index.hpp"

namespace fairdice {

// The formula that fits most of a sample of the bets that name none, if `stated` does not and chance cannot explain it.
const Formula* guess_formula(const BetTable& table, const SeedIndex& seeds, const Formula& stated);

}  // namespace fairdice
