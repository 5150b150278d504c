#pragma once

// Slips in noting the rolls down: the derivation is right, and the list is only a part of what it gives.

#include "comparison.hpp"

namespace fairdice {

// A list whose numbers say that it starts later than the receipt does, if it fits from there.
std::optional<Comparison> as_numbered(const Shown& shown, const Reading& reading);
// Replaces a comparison that has faults, if a slip explains them all. Without `search`, only a missing nonce can.
void find_list_slip(Comparison& comparison, const Receipt& receipt, const Reading& reading, bool search);
Rolls high_first(Rolls rolls);
Finding mixed_order(const Rolls& rolls);

}  // namespace fairdice
