#pragma once

// One player's rolls, counted and set against fair dice.

#include <functional>

#include "stats.hpp"

namespace fairdice {

// What the board meant for a roll. Chances are in throws out of 36, and 0 where there was nothing to try.
struct Situation {
  std::uint8_t entering_throws = 0;
  std::uint8_t hitting_throws = 0;
  bool enters = false;
  bool hits = false;
  bool is_ahead = false;
  bool is_behind = false;
};

// Which game of a season, and which turn of it.
struct TurnPlace {
  std::uint32_t game = 0;
  std::uint32_t turn = 0;
};

// Tries in the order that they came, each with its own chance.
class Tries {
 public:
  void add(std::uint8_t throws, bool succeeded, TurnPlace place = {}) { tries_.push_back({place, throws, succeeded}); }
  [[nodiscard]] Complaint measure() const;
  // Leaves the positions to `locate`, since only the season has the games.
  [[nodiscard]] WorstRun worst_run(bool of_successes, const std::function<Position(TurnPlace)>& locate) const;

 private:
  struct Try {
    TurnPlace place;
    std::uint8_t throws;
    bool succeeded;
  };

  [[nodiscard]] double chance_of_run(std::size_t length, bool of_successes) const;

  std::vector<Try> tries_;
};

class Tally {
 public:
  void add(Bytes roll, bool opening);
  void add_situation(Bytes roll, const Situation& situation, TurnPlace place);
  void finish(const std::string& name, Stats& all) const;
  // For opponents, the runs to complain about are those of successes.
  [[nodiscard]] BoardStats board_stats(bool of_opponents, const std::function<Position(TurnPlace)>& locate) const;

 private:
  struct Race {
    Tries doubles;
    std::size_t pips = 0;
  };

  PlayerStats stats_;
  std::size_t all_doubles_ = 0;
  std::size_t run_ = 0;
  std::size_t longest_run_ = 0;
  Tries entries_;
  Tries shots_;
  Race ahead_;
  Race behind_;
};

}  // namespace fairdice
