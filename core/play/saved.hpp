#pragma once

// A saved state is its parts, joined by colons, and a checksum.

#include <vector>

#include "../text/bytes.hpp"

namespace fairdice {

std::string with_checksum(const std::vector<std::string>& parts);
// Empty if the text is damaged.
std::vector<std::string_view> saved_parts(std::string_view saved);

}  // namespace fairdice
