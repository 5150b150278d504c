// What a witness accepts and answers. What it makes of that is in witness_report.cpp.

#include "witness.hpp"

#include <bit>

#include "../kernel/self_test.hpp"
#include "../read/commitment.hpp"
#include "dealing.hpp"

namespace fairdice {
namespace {

// Only what binds from the first message on. Until play is under way, seats and seeds are free to change.
Game settings_of(const Game& game) {
  Game bare{game.terms, std::vector<Seat>(game.seats.empty() ? 0 : 1)};
  bare.terms.client_seed = bare.terms.server_seed = std::nullopt;
  if (bare.is_live()) bare.terms.first_index.reset();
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
  return Witness(seat, false);
}

bool Witness::has_own_part(const Game& told) const {
  return seat_ <= told.seats.size() && (seat_ == 0 ? told.terms.client_seed : told.hash_of(seat_)) == own_part_;
}

// It has rolls or an ending, or else this device's part and all that the device waits for before it gives a secret.
bool Witness::is_under_way(const Game& told) const {
  if (told.rolls() > 0 || told.last_turn() > 0 || told.is_final() || told.has_ended) return true;
  return has_own_part(told) && (told.is_live() ? told.ask.has_value() : told.seats.empty() || told.is_sealed());
}

// An unsigned `gameId` shows nothing, since sites reuse a room's id.
bool Witness::is_swap(const Game& message) const {
  const auto is_own = [this](const std::optional<std::string>& value) {
    return value == own_part_ || value == secret_;
  };
  const auto has_own = [&](const Seat& seat) { return is_own(seat.seal) || is_own(seat.seed); };
  const auto statement = message.signature.empty() ? std::nullopt : resumed_game(signed_);
  // A root is public, so another player may give it as theirs for other dice.
  const bool is_seated = message.is_live() ? has_own_part(message) : std::ranges::any_of(message.seats, has_own);
  return (statement && is_same_signed_game(*statement, message)) || is_own(message.terms.client_seed) || is_seated;
}

bool Witness::awaits_outcome() const {
  if (contradiction_ || own_part_.empty()) return false;
  if (game().is_live()) return answered_ > game().last_turn();
  return !game().is_final() && (seat_ == 0 || (game().is_sealed() && has_own_part(game())));
}

// The message must be of this game, with as many seats as are fixed.
Game Witness::game_after(const Game& known, const Game& message) const {
  Game after = tidied(message);
  if (is_under_way(known)) return is_under_way(after) ? merged(known, after) : known;
  if (!is_under_way(after) && after.seats.size() < known.seats.size()) return known;
  for (Turn& turn : after.turns) turn.note.clear();
  if (!known.game_id.empty()) after.game_id = known.game_id;
  return after;
}

// The message is to the record what a receipt is to a pin.
Inquiry Witness::inquiry_into(const Game& message, bool is_record) const {
  Inquiry inquiry({tidied(message), Source::witness, Origin::device, true}, false);
  const bool has_begun = is_under_way(inquiry.game());
  const auto add = [&](const Game& earlier) {
    const bool binds_all = has_begun && is_under_way(earlier);
    inquiry.accounts.push_back({binds_all ? tidied(earlier) : settings_of(earlier), Source::witness, Origin::device});
  };
  if (has_record() && !is_record) add(message.turns_before() < game().turns_before() ? record_.whole() : game());
  if (unproved_) add(*unproved_);
  return inquiry;
}

std::optional<Game> Witness::read(const Receipt& message, const SignatureCheck& signature_holds) {
  auto game = read_message(message);
  if (!game || (!game->signature.empty() && !check_signature(*game, signature_holds))) return std::nullopt;
  return std::move(*game);
}

Witness::Taken Witness::take(const Game& message) {
  const bool is_of_this_game = game().terms.commitment == message.terms.commitment;
  const bool has_this_seat = is_spectator_ || (seat_ == 0 ? message.seats.empty() : seat_ <= message.seats.size());
  if (contradiction_ || (has_record() && !is_of_this_game && !is_swap(message))) return Taken::ignored;
  if (!has_this_seat && (!has_record() || (is_of_this_game && !is_under_way(tidied(message))))) return Taken::ignored;
  if (message.turns_before() > game().last_turn() && (is_of_this_game || !has_record())) return Taken::after_gap;

  Inquiry inquiry = inquiry_into(message);
  inquiry.game().traced = game().traced;
  const Judgement judgement = judge(inquiry.accounts, false);
  if (std::ranges::contains(judgement.faults, Fault::Kind::not_for_table, &Fault::kind)) return Taken::ignored;
  if (std::ranges::any_of(judgement.faults, &Fault::breaks_rules)) {
    contradiction_ = message;
    return Taken::ignored;
  }
  if (judgement.lists.empty() && message.last_turn() > game().last_turn()) {
    if (has_record() && (!unproved_ || unproved_->last_turn() < message.last_turn())) unproved_ = message;
    return Taken::ignored;
  }
  keep(message);
  const bool is_latest = is_under_way(message) && message.last_turn() == game().last_turn() &&
                         message.ask.has_value() == game().ask.has_value();
  return is_latest || !is_under_way(game()) ? Taken::latest : Taken::older;
}

void Witness::keep(const Game& message) {
  Game after = game_after(game(), message);
  if (after.is_final()) unwitnessed_ += after.rolls() - game().rolls();
  if (game().ask && is_under_way(game()) && after.last_turn() > game().last_turn()) {
    // The player can know whether their own device was asleep. It was not, if it answered.
    const SeatSet own = seat_ == 0 || answered_ > game().last_turn() ? 0 : seat_bit(seat_);
    const SeatSet dropped = after.turns[game().turns.size()].without & ~game().ask->without & ~own;
    if (dropped != 0 && degraded_++ == 0)
      std::tie(degraded_turn_, degraded_seat_) = std::pair{game().last_turn() + 1, std::countr_zero(dropped) + 1};
  }
  // An ask that this device did not answer may be dropped freely.
  if (after.has_ended && answered_ <= after.last_turn()) after.ask.reset();
  if (unproved_ && unproved_->last_turn() <= after.last_turn()) unproved_.reset();

  const bool is_latest =
      (after.is_live() ? message.last_turn() == after.last_turn() : message.rolls() == after.rolls()) &&
      message.is_final() == after.is_final() && message.has_ended == after.has_ended &&
      (message.ask || !after.ask || after.has_ended) && is_under_way(message) == is_under_way(after);
  if (!message.signature.empty() && (is_latest || signed_.empty())) signed_ = saved_game(message);
  record_.recent = std::move(after);
  // An operator that sends the whole game each time has it all checked each time.
  if (message.turns_before() > 0 || game().turns_before() > 0) record_.put_away_turns();
}

std::optional<std::string> Witness::first_reply() {
  if (own_part_.empty()) {
    const auto drawn = game().is_live() ? draw_chain() : random_seed();
    if (!drawn) return std::nullopt;
    secret_ = *drawn;
    own_part_ = game().is_live() ? chain_value(secret_, 0) : secret_;
    if (game().is_table()) own_part_ = seal_of(game().terms.commitment.value_or(""), seat_, secret_);
  }
  if (secret_.empty()) return std::nullopt;
  return game().is_live() ? tagged(game(), own_part_) : own_part_;
}

std::optional<std::string> Witness::reply(bool may_answer) {
  if (!has_record() || contradiction_ || is_spectator_ || game().is_final() || game().has_ended) return std::nullopt;
  if (game().has_begun() && !has_own_part(game())) return tagged(game(), lost_reply);
  if (!is_under_way(game())) return first_reply();
  if (seat_ == 0 || secret_.empty() || !has_own_part(game())) return std::nullopt;
  if (!game().is_live()) return game().is_sealed() && game().rolls() == 0 ? std::optional(secret_) : std::nullopt;
  if (!may_answer || !game().ask || !game().takes_part(seat_, *game().ask) || !is_chain(secret_)) return std::nullopt;
  answered_ = game().last_turn() + 1;
  return chain_value(secret_, answered_);
}

std::optional<std::string> Witness::see(const Receipt& message, const SignatureCheck& signature_holds) {
  const auto told = read(message, signature_holds);
  const Taken taken = told ? take(*told) : Taken::ignored;
  if (told && taken == Taken::after_gap) return tagged(*told, behind_reply);
  return taken == Taken::latest ? reply(true) : std::nullopt;
}

std::vector<SeenRoll> Witness::turns_after(std::size_t turn) const {
  if (turn >= game().last_turn()) return {};
  const Game played = turn < game().turns_before() ? record_.whole() : game();
  const Dice dice(played);
  std::vector<SeenRoll> seen;
  for (std::size_t k = turn + 1; k <= played.last_turn(); ++k) {
    const Turn& one = played.turns[k - 1 - played.turns_before()];
    const Rolls roll = own_scheme()->rolls(dice.terms_for(k), one.shape, 0, 1);
    seen.push_back({k, one.seat, shape_name(one.shape), faces_from_one(roll.cells)});
  }
  return seen;
}

SavedFields Witness::fields() {
  return {
      {"answered", &answered_}, {"spectator", &is_spectator_}, {"turn", &degraded_turn_}, {"seat", &degraded_seat_}};
}

std::string Witness::save(bool with_secret) const {
  const auto saved = [](const std::optional<Game>& game) { return game ? saved_game(*game) : ""; };
  return with_checksum({"fairdice-witness-2", decimal(seat_), with_secret ? secret_ : "", own_part_,
                        decimal(unwitnessed_), decimal(degraded_), has_record() ? record_.save() : "", signed_,
                        saved(contradiction_), saved(unproved_), write_fields(Witness(*this).fields())});
}

Expected<Witness> Witness::resume(std::string_view saved) {
  const std::vector<std::string_view> parts = saved_parts(saved);
  const bool is_version_1 = parts.size() == 10 && parts[0] == "fairdice-witness-1";
  if (!is_version_1 && (parts.size() != 11 || parts[0] != "fairdice-witness-2")) return refuse(code::witness_state);
  const auto number = [&parts](std::size_t at) {
    return static_cast<std::size_t>(read_number(parts[at], UINT32_MAX).value_or(0));
  };
  auto witness = create(number(1));
  if (!witness) return witness;
  witness->secret_ = parts[2];
  witness->own_part_ = parts[3];
  witness->unwitnessed_ = number(4);
  witness->degraded_ = number(5);
  witness->record_ = LongGame::resume(parts[6]);
  witness->signed_ = parts[7];
  witness->contradiction_ = resumed_game(parts[8]);
  witness->unproved_ = resumed_game(parts[9]);
  if (witness->has_record() == parts[6].empty() || witness->contradiction_.has_value() == parts[8].empty())
    return refuse(code::witness_state);

  // Anyone can write an evidence file, so its contradiction must be one.
  if (const auto& message = witness->contradiction_) {
    const Judgement judgement = judge(witness->inquiry_into(*message).accounts, false);
    if (std::ranges::none_of(judgement.faults, &Fault::breaks_rules)) witness->contradiction_.reset();
  }

  const Game& game = witness->game();
  // Version 1 answered every ask that it could.
  const bool was_asked = game.ask && witness->has_own_part(game) && game.takes_part(witness->seat_, *game.ask);
  if (is_version_1) witness->answered_ = game.last_turn() + (was_asked ? 1 : 0);
  if (!is_version_1) read_fields(parts[10], witness->fields());
  return witness;
}

}  // namespace fairdice
