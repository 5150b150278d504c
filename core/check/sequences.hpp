#pragma once

// A table's rolls, as one sequence for each seat and shape.

#include "../explain/report.hpp"
#include "../read/reading.hpp"

namespace fairdice {

struct Sequence {
  Claim claim;
  // Where each roll stands, if they come from a match file.
  std::vector<Origin> origins;
};

// `table` has the server seed.
std::vector<Sequence> listed_sequences(const Derivation& table, std::span<const Seat> seats);
// The whole match, or the game that the receipt is for. Players are matched to seats by name.
std::vector<Sequence> played_sequences(const Derivation& table, std::span<const Seat> seats, const Match& match,
                                       std::size_t game, Findings& findings);

}  // namespace fairdice
