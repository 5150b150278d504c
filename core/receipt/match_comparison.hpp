#pragma once

#include "../match/match.hpp"
#include "comparison.hpp"

namespace fairdice {

// Fills what the receipt leaves out from the headers of a self-contained match file.
void fill_from_headers(Receipt& receipt, const Match& match);
// Where a formula has opening rolls of its own, the file says which rolls the first turn used.
void start_as_recorded(const Match& match, std::vector<Reading>& readings, Findings& findings);

// Even without the seeds, the receipt's own list and the match file can contradict each other.
void compare_unseeded(const Match& match, const Rolls& listed, Findings& findings);

// Compares the whole match, or the one game that the receipt is for. `game` counts from 1; 0 leaves it open.
// `listed` is the receipt's own list of rolls, which must tell the same story.
Comparison compare_match(const Match& match, std::size_t game, const Rolls& listed, Readings& readings,
                         Findings& findings);

}  // namespace fairdice
