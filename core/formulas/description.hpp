#pragma once

// The `fairdice-formula` format, read and written.

#include "../report/finding.hpp"
#include "formula.hpp"

namespace fairdice {

// A refusal names the key. It also refuses dice that do not depend on the committed seed, or might never come.
Expected<Formula> read_description(std::string_view json);
// One text for each formula, whatever its spelling was.
std::string describe(const Formula& formula);
// Text that names no field stands for itself.
Template read_template(std::string_view text);

}  // namespace fairdice
