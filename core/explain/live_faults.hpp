#pragma once

// What is wrong with a live game, in the same findings for a receipt and for a witness.

#include "../kernel/account.hpp"
#include "../report/finding.hpp"

namespace fairdice {

// A link that is not given, without which the turns cannot be worked out.
std::optional<Finding> missing_link(const Account& game);
// A link that does not lead to its root, or else each roll that is not the one that the links give.
std::vector<Finding> live_faults(const Account& game, const Replay& replayed);
// What the rolls alone do not say: that no player takes part, that the game goes on, or that it ended on an open ask.
void report_standing(const Account& game, bool confirmed, Findings& findings);

}  // namespace fairdice
