#pragma once

#include "seed_index.hpp"

namespace fairdice {

// Some sites commit once, to the end of a hash chain, and use its values as server seeds. Each then gets a commitment
// of its own, and promises the next. False if there is no such chain, and nothing has changed.
bool follow_seed_chains(BetTable& table, const SeedIndex& seeds, bool confirmed, Findings& findings);

}  // namespace fairdice
