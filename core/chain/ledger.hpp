#pragma once

#include <bit>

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
  static Expected<Ledger> open(const Evidence& evidence, const Rules& rules) {
    Ledger ledger(evidence, rules);
    Events in_order;
    for (const Event& event : evidence.events) {
      if (event.kind == Event::Kind::client_seed_set && rules.lack(Lack::seed_event))
        return std::unexpected(wrong_in_event(ledger.number_of(&event), "event", "ClientSeedSet", "lacked"));
      if (const std::uint64_t missing = event.absent & ~rules.lacks; missing != 0)
        return std::unexpected(
            missing_in_event(ledger.number_of(&event), static_cast<Lack>(std::countr_zero(missing))));
      in_order.push_back(&event);
    }
    const Event* previous = nullptr;
    for (const Event* event : sorted_by(std::move(in_order), &Event::at)) {
      if (previous == nullptr || previous->at != event->at) {
        ledger.by_kind_[static_cast<std::size_t>(event->kind)].push_back(event);
      } else if (*previous != *event) {
        return std::unexpected(
            wrong_in_event(ledger.number_of(event), "logIndex", decimal(event->at.log_index), "unique"));
      }
      previous = event;
    }
    ledger.whole_ = evidence.range.from <= evidence.deploy_block && ledger.covers(evidence.range);
    return ledger;
  }

  [[nodiscard]] const Rules& rules() const { return rules_; }
  [[nodiscard]] const BlockSpan& range() const { return evidence_->range; }
  [[nodiscard]] const Events& of(Event::Kind kind) const { return by_kind_[static_cast<std::size_t>(kind)]; }
  [[nodiscard]] auto block_hash(std::uint64_t block) const { return value_at(evidence_->block_hashes, block); }
  // Nothing that the contract logged up to the last block can be missing.
  [[nodiscard]] bool whole() const { return whole_; }
  // Its place in the file's list.
  [[nodiscard]] std::size_t number_of(const Event* event) const { return event - evidence_->events.data(); }
  [[nodiscard]] std::uint64_t target_of(const Event& commit) const { return commit.at.block + rules_.target_offset; }
  [[nodiscard]] const Event* earliest_reveal_after(std::uint64_t block) const {
    const Events& reveals = of(Event::Kind::seed_revealed);
    const auto found = std::ranges::upper_bound(reveals, block, {}, [](const Event* event) { return event->at.block; });
    return found == reveals.end() ? nullptr : *found;
  }

  // A violation that one lost log in `span` would explain is a gap unless the range is whole.
  [[nodiscard]] Finding resting_on_absence(Finding finding, BlockSpan span) const {
    finding.details.insert(finding.details.end(), {{"from", span.from}, {"to", span.to}});
    if (whole_) return finding;
    finding.details.emplace_back("of", finding.code.name);
    finding.code = code::unproven_absence;
    return finding;
  }

  // Whether no log of these blocks can be missing.
  [[nodiscard]] bool covers(BlockSpan span) const {
    const auto touches = [span](BlockSpan doubtful) { return overlap(span, doubtful); };
    // A log that could not be decoded may be the very one that seems to be missing.
    const bool has_unfit_logs = std::ranges::contains(evidence_->undecoded, code::logs_unfit, &Finding::code);
    return span.from >= range().from && span.to <= range().to && evidence_->disputed.empty() && !has_unfit_logs &&
           std::ranges::none_of(evidence_->unconfirmed, touches);
  }

  // The contract's logs that were taken for no part of the game.
  [[nodiscard]] std::uint64_t logs_left_out() const { return evidence_->logs_left_out; }
  void report_range(Findings& findings) const {
    for (const BlockSpan& span : evidence_->disputed)
      findings.add(code::sources_disagree, {{"from", span.from}, {"to", span.to}});
    for (const BlockSpan& span : evidence_->unconfirmed) {
      if (overlap(span, range())) findings.add(code::unconfirmed_blocks, {{"from", span.from}, {"to", span.to}});
    }
    for (const Finding& logs : evidence_->undecoded) findings.add(logs);
    if (range().from > evidence_->deploy_block)
      findings.add(code::partial_range, {{"from", range().from}, {"deployBlock", evidence_->deploy_block}});
  }

 private:
  Ledger(const Evidence& evidence, const Rules& rules) : evidence_(&evidence), rules_(rules) {}

  static bool overlap(BlockSpan one, BlockSpan other) { return one.from <= other.to && one.to >= other.from; }

  static Finding missing_in_event(std::size_t number, Lack lack) {
    if (lack == Lack::dice) return wrong_in_event(number, "die1", "", "number");
    const std::string_view key = lackable[static_cast<std::size_t>(lack)];
    if (lack == Lack::degraded) return wrong_in_event(number, key, "", "boolean");
    return wrong_in_event(number, key, "", lack == Lack::operator_seed ? "hash" : "number");
  }

  const Evidence* evidence_;
  Rules rules_;
  std::array<Events, 5> by_kind_;
  bool whole_ = false;
};

// Some contracts log less than ours. What they leave out is worked out from the rest, and then audited like any value.
void complete_chains(Evidence& evidence, const Ledger& ledger);
void complete_rolls(Evidence& evidence, const Ledger& ledger);

// A finding about `event`, which also names the `other` event that it contradicts.
inline Finding about(const Code& code, const Event& event, const Event* other = nullptr,
                     std::initializer_list<Detail> details = {}) {
  const auto name_of = [](const Event& one) { return event_layouts()[static_cast<std::size_t>(one.kind)].name; };
  const bool of_roll = event.kind == Event::Kind::roll_committed || event.kind == Event::Kind::roll_resolved;
  Finding finding{code, details};
  finding.with({of_roll ? Detail{"rollId", decimal_of(event.roll_id)} : Detail{"chainNo", event.chain_no}});
  // Enough for a reader to find the event on the chain.
  finding.with({{"event", name_of(event)}, {"block", event.at.block}, {"logIndex", event.at.log_index}});
  if (other == nullptr) return finding;
  return finding.with(
      {{"otherEvent", name_of(*other)}, {"otherBlock", other->at.block}, {"otherLogIndex", other->at.log_index}});
}

}  // namespace fairdice
