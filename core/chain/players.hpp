#pragma once

#include "ledger.hpp"

namespace fairdice {

// Follows each player's client seed and nonce, and returns a finding for every commit that departs from them.
std::vector<std::pair<const Event*, Finding>> check_players(const Ledger& ledger);

}  // namespace fairdice
