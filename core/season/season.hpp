#pragma once

// Many matches, replayed, and counted for one player against all the others.

#include <deque>
#include <set>

#include "stats.hpp"

namespace fairdice {

class Season {
 public:
  // A file that cannot be read is listed, and spoils nothing else.
  void add_file(const std::string& name, std::string_view text);
  // With no player: the two of a single pairing, or else the name that appears most.
  [[nodiscard]] Expected<Stats> finish(std::string_view player) const;

 private:
  [[nodiscard]] std::vector<std::string> names() const;

  std::deque<std::string> files_;
  std::deque<Played> games_;
  std::size_t turns_ = 0;
  std::set<Bytes32> seen_;
  std::size_t repeats_ = 0;
  Findings findings_;
  std::optional<Finding> first_refusal_;
};

}  // namespace fairdice
