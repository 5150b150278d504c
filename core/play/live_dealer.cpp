#include "live_dealer.hpp"

#include <utility>

#include "../formulas/self_test.hpp"
#include "../read/seats.hpp"
#include "../report/codes.hpp"
#include "../text/unicode.hpp"

namespace fairdice {
namespace {

// Version 1 is the same, with none of its turns put away.
constexpr std::array live_formats{"fairdice-live-1", "fairdice-live-2"};

}  // namespace

Expected<LiveDealer> LiveDealer::create() {
  if (!self_test_passed()) return refuse(code::self_test_failed);
  return HashChain::draw().transform([](const HashChain& chain) {
    LiveDealer dealer;
    dealer.chain_ = chain;
    dealer.played_.recent.terms.name_scheme(live_scheme());
    dealer.played_.recent.terms.commitment = chain.value(0);
    return dealer;
  });
}

std::unexpected<Finding> LiveDealer::refuse_at(const Code& code, std::size_t number) const {
  return std::unexpected(at_seat(code, number, played_.recent.seats[number - 1].name));
}

Expected<SeatSet> LiveDealer::set_of(std::span<const std::size_t> numbers) const {
  SeatSet set = 0;
  for (const std::size_t number : numbers) {
    if (number < 1 || number > game().seats.size())
      return refuse(code::no_such_seat, {{"number", number}, {"count", game().seats.size()}});
    set |= seat_bit(number);
  }
  return set;
}

Expected<std::size_t> LiveDealer::add_seat(std::string_view name, bool has_device) {
  if (game().has_begun()) return refuse(code::dealer_game_begun);
  const auto read = read_seat_name(name);
  if (!read) return std::unexpected(at_seat(read.error(), game().seats.size() + 1, ""));
  Game more = game();
  more.seats.push_back({*read});
  return check_seats(more, 1).transform([&] {
    played_.recent = std::move(more);
    values_.emplace_back();
    if (has_device) devices_ |= seat_bit(values_.size());
    return values_.size();
  });
}

Expected<void> LiveDealer::accept(std::size_t number, std::string_view reply) {
  const auto seat = set_of({&number, 1});
  if (!seat) return std::unexpected(seat.error());
  if (reply == tagged(played_.recent, lost_reply)) return refuse_at(code::dealer_device_lost, number);
  const std::string tag = tagged(played_.recent, "");
  const bool is_root = reply.starts_with(tag);
  if (is_root) reply.remove_prefix(tag.size());
  if ((devices_ & *seat) == 0 || !is_chain_value(reply) || (!is_root && !game().has_begun()))
    return refuse_at(code::dealer_reply_wrong, number);
  if (game().has_begun())
    return is_root ? refuse_at(code::dealer_reply_late, number) : accept_value(number, std::string(reply));
  if (reply == played_.recent.hash_of(number)) return refuse_at(code::dealer_reply_repeated, number);
  if (std::ranges::contains(played_.recent.seats, std::optional<std::string>(reply), &Seat::seal))
    return refuse_at(code::dealer_reply_wrong, number);
  // Until the first ask no value is known, so a player may still come back with another chain.
  played_.recent.hash_of(number) = reply;
  return {};
}

Expected<void> LiveDealer::accept_value(std::size_t number, const std::string& value) {
  const Seat& seat = played_.recent.seats[number - 1];
  const std::size_t turn = game().last_turn() + 1;
  const ChainValue traced = number < played_.recent.traced.size() ? played_.recent.traced[number] : ChainValue{};
  const std::size_t last = traced.turn;
  const auto known = last == 0 ? seat.seal : traced.value;
  if (value == known || value == values_[number - 1]) return refuse_at(code::dealer_reply_repeated, number);
  if (std::ranges::count(waiting_for(), number) > 0 && value_before(value, turn - last) == known) {
    values_[number - 1] = value;
    return {};
  }
  // A value of this seat's chain for any turn so far is only late.
  std::string earlier = value;
  for (std::size_t k = 0; k < turn && earlier != seat.seal; ++k) earlier = value_before(earlier);
  return refuse_at(earlier == seat.seal ? code::dealer_reply_late : code::dealer_reply_wrong, number);
}

std::vector<std::size_t> LiveDealer::waiting_for() const {
  std::vector<std::size_t> numbers;
  for (std::size_t number = 1; number <= game().seats.size(); ++number) {
    const bool owes_value =
        played_.recent.ask && (played_.recent.ask->without & seat_bit(number)) == 0 && values_[number - 1].empty();
    const bool owes = game().has_begun() ? owes_value : !played_.recent.hash_of(number);
    if (owes && (devices_ & seat_bit(number)) != 0) numbers.push_back(number);
  }
  return numbers;
}

Expected<void> LiveDealer::ask(std::size_t number, std::string_view shape, std::string_view note,
                               std::span<const std::size_t> without) {
  if (played_.recent.has_ended) return refuse(code::dealer_game_ended);
  if (played_.recent.ask) return refuse(code::dealer_ask_open);
  if (game().last_turn() == most_turns) return refuse(code::dealer_chain_spent, {{"limit", most_turns}});
  if (const auto awaited = waiting_for(); !awaited.empty()) return refuse_at(code::dealer_waiting, awaited.front());
  if (devices_ == 0) return refuse(code::dealer_no_player);
  const auto absent = set_of({&number, 1}).and_then([&](SeatSet) { return set_of(without); });
  if (!absent) return std::unexpected(absent.error());
  return read_shape_name(shape).and_then([&](Shape read) {
    return read_note(note).transform(
        [&](const std::string& text) { played_.recent.ask = Turn{number, read, *absent & devices_, text}; });
  });
}

Expected<std::vector<unsigned>> LiveDealer::roll(std::span<const std::size_t> without) {
  if (!played_.recent.ask) return refuse(!played_.recent.has_ended ? code::dealer_no_ask : code::dealer_game_ended);
  const auto given_up = set_of(without);
  if (!given_up) return std::unexpected(given_up.error());
  Turn turn{played_.recent.ask->seat, played_.recent.ask->shape, played_.recent.ask->without};
  for (const std::size_t number : waiting_for()) {
    if ((*given_up & seat_bit(number)) == 0) return refuse_at(code::dealer_waiting, number);
    turn.without |= seat_bit(number);
  }
  std::vector values{chain_.value(game().last_turn() + 1)};
  for (std::string& value : values_) values.push_back(std::exchange(value, ""));
  for (std::size_t party = 0; party < values.size(); ++party) {
    if (!values[party].empty()) played_.recent.secret_of(party) = values[party];
  }
  const Rolls roll = own_scheme()->rolls(terms_of_turn(values), turn.shape, 0, 1);
  played_.recent.ask.reset();
  played_.recent.add_turn(turn, roll.cells);
  played_.put_away_turns();
  return faces_from_one(roll);
}

Expected<void> LiveDealer::end() {
  if (played_.recent.ask) return refuse(code::dealer_ask_open);
  played_.recent.has_ended = true;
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
  if (game().has_begun()) return write_receipt(whole());
  // A root that may still be replaced is not shown.
  Game invitation = played_.recent;
  for (Seat& seat : invitation.seats) seat.seal.reset();
  return check_seats(played_.recent, 1).transform([&] { return write_receipt(invitation); });
}

Expected<Receipt> LiveDealer::receipt() const {
  return !played_.recent.has_ended ? refuse(code::dealer_not_ended) : progress();
}

std::string LiveDealer::save() const {
  std::vector<std::string> parts{live_formats.back(), chain_.save(), decimal(devices_), played_.save()};
  parts.insert(parts.end(), values_.begin(), values_.end());
  return with_checksum(parts);
}

Expected<LiveDealer> LiveDealer::resume(std::string_view saved) {
  if (!self_test_passed()) return refuse(code::self_test_failed);
  const std::vector<std::string_view> parts = saved_parts(saved);
  if (parts.size() < 4 || !std::ranges::contains(live_formats, parts[0])) return refuse(code::dealer_state);
  const auto chain = HashChain::resume(parts[1]);
  const auto devices = read_number(parts[2], seat_bit(most_seats + 1));
  if (!chain || !devices) return refuse(code::dealer_state);
  LiveDealer dealer;
  dealer.chain_ = *chain;
  dealer.devices_ = static_cast<SeatSet>(*devices);
  dealer.values_.assign(parts.begin() + 4, parts.end());
  dealer.played_ = LongGame::resume(parts[3]).value_or(LongGame{});
  dealer.played_.put_away_turns();
  if (dealer.values_.size() != dealer.game().seats.size()) return refuse(code::dealer_state);
  // A receipt has a seat or more, so a table with none is not read back.
  if (dealer.values_.empty()) {
    dealer.played_.recent.terms.name_scheme(live_scheme());
    dealer.played_.recent.terms.commitment = chain->value(0);
  }
  return dealer;
}

}  // namespace fairdice
