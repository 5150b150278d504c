#pragma once

// Where the audit's own footing is in doubt, a broken rule is reported as that doubt, and accuses nobody.

#include "roll_audit.hpp"

namespace fairdice {

enum class Excuse : std::uint8_t {
  none,
  // The contract may count other blocks, with other hashes, than its node does.
  parent_blocks,
  // Nobody has checked the profile that was drafted for the contract.
  drafted_profile
};

// A finding if the dice that do not recompute are better explained by the wrong rules than by cheating.
// Its fix holds the rules that fit, where some do.
std::optional<Finding> suspect_profile(std::span<const AuditedRoll> rolls, const Ledger& ledger);
// `rolls` and `findings` come from an audit with no excuse.
Excuse excuse_for(const Evidence& evidence, std::span<const AuditedRoll> rolls, std::span<const Finding> findings,
                  bool drafted);
Finding excused(const Finding& finding, Excuse excuse);

}  // namespace fairdice
