#pragma once

// What a game server needs: Dealer to roll, write_link to hand over the receipt, and verify to check one.

#include "check/verify.hpp"   // IWYU pragma: export
#include "dealer/dealer.hpp"  // IWYU pragma: export
#include "read/link.hpp"      // IWYU pragma: export
