#pragma once

#include "match.hpp"
#include "tails.hpp"

namespace fairdice {

struct Measure {
  std::size_t observed = 0;
  double expected = 0;
  Side side = Side::at_least;
  // How often fair dice go at least this far to that side. Absent where it is too slow to work out exactly.
  std::optional<double> chance;
};

struct PlayerStats {
  std::string name;
  std::size_t rolls = 0;
  // An opening roll cannot be a double, so every measure leaves those out.
  std::size_t measured = 0;
  bool too_few = false;
  std::array<std::array<std::size_t, 6>, 6> grid{};
  std::array<Measure, 6> faces;
  Measure doubles;
  Measure pips;
  Measure longest_run;
};

struct Stats {
  // Plain counts over all rolls.
  std::size_t rolls = 0;
  std::size_t doubles = 0;
  std::vector<PlayerStats> players;
};

Expected<Stats> match_stats(const Match& match);
// Takes the list as one game: any ties, the opening roll, then the two players in turn.
Expected<Stats> list_stats(const Rolls& rolls);

}  // namespace fairdice
