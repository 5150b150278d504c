#include "hosted_game.hpp"

#include <utility>

namespace fairdice {

constexpr const char* hosted_format = "fairdice-hosted-1";

Expected<HostedGame> HostedGame::create(std::string id, std::span<const Player> players) {
  if (id.empty()) return refuse(code::missing_field, {{"field", "gameId"}});
  if (id.size() > limit::note_bytes) return refuse(code::too_long, {{"field", "gameId"}, {"limit", limit::note_bytes}});
  if (std::ranges::all_of(players, &Player::bot)) return refuse(code::dealer_no_player);
  HostedGame game;
  game.id_ = std::move(id);
  game.players_.assign(players.begin(), players.end());
  return game.start_dice().transform([&game] { return std::move(game); });
}

// Any dice that were in play end, and the players take their seats at new ones.
Expected<void> HostedGame::start_dice() {
  auto fresh = LiveDealer::create();
  if (!fresh) return std::unexpected(fresh.error());
  for (std::size_t seat = 1; seat <= players_.size(); ++seat) {
    const auto& [name, bot] = players_[seat - 1];
    const auto seated = fresh->seat(name, !bot && (left_ & seat_bit(seat)) == 0);
    if (!seated) return std::unexpected(seated.error());
  }
  if (dealer_.game().is_live()) {
    dealer_.abandon();
    turns_before_replaced_ = std::exchange(turns_before_, turns());
    ended_.push_back(saved_game(dealer_.played_.whole()));
  }
  dealer_ = std::move(*fresh);
  lost_ = 0;
  has_news_ = true;
  return {};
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
  return is_spent && !dealer_.game().ask ? start_dice() : Expected<void>{};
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
  // No roll can follow once no player is left to give a root.
  if (!advance()) end();
  return false;
}

Expected<void> HostedGame::call(RollCall call, std::string_view note, std::span<const std::size_t> without) {
  const auto ask = dealer_.read_ask(call.seat, call.shape, note, without);
  if (!ask) return std::unexpected(ask.error());
  call.shape = shape_name(ask->shape);
  if (has_ended() && call.turn > turns()) return refuse(code::game_ended);
  if (const auto allowed = call.check_after(call_, turns() + 1); !allowed || call.turn <= turns()) return allowed;

  if (call.turn != call_.turn) std::tie(note_, without_) = std::pair{std::string(note), 0U};
  without_ |= ask->without;
  call_ = std::move(call);
  has_news_ = true;
  return advance();
}

Expected<void> HostedGame::leave(std::size_t seat) {
  return seat_set({seat}, players_.size()).transform([this, seat](SeatSet bit) {
    left_ |= bit;
    dealer_.take_device_from(seat);
    if (!advance()) end();
  });
}

void HostedGame::end() {
  has_news_ = true;
  dealer_.abandon();
}

// Sets of dice count from 1, and the last is in play.
Receipt HostedGame::message(std::size_t set, bool is_whole) const {
  Game game = set <= ended_.size() ? resumed_game(ended_[set - 1]).value_or(Game{}) : dealer_.game();
  if (set > ended_.size() && is_whole) game = dealer_.played_.whole();
  game.game_id = id_ + "/" + decimal(set);
  return write_message(std::move(game));
}

Envelope HostedGame::take_news() {
  Envelope news{{}, id_, turns_before_replaced_.value_or(turns_before_)};
  if (std::exchange(turns_before_replaced_, std::nullopt)) news.messages.push_back(message(ended_.size(), true));
  // During play, the last turn is enough for a device that has had the ones before.
  if (std::exchange(has_news_, false)) news.messages.push_back(message(ended_.size() + 1, has_ended()));
  return news;
}

Envelope HostedGame::everything() const {
  Envelope all{{}, id_, 0};
  for (std::size_t set = 1; set <= ended_.size() + 1; ++set) all.messages.push_back(message(set, true));
  return all;
}

// A player is saved as their name, after "b" for a bot or "d" for a device.
SavedFields HostedGame::fields(std::vector<std::string>& players) {
  return {{"id", &id_},
          {"before", &turns_before_},
          {"note", &note_},
          {"without", &without_},
          {"left", &left_},
          {"lost", &lost_},
          {"turn", &call_.turn},
          {"roller", &call_.seat},
          {"shape", &call_.shape},
          {"position", &call_.position},
          {"player", &players},
          {"face", &dice_}};
}

std::string HostedGame::save() const {
  std::vector<std::string> players(players_.size());
  std::ranges::transform(players_, players.begin(), [](const Player& one) { return (one.bot ? "b" : "d") + one.name; });
  std::vector<std::string> parts{hosted_format, write_fields(HostedGame(*this).fields(players)),
                                 separated_by('|', dealer_.save())};
  parts.insert(parts.end(), ended_.begin(), ended_.end());
  return with_checksum(parts);
}

Expected<HostedGame> HostedGame::resume(std::string_view text) {
  const std::vector<std::string_view> parts = saved_parts(text);
  if (parts.size() < 3 || parts[0] != hosted_format) return refuse(code::dealer_state);
  return LiveDealer::resume(separated_by(':', parts[2])).transform([&parts](LiveDealer&& dealer) {
    HostedGame game;
    game.dealer_ = std::move(dealer);
    std::vector<std::string> players;
    read_fields(parts[1], game.fields(players));
    for (const std::string& player : players) game.players_.push_back({player.substr(1), player.starts_with('b')});
    game.ended_.assign(parts.begin() + 3, parts.end());
    return game;
  });
}

}  // namespace fairdice
