#pragma once

#include "../formulas/roller.hpp"
#include "../kernel/account.hpp"

namespace fairdice {

// One list of rolls, and the inputs that are said to give it.
struct Claim {
  Derivation derivation;
  Shown shown;
};

}  // namespace fairdice
