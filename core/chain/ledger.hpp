#pragma once

#include "evidence.hpp"

namespace fairdice {

using Events = std::vector<const Event*>;

// The same events ordered by one of their fields. Equals keep their order.
Events sorted_by(Events events, const auto& key) {
  if (!std::ranges::is_sorted(events, {}, key)) std::ranges::stable_sort(events, {}, key);
  return events;
}

// The evidence in chain order, and the findings made about it.
class Ledger {
 public:
  // Refuses two different events at one place, and an event that leaves out a field which the rules do not say that the
  // contract lacks. An event that is listed twice counts once.
  static Expected<Ledger> open(const Evidence& evidence, const Rules& rules);

  [[nodiscard]] const Rules& rules() const { return rules_; }
  [[nodiscard]] const BlockSpan& range() const { return evidence_->range; }
  [[nodiscard]] const Events& of(Event::Kind kind) const { return by_kind_[static_cast<std::size_t>(kind)]; }
  [[nodiscard]] auto block_hash(std::uint64_t block) const { return value_at(evidence_->block_hashes, block); }
  // Nothing that the contract logged up to the last block can be missing.
  [[nodiscard]] bool whole() const { return whole_; }
  // Its place in the file's list.
  [[nodiscard]] std::size_t number_of(const Event* event) const { return event - evidence_->events.data(); }
  [[nodiscard]] std::uint64_t target_of(const Event& commit) const { return commit.at.block + rules_.target_offset; }
  [[nodiscard]] const Event* earliest_reveal_after(std::uint64_t block) const;

  // A violation that one lost log in `span` would explain is a gap unless the range is whole.
  [[nodiscard]] Finding resting_on_absence(Finding finding, BlockSpan span) const;
  // Whether no log of these blocks can be missing.
  [[nodiscard]] bool covers(BlockSpan span) const;
  // The contract's logs that were taken for no part of the game.
  [[nodiscard]] std::uint64_t logs_left_out() const { return evidence_->logs_left_out; }
  void report_range(Findings& findings) const;

 private:
  Ledger(const Evidence& evidence, const Rules& rules) : evidence_(&evidence), rules_(rules) {}

  const Evidence* evidence_;
  Rules rules_;
  std::array<Events, 5> by_kind_;
  bool whole_ = false;
};

// Some contracts log less than ours. What they leave out is worked out from the rest, and then audited like any value.
void complete_events(Evidence& evidence, const Ledger& ledger);
// A finding about `event`, which also names the `other` event that it contradicts.
Finding about(const Code& code, const Event& event, const Event* other = nullptr,
              std::initializer_list<Detail> details = {});

}  // namespace fairdice
