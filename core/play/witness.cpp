// What a witness accepts and answers. What it makes of that is in witness_report.cpp.

#include "witness.hpp"

#include "../explain/live_faults.hpp"
#include "../kernel/self_test.hpp"
#include "../read/commitment.hpp"
#include "../report/codes.hpp"
#include "hash_chain.hpp"
#include "story.hpp"

namespace fairdice {
namespace {

constexpr std::string_view witness_format = "fairdice-witness-1";

bool is_signed_rightly(const Account& message, const SignatureCheck& holds) {
  const Receipt& terms = message.terms;
  const bool is_whole = is_link(terms.operator_key) && terms.operator_signature.size() == 128;
  return holds && is_whole && is_hex(terms.operator_signature) &&
         holds(terms.operator_key, statement_in(message), terms.operator_signature);
}

// Only what binds from the first message on. Until play is under way, seats and seeds are free to change.
Account terms_of(const Account& account) {
  Account bare{account.terms, {}, {}};
  bare.terms.seats = bare.terms.client_seed = bare.terms.server_seed = bare.terms.end = "";
  return bare;
}

}  // namespace

Expected<Witness> Witness::create(std::size_t seat) {
  if (!known_answers_hold()) return refuse(code::self_test_failed);
  if (seat > most_seats) return refuse(code::no_such_seat, {{"number", seat}, {"count", most_seats}});
  Witness witness;
  witness.seat_ = seat;
  return witness;
}

bool Witness::has_own_part(const Account& account) const {
  if (own_part_.empty() || seat_ > account.seats.size()) return false;
  if (seat_ == 0) return account.terms.client_seed == own_part_;
  return (account.is_live() ? account.seats[seat_ - 1].root : account.seats[seat_ - 1].seal) == own_part_;
}

// It has rolls or an ending, or else this device's part and all that the device waits for before it gives a secret.
bool Witness::is_under_way(const Account& account) const {
  if (account.rolls() > 0 || account.is_final() || !account.terms.end.empty()) return true;
  const bool is_complete = account.is_live() ? account.ask.has_value()
                                             : std::ranges::none_of(account.seats, &std::string::empty, &Seat::seal);
  return is_complete && has_own_part(account);
}

bool Witness::is_swap(const Account& message) const {
  const auto is_own = [this](const std::string& value) {
    return !value.empty() && (value == own_part_ || value == secret_);
  };
  const auto has_own = [&](const Seat& seat) { return is_own(seat.seal) || is_own(seat.root) || is_own(seat.seed); };
  const bool has_same_id = record_ && !message.terms.game_id.empty() && message.terms.game_id == record_->terms.game_id;
  return has_same_id || is_own(message.terms.client_seed) || std::ranges::any_of(message.seats, has_own);
}

// The message must be of this game, with as many seats as are fixed.
Account Witness::game_after(const Account& message) const {
  if (record_ && is_under_way(*record_)) return is_under_way(message) ? merged(*record_, message) : *record_;
  const bool is_older = record_ && !is_under_way(message) && message.seats.size() < record_->seats.size();
  Account game = is_older ? *record_ : message;
  for (LiveTurn& turn : game.turns) turn.note.clear();
  if (record_ && !record_->terms.game_id.empty()) game.terms.game_id = record_->terms.game_id;
  game.terms.operator_key = game.terms.operator_signature = "";
  return game;
}

std::optional<Finding> Witness::fault_in(const Account& message) const {
  std::optional<Finding> changed;
  if (record_) {
    if (message.terms.commitment != record_->terms.commitment)
      return Finding{code::story_changed, {{"field", "commitment"}}};
    if (is_under_way(message) && message.seats.empty() != record_->seats.empty())
      return Finding{code::story_changed, {{"field", "seats"}}};
    changed = is_under_way(*record_) && is_under_way(message) ? changed_story(*record_, message)
                                                              : changed_story(terms_of(*record_), terms_of(message));
  }
  if (!changed && unlinked_ && is_under_way(message)) changed = changed_story(*unlinked_, message);
  // Where two lists of rolls differ, the seeds may tell which was false.
  if (changed && changed->detail("field")->text != "rolls") return changed;
  const Account game = game_after(message);
  const auto fault = game.is_live() && missing_link(game) ? std::nullopt : first_fault(game);
  return fault ? fault : changed;
}

// False if there is nothing to answer.
bool Witness::take(Account message) {
  const bool is_of_this_game = record_ && record_->terms.commitment == message.terms.commitment;
  const bool has_this_seat = seat_ == 0 ? message.seats.empty() : seat_ <= message.seats.size();
  if (record_ && !is_of_this_game && !is_swap(message)) return false;
  if (!has_this_seat && (!record_ || (is_of_this_game && !is_under_way(message)))) return false;
  if (fault_in(message)) {
    contradiction_ = std::move(message);
    return false;
  }
  Account game = game_after(message);
  if (game.is_live() && missing_link(game)) {
    if (record_ && (!unlinked_ || unlinked_->turns.size() < message.turns.size())) unlinked_ = std::move(message);
    return false;
  }
  keep(message, std::move(game));
  return true;
}

void Witness::keep(const Account& message, Account game) {
  const Account before = record_.value_or(Account{});
  const std::size_t asked = before.turns.size();
  if (game.is_final()) unwitnessed_ += game.rolls() - before.rolls();
  if (before.ask && game.turns.size() > asked && game.turns[asked].without != before.ask->without) ++degraded_;
  const bool is_latest = message.rolls() == game.rolls() && message.is_final() == game.is_final() &&
                         message.ask.has_value() == game.ask.has_value() && message.terms.end == game.terms.end &&
                         is_under_way(message) == is_under_way(game);
  if (!message.terms.operator_signature.empty() && (is_latest || !signed_)) signed_ = message;
  record_ = std::move(game);
}

std::optional<std::string> Witness::first_reply() {
  if (!own_part_.empty() || !record_) return secret_.empty() ? std::nullopt : std::optional(own_part_);
  if (record_->is_live()) {
    const auto chain = HashChain::draw();
    if (!chain) return std::nullopt;
    secret_ = chain->save();
    return own_part_ = chain->link(0);
  }
  secret_ = random_seed().value_or("");
  if (secret_.empty()) return std::nullopt;
  return own_part_ = seat_ == 0 ? secret_ : seal_of(record_->terms.commitment, seat_, secret_);
}

std::optional<std::string> Witness::reply_to(const Account& message) {
  if (!record_ || record_->is_final() || !record_->terms.end.empty()) return std::nullopt;
  if (!is_under_way(*record_)) return first_reply();
  if (seat_ == 0 || secret_.empty() || !has_own_part(*record_) || !is_under_way(message)) return std::nullopt;
  if (!record_->is_live()) {
    const bool is_sealed = std::ranges::none_of(record_->seats, &std::string::empty, &Seat::seal);
    return is_sealed && record_->rolls() == 0 ? std::optional(secret_) : std::nullopt;
  }
  const std::size_t played = record_->turns.size();
  const bool is_asked = message.ask && message.turns.size() == played && (message.ask->without & seat_bit(seat_)) == 0;
  const auto chain = is_asked ? HashChain::resume(secret_) : std::nullopt;
  return chain ? std::optional(chain->link(played + 1)) : std::nullopt;
}

std::optional<std::string> Witness::see(const Receipt& message, const SignatureCheck& signature_holds) {
  auto account = read_message(message);
  if (contradiction_ || !account) return std::nullopt;
  Receipt& terms = account->terms;
  if (!terms.operator_signature.empty() && !is_signed_rightly(*account, signature_holds)) return std::nullopt;
  // Some sites write "hidden" where the seed will be.
  if (account->is_final() && is_placeholder(terms.server_seed)) {
    terms.server_seed = terms.operator_signature = "";
    account->has_every_roll = false;
  }
  return take(*account) ? reply_to(*account) : std::nullopt;
}

std::string Witness::save(bool with_secret) const {
  std::vector<std::string> parts{std::string(witness_format), decimal(seat_),    with_secret ? secret_ : "", own_part_,
                                 decimal(unwitnessed_),       decimal(degraded_)};
  for (const auto* account : {&record_, &signed_, &contradiction_, &unlinked_})
    parts.push_back(*account ? saved_account(**account) : "");
  return with_checksum(parts);
}

Expected<Witness> Witness::resume(std::string_view saved) {
  const std::vector<std::string_view> parts = saved_parts(saved);
  if (parts.size() != 10 || parts[0] != witness_format) return refuse(code::witness_state);
  const auto number = [&parts](std::size_t at) {
    return static_cast<std::size_t>(read_number(parts[at], UINT32_MAX).value_or(0));
  };
  auto witness = create(number(1));
  if (!witness) return witness;
  witness->secret_ = parts[2];
  witness->own_part_ = parts[3];
  witness->unwitnessed_ = number(4);
  witness->degraded_ = number(5);
  for (std::size_t at = 6;
       auto* account : {&witness->record_, &witness->signed_, &witness->contradiction_, &witness->unlinked_}) {
    const std::string_view part = parts[at++];
    *account = resumed_account(part);
    if (!part.empty() && !*account) return refuse(code::witness_state);
  }
  return witness;
}

}  // namespace fairdice
