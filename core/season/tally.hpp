#pragma once

// Two players' rolls, counted and set against fair dice.

#include "stats.hpp"

namespace fairdice {

struct Played {
  MatchGame game;
  // The file that it came in, and its number there.
  std::string_view file;
  std::size_t number = 0;
  // Without that, only its dice are counted.
  bool can_be_replayed = false;
};

// Adds two players to `stats`: the one of this name, who must be in every game, and whoever was opposite.
void count_games(std::span<const Played* const> games, const std::string& player, Stats& stats);

}  // namespace fairdice
