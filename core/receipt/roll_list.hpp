#pragma once

#include "../dice/rolls.hpp"
#include "../report/finding.hpp"

namespace fairdice {

// Reads rolls as people write them: 451564, "4-5, 1-5", numbered lines, dice glyphs. A refusal names the position.
Expected<Rolls> read_rolls(std::string_view text, Shape shape);

}  // namespace fairdice
