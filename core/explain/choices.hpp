#pragma once

// Says what the accounts make of a game's terms: what is named, pinned, confirmed or still open.

#include "../read/accounts.hpp"

namespace fairdice {

// `claim` may be a guess at what `reading` meant. `ties` are those skipped in it, and `rolls_fit` if all its rolls do.
void report_choices(const Reading& reading, const Claim& claim, std::span<const std::size_t> ties, bool rolls_fit,
                    bool confirmed, Findings& findings);
// Notes each seed that was used without what was wrapped around it.
void report_cleaning(const Receipt& receipt, const Derivation& derivation, Findings& findings);
// Those of its settings that are not the defaults, which a pass must name.
std::vector<Finding> settings_to_name(const Derivation& derivation);
void report_bias(const Derivation& derivation, Findings& findings);
// Names each term and seat on which the receipt, read as `derivation`, and the player's pin cannot both be true.
void report_conflicts(const Reading& reading, const Accounts& accounts, const Derivation& derivation, bool rolls_fit,
                      Findings& findings);

}  // namespace fairdice
