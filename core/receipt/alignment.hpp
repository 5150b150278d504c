#pragma once

#include "../dice/roller.hpp"

namespace fairdice {

// The rolls that a game showed.
struct Shown {
  Rolls rolls;
  // The order of the dice within a roll says nothing.
  bool unordered = false;
  // Positions, rising, before which opening ties went unrecorded.
  std::vector<std::size_t> game_starts;
};

// A list that has every roll high die first, or every roll low die first, is taken as unordered.
Shown shown_list(Rolls rolls);
// How many rolls are out of the order, high first or low first, that most are in.
std::size_t count_unsorted(const Rolls& rolls);

// One row of the comparison. A `skipped` or `tie` row has no shown roll; a `repeated` or `extra` row no derived one.
enum class Mark : std::uint8_t { same, differs, reordered, exchanged, skipped, repeated, extra, tie };

constexpr bool has_shown(Mark mark) { return mark != Mark::skipped && mark != Mark::tie; }
constexpr bool has_derived(Mark mark) { return mark != Mark::repeated && mark != Mark::extra; }
constexpr bool is_fault(Mark mark) { return mark != Mark::same && mark != Mark::tie; }

struct Alignment {
  std::vector<Mark> marks;
  std::size_t faults = 0;
  std::size_t ties = 0;
  // Some roll was accepted with its dice in another order.
  bool order_ignored = false;
  // The row from which the two lists have nothing to do with each other.
  std::optional<std::size_t> lost_at;
};

// Pairs shown rolls with derived ones, finding the place again after a skipped or repeated roll. Linear time.
Alignment align(const Shown& shown, const Roller& roller);
// Plain comparison, with no search: how many of the first `count` shown rolls agree.
std::size_t count_agreeing(const Shown& shown, const Roller& roller, std::size_t count);

}  // namespace fairdice
