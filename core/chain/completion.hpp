#pragma once

// Some contracts log less than ours. What they leave out is worked out from the rest, and then audited like any value.

#include "evidence.hpp"

namespace fairdice {

// Refuses an event that leaves out a field, unless the rules say that the contract lacks it.
Expected<void> complete_events(Evidence& evidence, const Rules& rules);

}  // namespace fairdice
