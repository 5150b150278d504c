#pragma once

// What a game server needs: Dealer to roll, write_link to hand over the receipt, and verify to check one.

#include "dealer/dealer.hpp"   // IWYU pragma: export
#include "receipt/link.hpp"    // IWYU pragma: export
#include "receipt/verify.hpp"  // IWYU pragma: export
