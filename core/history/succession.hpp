#pragma once

// How one server seed of a history leads to the next.

#include "seed_index.hpp"

namespace fairdice {

// Some sites commit once, to the end of a hash chain, and use its links as server seeds. Each link is then the
// commitment of the next, and is written in as that. False if there is no such chain, and nothing has changed.
bool follow_seed_chains(BetTable& table, const SeedIndex& seeds, bool confirmed, Findings& findings);
// Where bets name the next commitment, that is the one that must follow.
void check_promises(const BetTable& table, bool confirmed, Findings& findings);

}  // namespace fairdice
