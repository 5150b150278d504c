#pragma once

#include "report.hpp"

namespace fairdice {

// Says why a game has no proof, and offers the receipt that would have one. It cannot give a pass.
Report explain(Given given, const VerifyOptions& options);
// What is missing or wrong in the commitment and its seed.
void report_commitment(const Reading& reading, Findings& findings);

}  // namespace fairdice
