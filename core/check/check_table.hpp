#pragma once

#include "../explain/report.hpp"
#include "../read/reading.hpp"

namespace fairdice {

// A receipt with `seats`. Each seat's rolls of each shape are one list, and a pass takes a proof of them all.
Report check_table(Given given, const VerifyOptions& options);

}  // namespace fairdice
