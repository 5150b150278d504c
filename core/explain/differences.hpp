#pragma once

#include <functional>

#include "guesses.hpp"

namespace fairdice {

using Locator = std::function<std::optional<Origin>(std::size_t shown_position)>;

// Turns the faults of an alignment into one finding for each thing that happened, and lists the first rolls concerned.
std::vector<Mismatch> describe_differences(const Shown& shown, Fit& fit, const Locator& locate, Findings& findings);

}  // namespace fairdice
