#include "ledger.hpp"

#include <bit>

namespace fairdice {
namespace {

bool overlap(BlockSpan one, BlockSpan other) { return one.from <= other.to && one.to >= other.from; }

Finding missing_in_event(std::size_t number, Lack lack) {
  if (lack == Lack::dice) return wrong_in_event(number, "die1", "", "number");
  const std::string_view key = lackable[static_cast<std::size_t>(lack)];
  if (lack == Lack::degraded) return wrong_in_event(number, key, "", "boolean");
  return wrong_in_event(number, key, "", lack == Lack::operator_seed ? "hash" : "number");
}

}  // namespace

Expected<Ledger> Ledger::open(const Evidence& evidence, const Rules& rules) {
  Ledger ledger(evidence, rules);
  Events in_order;
  for (const Event& event : evidence.events) {
    if (event.kind == Event::Kind::client_seed_set && rules.lack(Lack::seed_event))
      return std::unexpected(wrong_in_event(ledger.number_of(&event), "event", "ClientSeedSet", "lacked"));
    if (const std::uint64_t missing = event.absent & ~rules.lacks; missing != 0)
      return std::unexpected(missing_in_event(ledger.number_of(&event), static_cast<Lack>(std::countr_zero(missing))));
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

bool Ledger::covers(BlockSpan span) const {
  const auto touches = [span](BlockSpan doubtful) { return overlap(span, doubtful); };
  // A log that could not be decoded may be the very one that seems to be missing.
  const bool has_unfit_logs = std::ranges::contains(evidence_->undecoded, code::logs_unfit, &Finding::code);
  return span.from >= range().from && span.to <= range().to && evidence_->disputed.empty() && !has_unfit_logs &&
         std::ranges::none_of(evidence_->unconfirmed, touches);
}

const Event* Ledger::earliest_reveal_after(std::uint64_t block) const {
  const Events& reveals = of(Event::Kind::seed_revealed);
  const auto found = std::ranges::upper_bound(reveals, block, {}, [](const Event* event) { return event->at.block; });
  return found == reveals.end() ? nullptr : *found;
}

Finding about(const Code& code, const Event& event, const Event* other, std::initializer_list<Detail> details) {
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
    if (overlap(span, range())) findings.add(code::unconfirmed_blocks, {{"from", span.from}, {"to", span.to}});
  }
  for (const Finding& logs : evidence_->undecoded) findings.add(logs);
  if (range().from > evidence_->deploy_block)
    findings.add(code::partial_range, {{"from", range().from}, {"deployBlock", evidence_->deploy_block}});
}

}  // namespace fairdice
