#pragma once

#include "../explain/report.hpp"

namespace fairdice {

// Reads to a claim and proves it, or else explains why not. Any match file is UTF-8.
Report check_game(Receipt receipt, const VerifyOptions& options);
// The same for C++ programs, whose match file is its bytes as they were saved.
Report verify(Receipt receipt, const VerifyOptions& options = {});

}  // namespace fairdice
