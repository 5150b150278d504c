#pragma once

#include "keys.hpp"

namespace fairdice {

// What a link, a JSON receipt or a dispute file holds.
Expected<Carried> read_carried(std::string_view text);

}  // namespace fairdice
