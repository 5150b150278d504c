#pragma once

// Decides what the values that no field took could mean. No reader decides that for itself.

#include <span>

#include "../kernel/link.hpp"
#include "../kernel/receipt.hpp"
#include "../report/finding.hpp"

namespace fairdice {

// A value that could be a roll, a result or a second value for a field is a gap, until the player gives their word that
// it is none. `line` is that of a history's row.
void report_unused(std::span<const Entry> unused, const Receipt& receipt, bool confirmed, Findings& findings,
                   std::uint32_t line = 0);

}  // namespace fairdice
