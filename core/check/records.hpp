#pragma once

// What the signatures on a receipt and on the player's pins add to a check.

#include "../explain/report.hpp"
#include "../read/options.hpp"

namespace fairdice {

// Checks a game or a table, with whatever signatures it and the player's pins have, and says whether that accuses.
Report check_signed(Receipt receipt, const VerifyOptions& options);

}  // namespace fairdice
