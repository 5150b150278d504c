#pragma once

// How the messages of one game add up, and where they cannot all be true.

#include "../kernel/account.hpp"
#include "../report/finding.hpp"

namespace fairdice {

// All that either says. Where both speak, the earlier stands.
Account merged(Account earlier, const Account& later);
// The first thing that two messages of one game tell differently. Names are only labels.
std::optional<Finding> changed_story(Account earlier, Account later);
// The first seed, seal or roll in a game that does not follow, as far as its seeds are known.
std::optional<Finding> first_fault(const Account& game);

}  // namespace fairdice
