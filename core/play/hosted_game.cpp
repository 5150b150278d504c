#include "hosted_game.hpp"

#include <utility>

#include "../read/seats.hpp"
#include "../report/limits.hpp"

namespace fairdice {
namespace {

constexpr std::string_view hosted_format = "fairdice-hosted-1";

}  // namespace

Expected<HostedGame> HostedGame::create(std::string id, std::span<const Player> players) {
  if (id.empty()) return refuse(code::missing_field, {{"field", "gameId"}});
  if (id.size() > limit::note_bytes) return refuse(code::too_long, {{"field", "gameId"}, {"limit", limit::note_bytes}});
  if (std::ranges::all_of(players, &Player::bot)) return refuse(code::dealer_no_player);
  return LiveDealer::create().and_then([&](LiveDealer&& dealer) {
    HostedGame game;
    game.dealer_ = std::move(dealer);
    game.id_ = std::move(id);
    game.players_.assign(players.begin(), players.end());
    return game.seat_players().transform([&game] { return std::move(game); });
  });
}

Expected<void> HostedGame::seat_players() {
  for (std::size_t seat = 1; const auto& [name, bot] : players_) {
    const auto seated = bot || (left_ & seat_bit(seat)) != 0 ? dealer_.house_seat(name) : dealer_.seat(name);
    if (!seated) return std::unexpected(seated.error());
    ++seat;
  }
  has_news_ = true;
  return {};
}

Expected<void> HostedGame::replace_dice() {
  return LiveDealer::create().and_then([this](LiveDealer&& fresh) {
    dealer_.abandon();
    turns_before_replaced_ = std::exchange(turns_before_, turns());
    ended_.push_back(saved_game(dealer_.whole()));
    dealer_ = std::move(fresh);
    lost_ = 0;
    return seat_players();
  });
}

// Takes every step that waits for nobody.
Expected<void> HostedGame::advance() {
  if (has_ended()) return {};
  const auto awaits_only = [this](SeatSet seats) {
    return std::ranges::all_of(waiting_for(), [seats](std::size_t seat) { return (seats & seat_bit(seat)) != 0; });
  };
  const SeatSet absent = without_ | left_;
  if (call_.turn > turns() && !dealer_.game().ask && lost_ == 0 && awaits_only(absent)) {
    for (const std::size_t seat : waiting_for()) dealer_.take_device_from(seat);
    if (const auto asked = dealer_.ask(call_.seat, call_.shape, note_, seats_of(absent)); !asked) return asked;
    has_news_ = true;
  }
  if (dealer_.game().ask && awaits_only(absent | lost_)) {
    auto rolled = dealer_.roll(waiting_for());
    if (!rolled) return std::unexpected(rolled.error());
    dice_ = std::move(*rolled);
    has_news_ = true;
  }
  // An open ask is rolled first, since a device may have answered it.
  const bool is_spent = lost_ != 0 || dealer_.game().last_turn() == most_turns;
  return is_spent && !dealer_.game().ask ? replace_dice() : Expected<void>{};
}

// No roll can follow once no player is left to give a root.
void HostedGame::advance_or_end() {
  if (!advance()) end();
}

bool HostedGame::receive(std::size_t seat, std::string_view reply) {
  if (seat < 1 || seat > players_.size() || players_[seat - 1].bot) return false;
  if (reply.ends_with(behind_reply)) return true;
  if (has_ended() || (left_ & seat_bit(seat)) != 0) return false;
  if (reply == tagged(dealer_.game(), lost_reply) && dealer_.game().has_begun()) {
    lost_ |= seat_bit(seat);
  } else if (!dealer_.accept(seat, reply)) {
    return false;
  }
  advance_or_end();
  return false;
}

Expected<void> HostedGame::call(RollCall call, std::string_view note, std::span<const std::size_t> without) {
  const auto shape = read_note(note).and_then([&call](const std::string&) { return read_shape_name(call.shape); });
  if (!shape) return std::unexpected(shape.error());
  const auto absent = dealer_.set_of({&call.seat, 1}).and_then([&](SeatSet) { return dealer_.set_of(without); });
  if (!absent) return std::unexpected(absent.error());
  call.shape = shape_name(*shape);
  if (has_ended() && call.turn > turns()) return refuse(code::game_ended);
  if (const auto allowed = call.check_after(call_, turns() + 1); !allowed || call.turn <= turns()) return allowed;

  if (call.turn != call_.turn) std::tie(note_, without_) = std::pair{std::string(note), 0U};
  without_ |= *absent;
  call_ = std::move(call);
  has_news_ = true;
  return advance();
}

Expected<void> HostedGame::leave(std::size_t seat) {
  return dealer_.set_of({&seat, 1}).transform([this, seat](SeatSet bit) {
    left_ |= bit;
    dealer_.take_device_from(seat);
    advance_or_end();
  });
}

void HostedGame::end() {
  has_news_ = true;
  dealer_.abandon();
}

Receipt HostedGame::message(Game game, std::size_t set) const {
  game.game_id = id_ + "/" + decimal(set);
  // A root that may still be replaced is not shown.
  for (Seat& seat : game.seats) {
    if (!game.has_begun()) seat.seal.reset();
  }
  return write_receipt(game);
}

Envelope HostedGame::take_news() {
  Envelope news{{}, id_, turns_before_replaced_.value_or(turns_before_)};
  if (std::exchange(turns_before_replaced_, std::nullopt))
    news.messages.push_back(message(resumed_game(ended_.back()).value_or(Game{}), ended_.size()));
  // During play, the last turn is enough for a device that has had the ones before.
  if (std::exchange(has_news_, false))
    news.messages.push_back(message(has_ended() ? dealer_.whole() : dealer_.game(), ended_.size() + 1));
  return news;
}

Envelope HostedGame::everything() const {
  Envelope all{{}, id_, 0};
  for (const std::string& saved : ended_)
    all.messages.push_back(message(resumed_game(saved).value_or(Game{}), all.messages.size() + 1));
  all.messages.push_back(message(dealer_.whole(), ended_.size() + 1));
  return all;
}

std::string HostedGame::save() const {
  SavedWriter saved;
  saved.add("id", id_)
      .add("before", turns_before_)
      .add("note", note_)
      .add("without", without_)
      .add("left", left_)
      .add("lost", lost_);
  call_.save(saved);
  for (const auto& [name, bot] : players_) saved.add("player", (bot ? "b" : "d") + name);
  for (const unsigned face : dice_) saved.add("face", face);
  std::vector<std::string> parts{std::string(hosted_format), saved.text(), nested(dealer_.save())};
  parts.insert(parts.end(), ended_.begin(), ended_.end());
  return with_checksum(parts);
}

Expected<HostedGame> HostedGame::resume(std::string_view text) {
  const std::vector<std::string_view> parts = saved_parts(text);
  if (parts.size() < 3 || parts[0] != hosted_format) return refuse(code::dealer_state);
  return LiveDealer::resume(unnested(parts[2])).transform([&parts](LiveDealer&& dealer) {
    HostedGame game;
    game.dealer_ = std::move(dealer);
    const SavedReader saved(parts[1]);
    game.id_ = saved.text("id");
    game.turns_before_ = saved.number("before");
    game.note_ = saved.text("note");
    game.without_ = saved.number("without");
    game.left_ = saved.number("left");
    game.lost_ = saved.number("lost");
    game.call_ = RollCall::resume(saved);
    for (const std::string_view player : saved.all("player"))
      game.players_.push_back({std::string(player.substr(1)), player.starts_with('b')});
    for (const std::string_view face : saved.all("face"))
      game.dice_.push_back(static_cast<unsigned>(read_number(face, most_sides).value_or(0)));
    game.ended_.assign(parts.begin() + 3, parts.end());
    return game;
  });
}

}  // namespace fairdice
