#pragma once

// How to read the bets of a history that name no formula of their own.

#include "../read/settings.hpp"

namespace fairdice {

struct HistoryFormula {
  // Only `scheme` and `formula` are set.
  Receipt stated;
  // Results are written without their point, 1016 for 10.16.
  bool whole_numbers = false;
};

// The formula under which most of the sampled bets fit, with a finding if that is not the stated one. `all_whole` says
// that no result in the whole file has a point.
Expected<HistoryFormula> guess_formula(std::span<const Receipt> sample, const Receipt& stated, bool all_whole,
                                       Findings& findings);

}  // namespace fairdice
