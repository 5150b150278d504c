#pragma once

#include "../text/bytes.hpp"

namespace fairdice {

// The original Keccak-256, as Ethereum uses it. SHA3-256 pads differently and gives other digests.
Bytes32 keccak256(Bytes message);

}  // namespace fairdice
