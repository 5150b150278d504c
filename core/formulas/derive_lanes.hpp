#pragma once

#include "../kernel/derive.hpp"

namespace fairdice {

// The kernel's derivation, several rolls at a time. Fills `out` with the rolls from `first` on, `dice` bytes each.
void derive_rolls(const std::string& server_seed, const std::string& client_seed, std::uint64_t first, std::size_t dice,
                  unsigned sides, std::span<std::uint8_t> out);

}  // namespace fairdice
