#pragma once

#include "../read/reading.hpp"
#include "report.hpp"

namespace fairdice {

// Says why a game has no proof, and offers the receipt that would have one. It cannot give a pass.
Report explain(Given given, const VerifyOptions& options);

}  // namespace fairdice
