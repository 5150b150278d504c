#pragma once

// Any game's rolls, counted for each shape of dice, for each player and for all.

#include <set>

#include "../kernel/receipt.hpp"
#include "../report/finding.hpp"
#include "dice_counter.hpp"

namespace fairdice {

struct LogStats {
  std::size_t rolls = 0;
  std::size_t doubles = 0;
  std::vector<CountedRolls> counts;
  Answer answer;
  // The share of the rolls that a bias towards one total would have had to add, to show nine times in ten.
  double bias = 0;
  std::size_t games = 0;
  // What was left out.
  std::vector<Finding> findings;
};

class DiceLog {
 public:
  // The name may be empty. `times` is from a tally.
  Expected<void> add(std::string_view name, const Rolls& rolls, std::optional<std::size_t> times = std::nullopt);
  Expected<void> add_list(const Rolls& rolls);
  // A receipt's rolls or totals, a table's, or a live game's. A game that comes twice counts once.
  Expected<void> add_game(const Receipt& receipt);
  [[nodiscard]] Expected<LogStats> finish() const;

 private:
  // The rolls of one shape. `players` are by their place among the names.
  struct Group {
    DiceCounter none;
    DiceCounter all = none;
    std::map<std::size_t, DiceCounter> players{};  // NOLINT(*-redundant-member-init)
  };

  std::size_t player_named(std::string_view name);

  std::vector<std::string> names_;
  std::map<std::string, std::size_t, std::less<>> spellings_;
  std::vector<Group> groups_;
  std::set<std::string> games_;
  std::size_t repeated_games_ = 0;
};

}  // namespace fairdice
