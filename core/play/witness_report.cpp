// What a witness makes of the messages that it has kept.

#include "../formulas/search.hpp"
#include "../report/codes.hpp"
#include "witness.hpp"

namespace fairdice {

Game Witness::with_own_part(Game game) const {
  if (own_part_.empty() || seat_ > game.seats.size()) return game;
  const bool has_given_seed = game.is_table() && game.is_sealed() && has_own_part(game) && !secret_.empty();
  (seat_ == 0 ? game.terms.client_seed : game.hash_of(seat_)) = own_part_;
  if (has_given_seed && game.rolls() == 0 && !game.is_final()) game.secret_of(seat_) = secret_;
  return game;
}

Receipt Witness::receipt() const {
  Game game = record_.value_or(Game{});
  if (contradiction_) {
    // A false roll or seed belongs in the record. A second story does not replace the first.
    const Judgement judgement = judge(inquiry_into(*contradiction_).accounts, false);
    const auto changes_terms = [](const Fault& fault) {
      return fault.kind == Fault::Kind::conflict && fault.key != "rolls";
    };
    if (std::ranges::none_of(judgement.faults, changes_terms)) game = game_after(*contradiction_);
  }
  game = with_own_part(std::move(game));
  if (signed_) {
    game.operator_key = signed_->operator_key;
    game.signature = signed_->signature;
    if (statement_text(game) != statement_text(*signed_)) game.operator_key = game.signature = "";
  }
  return write_receipt(game);
}

std::pair<Receipt, Receipt> Witness::evidence() const {
  const Receipt held = write_receipt(with_own_part(record_.value_or(contradiction_.value_or(Game{}))));
  if (!contradiction_) return {record_ && !has_own_part(*record_) ? accepted() : receipt(), held};
  if (!signed_) return {write_message(*contradiction_), held};
  // Two signed messages that contradict each other are proof to anyone.
  const std::array<Account, 2> both{{{as_signed(*contradiction_), Source::receipt, Origin::signature},
                                     {as_signed(*signed_), Source::statement, Origin::signature}}};
  const bool is_proof = std::ranges::contains(judge(both, false).faults, Fault::Kind::conflict, &Fault::kind);
  return {write_message(*contradiction_), is_proof ? write_message(*signed_) : held};
}

// What only a device that watched can know.
void Witness::add_watching(const Game& game, Inquiry& inquiry, Findings& closing) const {
  if (is_under_way(game) && !has_own_part(game)) inquiry.findings.add(code::device_left_out);
  const auto is_missed = [this](const Turn& turn) { return seat_ > 0 && (turn.without & seat_bit(seat_)) != 0; };
  if (const auto missed = static_cast<std::size_t>(std::ranges::count_if(game.turns, is_missed)); missed > 0)
    inquiry.findings.add(unless_confirmed({code::turns_missed, {{"count", missed}}}, inquiry.confirmed));
  if (degraded_ > 0)
    inquiry.findings.add(unless_confirmed({code::turns_degraded, {{"count", degraded_}}}, inquiry.confirmed));
  if (unwitnessed_ > 0) closing.add(code::rolls_unwitnessed, {{"count", unwitnessed_}});
  if (!game.is_live()) closing.add(code::house_saw_ahead);
}

Report Witness::report(bool confirmed, bool is_playing) const {
  Game game = contradiction_.value_or(record_.value_or(Game{}));
  if (!game.terms.commitment) {
    Report nothing = refused_report(code::no_turns);
    nothing.verdict = Verdict::inconclusive;
    return nothing;
  }
  if (is_playing && !game.has_ended && !contradiction_) game.ask.reset();
  Inquiry inquiry = inquiry_into(std::move(game), !contradiction_);
  inquiry.confirmed = confirmed;
  Findings closing;
  if (contradiction_) {
    Search::renew();
    mend_seeds(inquiry);
    mend_terms(inquiry);
  } else {
    add_watching(inquiry.game(), inquiry, closing);
  }
  Report report = conclude(inquiry, closing, false);
  // What else a false message lacks is beside the point.
  if (report.accuses)
    std::erase_if(report.findings, [](const Finding& f) { return f.code.severity != Severity::violation; });
  if (signed_ && !contradiction_) report.signed_by = receipt().operator_key;
  return report;
}

}  // namespace fairdice
