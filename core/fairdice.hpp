#pragma once

// What a game server needs: a dealer to roll, statement to sign, write_link to hand over, and verify to check.
// A player's program needs a witness.

#include "check/verify.hpp"      // IWYU pragma: export
#include "play/dealer.hpp"       // IWYU pragma: export
#include "play/live_dealer.hpp"  // IWYU pragma: export
#include "play/witness.hpp"      // IWYU pragma: export
#include "read/game.hpp"         // IWYU pragma: export
#include "read/signature.hpp"    // IWYU pragma: export
