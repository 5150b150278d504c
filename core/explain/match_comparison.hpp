#pragma once

#include "comparison.hpp"

namespace fairdice {

// Even without the seeds, the receipt's own list and the match file can contradict each other.
void compare_unseeded(const Match& match, const Rolls& listed, Findings& findings);

// Compares the whole match, or the one game that the receipt is for. `game` counts from 1; 0 leaves it open.
// `listed` is the receipt's own list of rolls, which must tell the same story.
Comparison compare_match(const Match& match, std::size_t game, const Rolls& listed, Guesses& guesses,
                         Findings& findings);

}  // namespace fairdice
