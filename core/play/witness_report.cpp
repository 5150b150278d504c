// What a witness makes of the messages that it has kept.

#include "../formulas/search.hpp"
#include "witness.hpp"

namespace fairdice {

Receipt Witness::receipt() const {
  Game whole = record_.whole();
  if (contradiction_) {
    // A false roll or seed belongs in the record. A second story does not replace the first.
    const auto changes_terms = [](const Fault& fault) {
      return fault.kind == Fault::Kind::conflict && fault.key != "rolls";
    };
    if (std::ranges::none_of(judge(inquiry_into(*contradiction_).accounts, false).faults, changes_terms))
      whole = game_after(whole, *contradiction_);
  }
  if (!own_part_.empty() && seat_ <= whole.seats.size()) {
    const bool has_given_seed = whole.is_table() && whole.is_sealed() && has_own_part(whole) && !secret_.empty();
    (seat_ == 0 ? whole.terms.client_seed : whole.hash_of(seat_)) = own_part_;
    if (has_given_seed && whole.rolls() == 0 && !whole.is_final()) whole.secret_of(seat_) = secret_;
  }
  if (const auto statement = resumed_game(signed_)) {
    whole.operator_key = statement->operator_key;
    whole.signature = statement->signature;
    if (statement_text(whole) != statement_text(*statement)) whole.operator_key = whole.signature = "";
  }
  return write_receipt(whole);
}

// What only a device that watched can know.
void Witness::add_watching(const Game& whole, const Viewing& viewing, Inquiry& inquiry, Findings& closing) const {
  const auto add_count = [&inquiry](const Code& code, std::size_t count) {
    if (count > 0) inquiry.findings.add(unless_confirmed({code, {{"count", count}}}, inquiry.confirmed));
  };
  if (!is_spectator_ && is_under_way(whole) && !has_own_part(whole)) inquiry.findings.add(code::device_left_out);
  if (viewing.is_outsider) add_count(code::seats_left_out, record_.turns_without(~0U));
  if (!viewing.is_outsider && seat_ > 0) add_count(code::turns_missed, record_.turns_without(seat_bit(seat_)));
  if (degraded_ > 0) {
    // No device can know whether another was asleep, so the player is not asked.
    Finding degraded{code::turns_degraded, {{"count", degraded_}, {"turn", degraded_turn_}}};
    const bool is_seated = degraded_seat_ > 0 && degraded_seat_ <= whole.seats.size();
    if (is_seated)
      degraded.with({{"absentSeat", degraded_seat_}, {"absentName", excerpt(whole.seats[degraded_seat_ - 1].name)}});
    inquiry.findings.add(degraded);
  }
  if (viewing.is_outsider) return;
  if (unwitnessed_ > 0) closing.add(code::rolls_unwitnessed, {{"count", unwitnessed_}});
  if (!whole.is_live()) closing.add(code::house_saw_ahead);
}

// Anyone could have written the record, but for the messages in it that are signed.
void Witness::weigh_as_outsider(const Viewing& viewing, Inquiry& inquiry) const {
  for (Account& account : inquiry.accounts) std::tie(account.origin, account.vouches) = std::pair{Origin::link, false};
  const auto is_signed = [&viewing](const Game& message) {
    return check_signature(message, viewing.signature_holds).has_value();
  };
  if (!contradiction_ || contradiction_->signature.empty() || !is_signed(*contradiction_)) return;
  const auto statement = resumed_game(signed_);
  const bool has_statement = statement && is_signed(*statement);
  if (has_statement && statement->operator_key != contradiction_->operator_key) return;
  inquiry.accounts.front().origin = Origin::signature;
  inquiry.game().operator_key = contradiction_->operator_key;
  inquiry.game().signature = contradiction_->signature;
  if (has_statement && is_same_signed_game(*statement, *contradiction_))
    inquiry.accounts.insert(inquiry.accounts.begin() + 1,
                            {as_signed(*statement), Source::statement, Origin::signature});
}

Report Witness::report(const Viewing& viewing) const {
  if (!has_record() && !contradiction_) {
    Report nothing = refused_report(code::no_turns);
    nothing.verdict = Verdict::inconclusive;
    nothing.strength = Strength::watched;
    return nothing;
  }
  Game told = contradiction_ ? *contradiction_ : game();
  if (!contradiction_) {
    if (!viewing.is_playing) told = record_.whole();
    // Only an ask that this device answered can have shown the operator a roll.
    if (!awaits_outcome() || viewing.is_over || (viewing.is_playing && !told.has_ended)) told.ask.reset();
    told.has_ended |= viewing.is_over && told.is_live();
  }
  Inquiry inquiry = inquiry_into(told, !contradiction_);
  inquiry.confirmed = viewing.confirmed;
  if (viewing.is_outsider) weigh_as_outsider(viewing, inquiry);
  Findings closing;
  if (contradiction_) {
    Search::renew();
    mend_seeds(inquiry);
    mend_terms(inquiry);
  } else {
    add_watching(told, viewing, inquiry, closing);
  }
  Report report = conclude(inquiry, closing, viewing.drawing);
  // What else a false message lacks is beside the point.
  if (report.verdict == Verdict::mismatch)
    std::erase_if(report.findings,
                  [](const Finding& f) { return f.code.severity == Severity::gap || f.code == code::game_so_far; });
  report.checked += told.turns_before();
  report.own_seat = seat_;
  if (told.turns_before() > 0) {
    for (SeatReport& seat : report.seats) seat.rolls.clear();
  } else if (!signed_.empty() && !contradiction_ && !viewing.is_outsider) {
    report.signed_by = receipt().operator_key;
  }
  if (contradiction_ && !contradiction_->signature.empty() && !viewing.is_outsider)
    report.signed_by = contradiction_->operator_key;
  return report;
}

}  // namespace fairdice
