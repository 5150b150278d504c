// What a witness accepts and answers. What it makes of that is in witness_report.cpp.

#include "witness.hpp"

#include "../kernel/self_test.hpp"
#include "../read/commitment.hpp"
#include "../report/codes.hpp"
#include "hash_chain.hpp"

namespace fairdice {
namespace {

constexpr std::string_view witness_format = "fairdice-witness-1";

// Only what binds from the first message on. Until play is under way, seats and seeds are free to change.
Game settings_of(const Game& game) {
  Game bare{game.terms, std::vector<Seat>(game.seats.empty() ? 0 : 1)};
  bare.terms.client_seed = bare.terms.server_seed = std::nullopt;
  return bare;
}

// As the judge takes it. Some sites write "hidden" where the seed will be.
Game tidied(Game message) {
  if (message.is_final() && !spell_server_seed(message) && is_placeholder(message.terms.server_seed.value_or("")))
    message.terms.server_seed.reset();
  settle_reveal(message);
  message.operator_key = message.signature = "";
  return message;
}

}  // namespace

Expected<Witness> Witness::create(std::size_t seat) {
  if (!known_answers_hold()) return refuse(code::self_test_failed);
  if (seat > most_seats) return refuse(code::no_such_seat, {{"number", seat}, {"count", most_seats}});
  Witness witness;
  witness.seat_ = seat;
  return witness;
}

bool Witness::has_own_part(const Game& game) const {
  return seat_ <= game.seats.size() && (seat_ == 0 ? game.terms.client_seed : game.hash_of(seat_)) == own_part_;
}

// It has rolls or an ending, or else this device's part and all that the device waits for before it gives a secret.
bool Witness::is_under_way(const Game& game) const {
  if (game.rolls() > 0 || game.is_final() || game.has_ended) return true;
  return has_own_part(game) && (game.is_live() ? game.ask.has_value() : game.seats.empty() || game.is_sealed());
}

// An unsigned `gameId` shows nothing, since sites reuse a room's id.
bool Witness::is_swap(const Game& message) const {
  const auto is_own = [this](const std::optional<std::string>& value) {
    return value == own_part_ || value == secret_;
  };
  const auto has_own = [&](const Seat& seat) { return is_own(seat.seal) || is_own(seat.seed); };
  return (signed_ && !message.signature.empty() && is_same_signed_game(*signed_, message)) ||
         is_own(message.terms.client_seed) || std::ranges::any_of(message.seats, has_own);
}

// The message must be of this game, with as many seats as are fixed.
Game Witness::game_after(const Game& message) const {
  Game game = tidied(message);
  if (record_ && is_under_way(*record_)) return is_under_way(game) ? merged(*record_, game) : *record_;
  if (record_ && !is_under_way(game) && game.seats.size() < record_->seats.size()) return *record_;
  for (Turn& turn : game.turns) turn.note.clear();
  if (record_ && !record_->game_id.empty()) game.game_id = record_->game_id;
  return game;
}

// The message is to the record what a receipt is to a pin.
Inquiry Witness::inquiry_into(Game message, bool is_record) const {
  Inquiry inquiry({tidied(std::move(message)), Source::witness, Origin::device, true}, false);
  const bool has_begun = is_under_way(inquiry.game());
  const auto add = [&](const Game& earlier) {
    const bool binds_all = has_begun && is_under_way(earlier);
    inquiry.accounts.push_back({binds_all ? tidied(earlier) : settings_of(earlier), Source::witness, Origin::device});
  };
  if (record_ && !is_record) add(*record_);
  if (unproved_) add(*unproved_);
  return inquiry;
}

// False if there is nothing to answer.
bool Witness::take(const Game& message) {
  const bool is_of_this_game = record_ && record_->terms.commitment == message.terms.commitment;
  const bool has_this_seat = seat_ == 0 ? message.seats.empty() : seat_ <= message.seats.size();
  if (record_ && !is_of_this_game && !is_swap(message)) return false;
  if (!has_this_seat && (!record_ || (is_of_this_game && !is_under_way(tidied(message))))) return false;

  const Judgement judgement = judge(inquiry_into(message).accounts, false);
  if (std::ranges::contains(judgement.faults, Fault::Kind::not_for_table, &Fault::kind)) return false;
  if (std::ranges::any_of(judgement.faults, &Fault::breaks_rules)) {
    contradiction_ = message;
    return false;
  }
  if (judgement.lists.empty() && message.turns.size() > (record_ ? record_->turns.size() : 0)) {
    if (record_ && (!unproved_ || unproved_->turns.size() < message.turns.size())) unproved_ = message;
    return false;
  }
  keep(message);
  return true;
}

void Witness::keep(const Game& message) {
  Game game = game_after(message);
  const std::size_t asked = record_ ? record_->turns.size() : 0;
  if (game.is_final()) unwitnessed_ += game.rolls() - (record_ ? record_->rolls() : 0);
  if (record_ && record_->ask && game.turns.size() > asked && game.turns[asked].without != record_->ask->without)
    ++degraded_;
  const bool is_latest = message.rolls() == game.rolls() && message.is_final() == game.is_final() &&
                         message.ask.has_value() == game.ask.has_value() && message.has_ended == game.has_ended &&
                         is_under_way(message) == is_under_way(game);
  if (!message.signature.empty() && (is_latest || !signed_)) signed_ = message;
  record_ = std::move(game);
}

std::optional<std::string> Witness::first_reply() {
  if (!own_part_.empty() || !record_) return secret_.empty() ? std::nullopt : std::optional(own_part_);
  if (record_->is_live()) {
    const auto chain = HashChain::draw();
    if (!chain) return std::nullopt;
    secret_ = chain->save();
    return own_part_ = chain->value(0);
  }
  secret_ = random_seed().value_or("");
  if (secret_.empty()) return std::nullopt;
  return own_part_ = seat_ == 0 ? secret_ : seal_of(record_->terms.commitment.value_or(""), seat_, secret_);
}

std::optional<std::string> Witness::reply_to(const Game& message) {
  if (!record_ || record_->is_final() || record_->has_ended) return std::nullopt;
  if (!is_under_way(*record_)) return first_reply();
  if (seat_ == 0 || secret_.empty() || !has_own_part(*record_) || !is_under_way(message)) return std::nullopt;
  if (!record_->is_live()) return record_->is_sealed() && record_->rolls() == 0 ? std::optional(secret_) : std::nullopt;
  const std::size_t played = record_->turns.size();
  const bool is_asked = message.ask && message.turns.size() == played && message.takes_part(seat_, *message.ask);
  const auto chain = is_asked ? HashChain::resume(secret_) : std::nullopt;
  return chain ? std::optional(chain->value(played + 1)) : std::nullopt;
}

std::optional<std::string> Witness::see(const Receipt& message, const SignatureCheck& signature_holds) {
  const auto game = read_message(message);
  if (contradiction_ || !game || (!game->signature.empty() && !check_signature(*game, signature_holds)))
    return std::nullopt;
  return take(*game) ? reply_to(*game) : std::nullopt;
}

std::string Witness::save(bool with_secret) const {
  std::vector<std::string> parts{std::string(witness_format), decimal(seat_),    with_secret ? secret_ : "", own_part_,
                                 decimal(unwitnessed_),       decimal(degraded_)};
  for (const auto* game : {&record_, &signed_, &contradiction_, &unproved_})
    parts.push_back(*game ? saved_game(**game) : "");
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
       auto* game : {&witness->record_, &witness->signed_, &witness->contradiction_, &witness->unproved_}) {
    const std::string_view part = parts[at++];
    *game = resumed_game(part);
    if (!part.empty() && !*game) return refuse(code::witness_state);
  }
  return witness;
}

}  // namespace fairdice
