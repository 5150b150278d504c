#pragma once

// The `fairdice` derivation: once as the protocol reads, and once four rolls at a time.

#include "../text/bytes.hpp"

namespace fairdice {

// [byte-rule]
// 256 is no multiple of 6, so bytes 252 to 255 would favour the faces 1 to 4.
constexpr bool gives_a_die(unsigned byte, unsigned sides) { return byte < 256 - (256 % sides); }
// [/byte-rule]

// Fills `dice` with roll `i`, each die as its face minus 1.
void derive_roll(const std::string& server_seed, const std::string& client_seed, std::uint64_t i, unsigned sides,
                 std::span<std::uint8_t> dice);

// Fills `out` with the rolls from `first` on, `dice` bytes each.
void derive_rolls(const std::string& server_seed, const std::string& client_seed, std::uint64_t first, std::size_t dice,
                  unsigned sides, std::span<std::uint8_t> out);

}  // namespace fairdice
