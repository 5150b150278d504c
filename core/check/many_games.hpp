#pragma once

// One verdict for many games, each of which was checked by itself.

#include "../report/finding.hpp"

namespace fairdice {

struct CheckedGame {
  // Its link or receipt. Empty if it could not be read.
  std::string text;
  // These are from its own report.
  std::string stated_hash;
  Verdict verdict = Verdict::invalid;
  bool accuses = false;
  bool is_firm = false;
};

struct GameAmongMany {
  // Its place among those that were given.
  std::size_t index = 0;
  Verdict verdict = Verdict::invalid;
  // The place of a different game with its commitment or server seed. Whichever came second, its seed was known.
  std::optional<std::size_t> shares_seed_with;
};

struct ManyGames {
  Verdict verdict = Verdict::invalid;
  bool accuses = false;
  bool is_firm = false;
  // A game that was given twice is here once.
  std::vector<GameAmongMany> games;
};

ManyGames join_games(const std::vector<CheckedGame>& checked);

}  // namespace fairdice
