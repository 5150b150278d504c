#pragma once

#include "../explain/report.hpp"
#include "../read/reading.hpp"

namespace fairdice {

// A receipt with `seats`. Each seat's rolls of each shape are one claim to the proof, and a pass takes them all.
Report check_table(Receipt receipt, const VerifyOptions& options);

}  // namespace fairdice
