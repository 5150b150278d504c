// What a game's record accepts and answers. Its verdict is in record_report.cpp.

#include "game_record.hpp"

#include <utility>

#include "../kernel/sha256.hpp"
#include "dealing.hpp"

namespace fairdice {
namespace {

constexpr const char* record_format = "fairdice-record-1";
constexpr std::size_t most_sets_of_dice = 200;

std::size_t number_of(const Shown& list) {
  return (((list.seat * (most_dice + 1)) + list.rolls.shape.dice) * (most_sides + 1)) + list.rolls.shape.sides;
}

std::size_t count_in(const GameRecord::Counts& counts, std::size_t list) {
  for (std::size_t at = 0; at + 1 < counts.size(); at += 2) {
    if (counts[at] == list) return counts[at + 1];
  }
  return 0;
}

}  // namespace

Expected<GameRecord> GameRecord::create(std::size_t seat, bool is_spectator, std::uint64_t now) {
  return Witness::create(is_spectator ? 0 : seat).transform([=](const Witness& witness) {
    GameRecord record;
    record.sets_ = {Witness(witness.seat_, is_spectator)};
    record.began_at_ = now;
    return record;
  });
}

bool GameRecord::has_failed() const {
  return std::ranges::any_of(sets_, [](const Witness& witness) { return witness.contradiction_.has_value(); });
}

std::size_t GameRecord::turns() const {
  std::size_t count = 0;
  for (const Witness& witness : sets_) count += witness.game().last_turn();
  return count;
}

Witness* GameRecord::witness_of(const std::optional<std::string>& commitment) {
  const auto found = std::ranges::find(sets_, commitment, [](const Witness& w) { return w.game().terms.commitment; });
  return found == sets_.end() ? nullptr : &*found;
}

// Only live dice may be replaced, and only once they have ended. Any other commitment goes to the current witness,
// which ignores it unless it is a swap.
Witness* GameRecord::witness_for(const Game& message) {
  if (Witness* known = witness_of(message.terms.commitment)) return known;
  const bool may_replace = current().has_ended && message.is_live() && ended_at_ == 0 && !has_failed() &&
                           sets_.size() < most_sets_of_dice && !sets_.back().is_swap(message);
  if (!may_replace) return ended_at_ > 0 && !sets_.back().has_record() ? nullptr : &sets_.back();
  return &sets_.emplace_back(Witness(seat(), sets_.front().is_spectator_));
}

bool GameRecord::see(const Envelope& envelope, const SignatureCheck& signature_holds, std::uint64_t now) {
  // The next game's first message may come before the page has turned to it.
  if (!hosted_id_.empty() && !envelope.game.empty() && envelope.game != hosted_id_) return false;
  const bool was_empty = !sets_.front().has_record();
  bool is_of_game = false;
  // Dice that come before the record's first were played before this device came in.
  const auto is_first = [this](const Receipt& one) { return one.commitment == sets_.front().game().terms.commitment; };
  const auto first = std::ranges::find_if(envelope.messages, is_first);
  const auto end = envelope.messages.end();
  for (const Receipt& receipt : std::span(first == end ? envelope.messages.begin() : first, end)) {
    const auto message = Witness::read(receipt, signature_holds);
    if (!message) continue;
    Witness* witness = witness_for(*message);
    if (witness == nullptr) continue;
    const Witness::Taken taken = witness->take(*message);
    is_of_game |= taken != Witness::Taken::ignored || witness->game().terms.commitment == message->terms.commitment;
    if (taken == Witness::Taken::after_gap) gap_reply_ = tagged(*message, behind_reply);
    has_news_ |= taken == Witness::Taken::latest && witness == &sets_.back();
    if (sets_.size() > 1 && !sets_.back().has_record() && !sets_.back().contradiction_) sets_.pop_back();
  }
  if (was_empty && sets_.front().has_record())
    std::tie(hosted_id_, said_before_, turns_before_) =
        std::tuple{envelope.game, envelope.turns_before, envelope.turns_before};
  if (!has_finished_dice() || finished_at_ == 0) finished_at_ = has_finished_dice() ? now : 0;
  return is_of_game;
}

// Turns count from the game's start.
std::vector<SeenRoll> GameRecord::turns_after(std::size_t turn) const {
  std::vector<SeenRoll> all;
  std::size_t before = turns_before_;
  for (const Witness& witness : sets_) {
    for (SeenRoll& seen : witness.turns_after(turn - std::min(turn, before)))
      all.emplace_back(std::move(seen)).turn += before;
    before += witness.game().last_turn();
  }
  return all;
}

// Each turn is used once, and in order. Only a device that comes in late may jump: it learns from the page how many
// turns it has missed.
Expected<void> GameRecord::place(const RollCall& call) {
  const auto has_played = [](const Witness& w) { return w.has_own_part(w.game()) && w.game().last_turn() > 0; };
  is_start_fixed_ |= std::ranges::any_of(sets_, has_played);
  const bool is_left_out = current().has_begun() && !sets_.back().has_own_part(current());
  const bool may_jump = !is_start_fixed_ && (call_.turn == 0 || is_left_out);
  const auto allowed = call.check_after(call_, may_jump ? INT32_MAX : std::max(last_turn() + 1, call_.turn));
  if (!allowed) return allowed;
  if (!is_start_fixed_) turns_before_ = std::max(said_before_, call.turn - 1 - std::min(call.turn - 1, turns()));

  // A witness that answered with no page to drive it has played its earlier turns too.
  const std::size_t answered = call_.turn == 0 ? sets_.back().answered_ : 0;
  const bool is_used = call.turn <= turns_before_ || call.turn < answered || (answered > 0 && current().has_ended);
  if (is_used) return refuse(code::turn_used, {{"turn", call.turn}, {"next", last_turn() + 1}});
  return {};
}

Expected<std::optional<std::vector<unsigned>>> GameRecord::roll(RollCall call, bool is_new) {
  const auto shape = seat_set({call.seat}, most_seats).and_then([&](SeatSet) { return read_shape_name(call.shape); });
  if (!shape) return std::unexpected(shape.error());
  if (has_failed()) return refuse(code::game_failed);
  if (sets_.front().has_record() && !sets_.front().game().is_live()) return refuse(code::not_live);
  const bool takes_no_more = ended_at_ > 0 || (sets_.size() == most_sets_of_dice && current().has_ended);
  if (takes_no_more && (call.turn != call_.turn || returned_ != call.turn)) return refuse(code::game_ended);
  call.shape = shape_name(*shape);
  call.position = sha256_hex(call.position);

  if (const auto placed = place(call); !placed) return std::unexpected(placed.error());
  call_ = call;
  has_news_ |= is_new;

  const std::size_t from = returned_ > 0 ? std::min(returned_, call.turn - 1) : call.turn - 1;
  const std::vector<SeenRoll> rolled = call.turn <= last_turn() ? turns_after(from) : std::vector<SeenRoll>{};
  const auto own = std::ranges::find(rolled, call.turn, &SeenRoll::turn);
  const auto told = own == rolled.end() ? uncalled_ask() : *own;
  if (told && (told->seat != call.seat || told->shape != call.shape)) {
    if (own == rolled.end()) refused_turn_ = call.turn;
    return refuse(code::other_roll, {{"turn", call.turn}, {"number", told->seat}, {"otherShape", told->shape}});
  }
  if (own == rolled.end()) return std::nullopt;

  std::transform(rolled.begin(), own, std::back_inserter(passed_over_), saved_roll);
  if (passed_over_.size() > most_passed_over)
    passed_over_.erase(passed_over_.begin(), passed_over_.end() - most_passed_over);
  returned_ = call.turn;
  is_start_fixed_ = true;
  return own->roll;
}

bool GameRecord::is_called_for() const {
  const auto& ask = current().ask;
  return ask && !current().has_ended && ended_at_ == 0 && !has_failed() && call_.turn == last_turn() + 1 &&
         call_.seat == ask->seat && call_.shape == shape_name(ask->shape);
}

std::optional<SeenRoll> GameRecord::uncalled_ask() const {
  const auto& ask = current().ask;
  if (!ask || current().has_ended || is_called_for()) return std::nullopt;
  return SeenRoll{last_turn() + 1, ask->seat, shape_name(ask->shape), {}};
}

std::optional<std::string> GameRecord::reply(bool may_answer) {
  if (ended_at_ > 0 || has_failed() || sets_.back().is_spectator_) return std::nullopt;
  if (gap_reply_) return std::exchange(gap_reply_, std::nullopt);
  if (!std::exchange(has_news_, false)) return std::nullopt;
  auto text = sets_.back().reply(may_answer);
  is_start_fixed_ |= sets_.back().answered_ > 0;
  return text;
}

std::optional<std::string> GameRecord::answer(const Envelope& envelope, const SignatureCheck& signature_holds) {
  if (envelope.game.empty() && envelope.messages.size() == 1)
    return sets_.back().see(envelope.messages[0], signature_holds);
  see(envelope, signature_holds, 1);
  return reply(true);
}

std::vector<std::string> GameRecord::commitments() const {
  std::vector<std::string> all;
  for (const Witness& witness : sets_) {
    if (witness.has_record()) all.push_back(witness.game().terms.commitment.value_or(""));
  }
  return all;
}

GameRecord::Counts GameRecord::counts() const {
  if (current().is_live()) return {0, turns()};
  Counts counts;
  for (const Shown& list : current().lists) counts.insert(counts.end(), {number_of(list), list.rolls.size()});
  return counts;
}

std::vector<SeenRoll> GameRecord::rolls_since(const Counts& earlier) const {
  if (current().is_live()) return turns_after(turns_before_ + count_in(earlier, 0));
  std::vector<SeenRoll> all;
  for (const Shown& list : current().lists) {
    for (std::size_t at = count_in(earlier, number_of(list)); at < list.rolls.size(); ++at)
      all.push_back({0, list.seat, shape_name(list.rolls.shape), faces_from_one(list.rolls[at])});
  }
  return all;
}

SavedFields GameRecord::fields() {
  auto& [dropped, recent, early, failed] = of_others_;
  return {{"hosted", &hosted_id_},       {"said", &said_before_},     {"before", &turns_before_},
          {"fixed", &is_start_fixed_},   {"returned", &returned_},    {"taps", &needs_taps_},
          {"tapped", &tapped_},          {"excused", &is_excused_},   {"began", &began_at_},
          {"ended", &ended_at_},         {"finished", &finished_at_}, {"refused", &refused_turn_},
          {"turn", &call_.turn},         {"roller", &call_.seat},     {"shape", &call_.shape},
          {"position", &call_.position}, {"passed", &passed_over_},   {"others0", &dropped},
          {"others1", &recent},          {"others2", &early},         {"others3", &failed}};
}

std::string GameRecord::save(bool with_secrets) const {
  std::vector<std::string> parts{record_format, write_fields(GameRecord(*this).fields())};
  for (const Witness& witness : sets_) parts.push_back(separated_by('|', witness.save(with_secrets)));
  return with_checksum(parts);
}

Expected<GameRecord> GameRecord::resume(std::string_view saved) {
  const std::vector<std::string_view> whole{record_format, "", saved};
  const std::vector<std::string_view> parts = saved.starts_with(record_format) ? saved_parts(saved) : whole;
  if (parts.size() < 3 || parts.size() > most_sets_of_dice + 2) return refuse(code::witness_state);
  GameRecord record;
  for (const std::string_view part : std::span(parts).subspan(2)) {
    auto witness = Witness::resume(separated_by(':', part));
    if (!witness) return std::unexpected(witness.error());
    record.sets_.push_back(std::move(*witness));
  }
  read_fields(parts[1], record.fields());
  return record;
}

}  // namespace fairdice
