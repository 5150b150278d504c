#pragma once

// A backgammon position, and what the rules allow in it.

#include "match.hpp"

namespace fairdice {

// Each side counts points from its own home: 1 to 24, the bar is 25, and 0 is off.
class Board {
 public:
  using Checkers = std::array<std::uint8_t, bar_point + 1>;

  Board() = default;
  Board(const Checkers& first, const Checkers& second) : sides_{first, second} {}

  // False, with the board unchanged, if the dice or the closed points do not allow it.
  bool play(const MatchTurn& turn);

  [[nodiscard]] const Checkers& checkers(std::size_t side) const { return sides_[side]; }
  [[nodiscard]] unsigned pips(std::size_t side) const;
  // How many of the six entry points are closed to this side.
  [[nodiscard]] unsigned closed_points(std::size_t side) const;
  [[nodiscard]] bool is_open(std::size_t side, unsigned point) const { return sides_[1 - side][bar_point - point] < 2; }
  // Bit 6a + b is set if faces a + 1 and b + 1 have a legal play that hits.
  [[nodiscard]] std::uint64_t hitting_throws(std::size_t side) const;

 private:
  static constexpr Checkers start{0, 0, 0, 0, 0, 0, 5, 0, 3, 0, 0, 0, 0, 5, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0};

  std::array<Checkers, 2> sides_{start, start};
};

// The first turn that cannot have been played, from the usual start. Null if there is none.
const MatchTurn* first_unplayable(const MatchGame& game);

}  // namespace fairdice
