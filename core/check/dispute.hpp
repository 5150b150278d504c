#pragma once

#include "../explain/report.hpp"
#include "../read/reading.hpp"

namespace fairdice {

// A receipt with the pin of whoever sent it. It gives the sender's result, and says what is only their word.
Report check_dispute(const Receipt& receipt, const VerifyOptions& options);

}  // namespace fairdice
