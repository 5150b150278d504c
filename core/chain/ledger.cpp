#include "ledger.hpp"

#include <algorithm>

#include "../report/codes.hpp"

namespace fairdice {

Expected<Ledger> Ledger::open(const Evidence& evidence, const Rules& rules) {
  Ledger ledger(evidence, rules);
  Events in_order;
  for (const Event& event : evidence.events) in_order.push_back(&event);
  std::ranges::stable_sort(in_order, {}, &Event::at);
  const Event* previous = nullptr;
  for (const Event* event : in_order) {
    if (previous == nullptr || previous->at != event->at) {
      ledger.by_kind_[static_cast<std::size_t>(event->kind)].push_back(event);
    } else if (*previous != *event) {
      return refuse(code::evidence_field, {{"field", "events[" + decimal(ledger.number_of(event)) + "].logIndex"},
                                           {"text", decimal(event->at.log_index)},
                                           {"expected", "unique"}});
    }
    previous = event;
  }
  const auto touches = [&ledger](const BlockSpan& span) { return ledger.touches_range(span); };
  ledger.whole_ = evidence.range.from <= evidence.deploy_block && std::ranges::none_of(evidence.unconfirmed, touches) &&
                  evidence.disputed.empty();
  return ledger;
}

const Word* Ledger::block_hash(std::uint64_t block) const {
  const auto found = evidence_->block_hashes.find(block);
  return found == evidence_->block_hashes.end() ? nullptr : &found->second;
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

Events sorted_by(Events events, Word Event::* key) {
  std::ranges::stable_sort(events, {}, key);
  return events;
}

}  // namespace fairdice
