#pragma once

#include "report.hpp"

namespace fairdice {

struct Alignment {
  std::vector<Mark> marks;
  std::size_t faults = 0;
  // For each opening tie that was skipped, the position of the shown roll after it.
  std::vector<std::size_t> ties;
  // Some roll was accepted with its dice in another order.
  bool order_ignored = false;
  // Some roll was passed over, as the formula gives none there.
  bool underived = false;
  // The row from which the two lists have nothing to do with each other.
  std::optional<std::size_t> lost_at;
};

// Pairs shown rolls with derived ones, finding the place again after a skipped or repeated roll. Linear time.
Alignment align(const Shown& shown, const Derivation& derivation);
// Plain comparison, with no search: how many of the first `count` shown rolls agree.
std::size_t count_agreeing(const Shown& shown, const Derivation& derivation, std::size_t count);

}  // namespace fairdice
