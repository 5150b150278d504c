#pragma once

#include "../explain/report.hpp"
#include "../read/reading.hpp"

namespace fairdice {

// Checks a game or a table, with whatever signatures it and the player's pins have.
Report check_signed(Receipt receipt, const VerifyOptions& options);
// Adds findings to a report. They can take its pass away, and never give it one.
void add_findings(Report& report, const Findings& more);

}  // namespace fairdice
