#include "live_dealer.hpp"

#include <utility>

#include "../formulas/self_test.hpp"

namespace fairdice {

// Version 1 is the same, with none of its turns put away.
constexpr std::array live_formats{"fairdice-live-1", "fairdice-live-2"};

Expected<LiveDealer> LiveDealer::create() {
  return draw_chain().and_then(
      [](const std::string& chain) { return resume(with_checksum({live_formats.back(), chain, "0", ""})); });
}

Expected<std::size_t> LiveDealer::seat(std::string_view name, bool has_device) {
  if (game().has_begun()) return refuse(code::dealer_game_begun);
  auto number = add_seat(played_.recent, name);
  if (number && has_device) devices_ |= seat_bit(*number);
  values_.resize(game().seats.size());
  return number;
}

Expected<void> LiveDealer::accept(std::size_t number, std::string_view reply) {
  const auto seat = seat_set({number}, game().seats.size());
  if (!seat) return std::unexpected(seat.error());
  if (reply == tagged(game(), lost_reply)) return refuse_at(game(), number, code::dealer_device_lost);
  const std::string tag = tagged(game(), "");
  const bool is_root = reply.starts_with(tag);
  if (is_root) reply.remove_prefix(tag.size());
  if ((devices_ & *seat) == 0 || !is_chain_value(reply) || (!is_root && !game().has_begun()))
    return refuse_at(game(), number, code::dealer_reply_wrong);
  if (game().has_begun())
    return is_root ? refuse_at(game(), number, code::dealer_reply_late) : accept_value(number, std::string(reply));
  if (reply == played_.recent.hash_of(number)) return refuse_at(game(), number, code::dealer_reply_repeated);
  if (std::ranges::contains(game().seats, std::optional<std::string>(reply), &Seat::seal))
    return refuse_at(game(), number, code::dealer_reply_wrong);
  // Until the first ask no value is known, so a player may still come back with another chain.
  played_.recent.hash_of(number) = reply;
  return {};
}

Expected<void> LiveDealer::accept_value(std::size_t number, const std::string& value) {
  const auto root = game().hash_of(number);
  const std::size_t turn = game().last_turn() + 1;
  const ChainValue traced = number < game().traced.size() ? game().traced[number] : ChainValue{};
  const auto known = traced.turn == 0 ? root : traced.value;
  if (value == known || value == values_[number - 1]) return refuse_at(game(), number, code::dealer_reply_repeated);
  if (std::ranges::count(waiting_for(), number) > 0 && value_before(value, turn - traced.turn) == known) {
    values_[number - 1] = value;
    return {};
  }
  // A value of this seat's chain for any turn so far is only late.
  std::string earlier = value;
  for (std::size_t k = 0; k < turn && earlier != root; ++k) earlier = value_before(earlier);
  return refuse_at(game(), number, earlier == root ? code::dealer_reply_late : code::dealer_reply_wrong);
}

std::vector<std::size_t> LiveDealer::waiting_for() const {
  const auto& ask = game().ask;
  std::vector<std::size_t> numbers;
  for (std::size_t number = 1; number <= game().seats.size(); ++number) {
    const bool owes_value = ask && (ask->without & seat_bit(number)) == 0 && values_[number - 1].empty();
    const bool owes = game().has_begun() ? owes_value : !game().hash_of(number);
    if (owes && (devices_ & seat_bit(number)) != 0) numbers.push_back(number);
  }
  return numbers;
}

Expected<void> LiveDealer::ask(std::size_t number, std::string_view shape, std::string_view note,
                               std::span<const std::size_t> without) {
  if (game().has_ended) return refuse(code::dealer_game_ended);
  if (played_.recent.ask) return refuse(code::dealer_ask_open);
  if (game().last_turn() == most_turns) return refuse(code::dealer_chain_spent, {{"limit", most_turns}});
  if (const auto awaited = waiting_for(); !awaited.empty())
    return refuse_at(game(), awaited.front(), code::dealer_waiting);
  if (devices_ == 0) return refuse(code::dealer_no_player);
  return read_ask(number, shape, note, without).transform([this](const Turn& turn) {
    played_.recent.ask.emplace(turn).without &= devices_;
  });
}

Expected<Turn> LiveDealer::read_ask(std::size_t number, std::string_view shape, std::string_view note,
                                    std::span<const std::size_t> without) const {
  const auto absent = seat_set({without.begin(), without.end()}, game().seats.size());
  if (!absent) return std::unexpected(absent.error());
  const auto dice =
      seat_set({number}, game().seats.size()).and_then([shape](SeatSet) { return read_shape_name(shape); });
  if (!dice) return std::unexpected(dice.error());
  return read_note(note).transform([&](const std::string& text) { return Turn{number, *dice, *absent, text}; });
}

Expected<std::vector<unsigned>> LiveDealer::roll(std::span<const std::size_t> without) {
  if (!played_.recent.ask) return refuse(game().has_ended ? code::dealer_game_ended : code::dealer_no_ask);
  const auto given_up = seat_set({without.begin(), without.end()}, game().seats.size());
  if (!given_up) return std::unexpected(given_up.error());
  Turn turn{played_.recent.ask->seat, played_.recent.ask->shape, played_.recent.ask->without};
  for (const std::size_t number : waiting_for()) {
    if ((*given_up & seat_bit(number)) == 0) return refuse_at(game(), number, code::dealer_waiting);
    turn.without |= seat_bit(number);
  }
  std::vector values{chain_value(chain_, game().last_turn() + 1)};
  for (std::string& value : values_) values.push_back(std::exchange(value, ""));
  for (std::size_t party = 0; party < values.size(); ++party) {
    if (!values[party].empty()) played_.recent.secret_of(party) = values[party];
  }
  const Rolls roll = own_scheme()->rolls(terms_of_turn(values), turn.shape, 0, 1);
  played_.recent.ask.reset();
  played_.recent.add_turn(turn, roll.cells);
  played_.put_away_turns();
  return faces_from_one(roll.cells);
}

Expected<void> LiveDealer::end() {
  if (played_.recent.ask) return refuse(code::dealer_ask_open);
  abandon();
  return {};
}

void LiveDealer::abandon() {
  played_.recent.ask.reset();
  played_.recent.has_ended = true;
}

void LiveDealer::take_device_from(std::size_t number) {
  if (game().has_begun()) return;
  devices_ &= ~seat_bit(number);
  played_.recent.hash_of(number).reset();
}

Expected<Receipt> LiveDealer::progress() const {
  return check_seats(game(), 1).transform([this] { return write_message(played_.whole()); });
}

std::string LiveDealer::save() const {
  std::vector<std::string> parts{live_formats.back(), chain_, decimal(devices_), played_.save()};
  parts.insert(parts.end(), values_.begin(), values_.end());
  return with_checksum(parts);
}

Expected<LiveDealer> LiveDealer::resume(std::string_view saved) {
  if (!self_test_passed()) return refuse(code::self_test_failed);
  const std::vector<std::string_view> parts = saved_parts(saved);
  if (parts.size() < 4 || !std::ranges::contains(live_formats, parts[0])) return refuse(code::dealer_state);
  const auto devices = read_number(parts[2], seat_bit(most_seats + 1));
  if (!is_chain(parts[1]) || !devices) return refuse(code::dealer_state);
  LiveDealer dealer;
  dealer.chain_ = parts[1];
  dealer.devices_ = static_cast<SeatSet>(*devices);
  dealer.values_.assign(parts.begin() + 4, parts.end());
  dealer.played_ = LongGame::resume(parts[3]);
  dealer.played_.put_away_turns();
  if (dealer.values_.size() != dealer.game().seats.size()) return refuse(code::dealer_state);
  // A receipt has a seat or more, so a table with none is not read back.
  if (dealer.values_.empty()) {
    dealer.played_.recent.terms.name_scheme(live_scheme());
    dealer.played_.recent.terms.commitment = chain_value(dealer.chain_, 0);
  }
  return dealer;
}

}  // namespace fairdice
