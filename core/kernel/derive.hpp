#pragma once

// The `fairdice` derivation, as the protocol reads.

#include "rolls.hpp"

namespace fairdice {

// 256 is no multiple of 6, so bytes 252 to 255 would favour the faces 1 to 4.
constexpr bool gives_a_die(unsigned byte, unsigned sides) { return byte < 256 - (256 % sides); }

// Fills `dice` with roll `i`, each die as its face minus 1.
void derive_roll(const std::string& server_seed, const std::string& client_seed, std::uint64_t i, unsigned sides,
                 std::span<std::uint8_t> dice);
// `count` rolls, from index `first` on.
Rolls derive_plainly(const std::string& server_seed, const std::string& client_seed, Shape shape, std::uint64_t first,
                     std::size_t count);

}  // namespace fairdice
