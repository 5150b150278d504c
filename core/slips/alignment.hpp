#pragma once

// Lines a list up with the rolls that the seeds give, to say how it differs.

#include "../kernel/judge.hpp"

namespace fairdice {

// One row of the comparison. A `skipped`, `tie` or `unnoted` row has no shown roll; a `repeated` or `extra` row no
// derived one.
enum class Mark : std::uint8_t { same, differs, reordered, exchanged, skipped, repeated, extra, tie, unnoted };

constexpr bool has_shown(Mark mark) { return mark != Mark::skipped && mark != Mark::tie && mark != Mark::unnoted; }
constexpr bool has_derived(Mark mark) { return mark != Mark::repeated && mark != Mark::extra; }
constexpr bool is_fault(Mark mark) { return mark != Mark::same && mark != Mark::tie && mark != Mark::unnoted; }

struct Alignment {
  std::vector<Mark> marks;
  std::size_t faults = 0;
  // How often rolls were taken as exchanged, skipped, repeated or extra.
  std::size_t edits = 0;
  // Some roll was accepted with its dice in another order.
  bool order_ignored = false;
  // The row from which the two lists have nothing to do with each other.
  std::optional<std::size_t> lost_at;
};

// Pairs shown rolls with derived ones, finding the place again after a skipped or repeated roll. Linear time.
Alignment align(const Shown& shown, const Dice& dice, bool in_any_order);

// Plain comparison, with no search: how many of the first `count` shown rolls agree.
std::size_t count_agreeing(const Shown& shown, const Dice& dice, bool in_any_order, std::size_t count);

}  // namespace fairdice
