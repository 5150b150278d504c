#pragma once

// What a player's pins say about a table.

#include "../read/reading.hpp"
#include "../read/seats.hpp"

namespace fairdice {

struct PinnedTable {
  Vouched vouched;
  // The player's own, or 0 if no pin tells.
  std::size_t own_seat = 0;
  std::optional<std::size_t> pin_number;
};

// Compares the table with its own pin, and with any pin that had the same seeds under another commitment.
Expected<PinnedTable> hold_to_pins(const Reading& reading, std::span<const Seat> seats, const VerifyOptions& options,
                                   Findings& findings);

}  // namespace fairdice
