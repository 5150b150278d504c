#pragma once

#include "../read/accounts.hpp"

namespace fairdice {

// Names each term and seat on which the receipt, read as `derivation`, and the player's pin cannot both be true.
void report_conflicts(const Reading& reading, const Accounts& accounts, const Derivation& derivation, bool rolls_fit,
                      Findings& findings);

}  // namespace fairdice
