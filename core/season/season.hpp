#pragma once

// Many matches, replayed, and counted for one player against all the others.

#include <deque>
#include <set>

#include "tally.hpp"

namespace fairdice {

class Season {
 public:
  // A file that cannot be read is listed, and spoils nothing else.
  void add_file(const std::string& name, std::string_view text);
  void add(const std::string& name, Match match);
  // With no player: the two of a single pairing, or else the name that appears most.
  [[nodiscard]] Expected<Stats> finish(std::string_view player) const;

 private:
  struct Played {
    Game game;
    // One for each turn, or none if the game could not be replayed.
    std::vector<Situation> situations;
    std::size_t file = 0;
    std::size_t number = 0;
  };

  [[nodiscard]] std::vector<std::string> names() const;
  [[nodiscard]] Position position_at(TurnPlace place) const;

  std::vector<std::string> files_;
  std::deque<Played> games_;
  std::size_t turns_ = 0;
  std::set<Bytes32> seen_;
  std::size_t repeats_ = 0;
  Findings findings_;
  std::optional<Finding> first_refusal_;
};

}  // namespace fairdice
