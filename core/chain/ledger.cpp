#include "ledger.hpp"

#include <algorithm>

#include "../report/codes.hpp"
#include "../text/order.hpp"

namespace fairdice {

Expected<Ledger> Ledger::open(const Evidence& evidence, const Rules& rules) {
  Ledger ledger(evidence, rules);
  const std::vector<Event>& events = evidence.events;
  const Event* previous = nullptr;
  std::vector<Place> places;
  places.reserve(events.size());
  for (const Event& event : events) places.push_back(event.at);
  const auto before = [&places](std::uint32_t a, std::uint32_t b) { return places[a] < places[b]; };
  for (const std::uint32_t number : order_by(events.size(), before)) {
    const Event& event = events[number];
    if (previous == nullptr || previous->at != event.at) {
      ledger.by_kind_[static_cast<std::size_t>(event.kind)].push_back(&event);
    } else if (*previous != event) {
      return refuse(code::evidence_field, {{"field", "events[" + decimal(number) + "].logIndex"},
                                           {"text", decimal(event.at.log_index)},
                                           {"expected", "unique"}});
    }
    previous = &event;
  }
  const auto& hashes = evidence.block_hashes;
  ledger.hash_order_ = order_by(hashes.size(), [&hashes](auto a, auto b) { return hashes[a].first < hashes[b].first; });
  const auto touches = [&ledger](const BlockSpan& span) { return ledger.touches_range(span); };
  ledger.whole_ = evidence.range.from <= evidence.deploy_block && std::ranges::none_of(evidence.unconfirmed, touches) &&
                  evidence.disputed.empty();
  return ledger;
}

const Word* Ledger::block_hash(std::uint64_t block) const {
  const auto& hashes = evidence_->block_hashes;
  const auto found =
      std::ranges::lower_bound(hash_order_, block, {}, [&hashes](std::uint32_t i) { return hashes[i].first; });
  return found != hash_order_.end() && hashes[*found].first == block ? &hashes[*found].second : nullptr;
}

std::int32_t Ledger::number_of(const Event* event) const {
  return event == nullptr ? -1 : static_cast<std::int32_t>(event - evidence_->events.data());
}

Finding Ledger::about(const Code& code, const Event& event, const Event* other,
                      std::initializer_list<Detail> details) const {
  Finding finding{code, details};
  std::vector<Detail>& facts = finding.details;
  const bool of_roll = event.kind == Event::Kind::roll_committed || event.kind == Event::Kind::roll_resolved;
  facts.push_back(of_roll ? Detail{"rollId", decimal_of(event.roll_id)} : Detail{"chainNo", event.chain_no});
  facts.insert(facts.end(), {{"block", event.at.block}, {"event", static_cast<std::uint64_t>(number_of(&event))}});
  if (other != nullptr)
    facts.insert(facts.end(),
                 {{"otherBlock", other->at.block}, {"otherEvent", static_cast<std::uint64_t>(number_of(other))}});
  return finding;
}

Finding Ledger::resting_on_absence(Finding finding, BlockSpan span) const {
  finding.details.insert(finding.details.end(), {{"from", span.from}, {"to", span.to}});
  if (whole_) return finding;
  finding.details.emplace_back("of", finding.code.name);
  finding.code = code::unproven_absence;
  return finding;
}

void Ledger::report_range(Findings& findings) const {
  for (const BlockSpan& span : evidence_->disputed)
    findings.add(code::sources_disagree, {{"from", span.from}, {"to", span.to}});
  for (const BlockSpan& span : evidence_->unconfirmed) {
    if (touches_range(span)) findings.add(code::unconfirmed_blocks, {{"from", span.from}, {"to", span.to}});
  }
  if (range().from > evidence_->deploy_block)
    findings.add(code::partial_range, {{"from", range().from}, {"deployBlock", evidence_->deploy_block}});
}

Events sorted_by(const Events& events, Word Event::* key) {
  // Side by side, the keys stay in the processor's cache.
  std::vector<Word> keys;
  keys.reserve(events.size());
  for (const Event* event : events) keys.push_back(event->*key);
  const auto before = [&keys](std::uint32_t a, std::uint32_t b) { return keys[a] < keys[b]; };
  Events sorted;
  sorted.reserve(events.size());
  for (const std::uint32_t number : order_by(events.size(), before)) sorted.push_back(events[number]);
  return sorted;
}

}  // namespace fairdice
