#pragma once

// Which of a player's pins bear on a game. The operator writes the values that they are found by, so a near miss
// counts.

#include "options.hpp"

namespace fairdice {

struct Meeting {
  // Places among the pins: the one with this commitment, and one that seems to be this game's but has another.
  std::optional<std::size_t> own;
  std::optional<std::size_t> rival;
};

// Says what a rival means, and if none is met, whether a pin is still open.
Meeting meet_pins(const VerifyOptions& options, const Receipt& receipt, std::span<const Seat> seats,
                  const std::string& commitment, Findings& findings);

}  // namespace fairdice
