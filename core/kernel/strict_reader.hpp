#pragma once

// Reads the one written form of a game under our own formula: its link, as we write it. It mends nothing.

#include "judge.hpp"

namespace fairdice {

// `fragment` is what follows the "#". None for anything else, however clear its meaning. A signature is not checked.
std::optional<Account> read_strictly(std::string_view fragment);

}  // namespace fairdice
