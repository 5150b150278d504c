#pragma once

#include "stats.hpp"

namespace fairdice {

// Corrects for the number of measures, so that fair dice are called unusual in at most 1 season of 100.
Answer answer_for(const Stats& stats);

}  // namespace fairdice
