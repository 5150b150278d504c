#pragma once

#include "roll_audit.hpp"

namespace fairdice {

// A finding if the dice that do not recompute are better explained by the wrong rules than by cheating.
// Its fix holds the rules that fit, where some do.
std::optional<Finding> suspect_profile(std::span<const AuditedRoll> rolls, const Ledger& ledger);

// Whether more rolls recompute than wrong inputs would explain.
bool reproduce_beyond_chance(std::span<const AuditedRoll> rolls);

}  // namespace fairdice
