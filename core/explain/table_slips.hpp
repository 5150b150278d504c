#pragma once

// Slips that a hash proves: the commitment for the server seed, and each seal for its seat's seed.

#include "../read/seats.hpp"
#include "../read/settings.hpp"

namespace fairdice {

// Mends the receipt and the seats, and says what it did. Each finding carries the whole fix.
std::vector<Finding> mend_table(Receipt& receipt, std::vector<Seat>& seats, bool thorough);

}  // namespace fairdice
