// What a witness makes of the messages that it has kept.

#include "../explain/live_faults.hpp"
#include "../kernel/strict_reader.hpp"
#include "../report/codes.hpp"
#include "story.hpp"
#include "witness.hpp"

namespace fairdice {
namespace {

// What a game that is not live still lacks.
void report_reveal(const Account& game, Findings& findings) {
  if (!game.is_final()) {
    findings.add(code::no_server_seed);
    return;
  }
  for (std::size_t number = 1; number <= game.seats.size(); ++number) {
    const Seat& seat = game.seats[number - 1];
    if (seat.seed.empty()) findings.add(at_seat(code::no_seat_seed, number, seat.name));
    if (seat.seal.empty()) findings.add(at_seat(code::no_seal, number, seat.name));
  }
  if (game.lists.empty()) findings.add(code::no_turns);
}

}  // namespace

Account Witness::with_own_part(Account account) const {
  if (own_part_.empty() || seat_ > account.seats.size()) return account;
  const bool has_given_seed = is_under_way(account) && has_own_part(account) && !secret_.empty() &&
                              std::ranges::none_of(account.seats, &std::string::empty, &Seat::seal);
  if (seat_ == 0) {
    account.terms.client_seed = own_part_;
  } else if (account.is_live()) {
    account.seats[seat_ - 1].root = own_part_;
  } else {
    account.seats[seat_ - 1].seal = own_part_;
    if (has_given_seed && account.rolls() == 0 && !account.is_final()) account.seats[seat_ - 1].seed = secret_;
  }
  return account;
}

Receipt Witness::receipt() const {
  Account game = record_.value_or(Account{});
  // A false roll or seed belongs in the record. A second story does not replace the first.
  const auto fault = contradiction_ ? fault_in(*contradiction_) : std::nullopt;
  if (contradiction_ && fault && fault->code != code::story_changed) game = game_after(*contradiction_);
  game = with_own_part(std::move(game));
  if (signed_) {
    Account with_signature = game;
    with_signature.terms.operator_key = signed_->terms.operator_key;
    with_signature.terms.operator_signature = signed_->terms.operator_signature;
    if (statement_in(with_signature) == statement_in(*signed_)) return write_message(with_signature);
  }
  return write_message(game);
}

std::pair<Receipt, Receipt> Witness::evidence() const {
  const Account held = with_own_part(record_.value_or(contradiction_.value_or(Account{})));
  if (!contradiction_) return {record_ && !has_own_part(*record_) ? accepted() : receipt(), write_message(held)};
  // Two signed messages that contradict each other are proof to anyone.
  const bool is_signed = signed_ && changed_story(*signed_, *contradiction_);
  return {write_message(*contradiction_), write_message(signed_ && is_signed ? *signed_ : held)};
}

void Witness::report_watching(const Account& game, bool confirmed, Findings& findings) const {
  if (is_under_way(game) && !has_own_part(game)) findings.add(code::device_left_out);
  if (!game.is_live()) {
    report_reveal(game, findings);
    if (unwitnessed_ > 0) findings.add(code::rolls_unwitnessed, {{"count", unwitnessed_}});
    for (const auto& [term, usual] : own_defaults) {
      if (game.terms.*term != usual)
        findings.add(code::setting, {{"field", key_of(term)}, {"value", game.terms.*term}});
    }
    findings.add(code::house_saw_ahead);
    return;
  }
  const auto missed = static_cast<std::size_t>(std::ranges::count_if(
      game.turns, [this](const LiveTurn& turn) { return seat_ > 0 && (turn.without & seat_bit(seat_)) != 0; }));
  if (unlinked_ && unlinked_->turns.size() > game.turns.size())
    findings.add(missing_link(*unlinked_).value_or(Finding{code::no_link}));
  if (missed > 0) findings.add(unless_confirmed({code::turns_missed, {{"count", missed}}}, confirmed));
  if (degraded_ > 0) findings.add(unless_confirmed({code::turns_degraded, {{"count", degraded_}}}, confirmed));
  report_standing(game, confirmed, findings);
}

WitnessReport Witness::report(bool confirmed) const {
  WitnessReport report;
  Findings findings;
  std::optional<Proof> proof;
  Account game = record_.value_or(Account{});
  if (contradiction_) {
    findings.add(fault_in(*contradiction_).value_or(Finding{code::witness_state}));
  } else if (!record_) {
    findings.add(code::no_turns);
  } else {
    report_watching(game, confirmed, findings);
    // Every term was shown before this device gave its part. Each absence that could matter is a finding above.
    game.vouches = true;
    const auto dice = own_dice(game.terms);
    if (game.is_live()) proof = prove_live({&game, 1}, true);
    if (dice) proof = prove({&game, 1}, *dice, false);
  }
  report.findings = findings.list();
  const bool is_broken = findings.has(code::commitment_differs) ||
                         (findings.has(code::link_differs) && report.findings.front().detail("seat") == nullptr);
  if (is_broken || !game.terms.server_seed.empty() || findings.has(code::roll_differs))
    report.commitment_holds = !is_broken;
  report.verdict = verdict_of(proof, findings);
  report.accuses = report.verdict == Verdict::mismatch;
  report.checked = game.is_live() || game.is_final() ? game.rolls() : 0;
  if (signed_ && !contradiction_) report.signed_by = receipt().operator_key;
  return report;
}

}  // namespace fairdice
