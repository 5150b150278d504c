#include "live.hpp"

#include "../report/codes.hpp"
#include "../report/limits.hpp"
#include "../text/unicode.hpp"
#include "commitment.hpp"
#include "keys.hpp"
#include "roll_list.hpp"
#include "seats.hpp"
#include "values.hpp"

namespace fairdice {
namespace {

std::unexpected<Finding> wrong_in_turn(std::string_view key, std::string_view text) {
  return refuse(code::turn_field, {{"field", "turns"}, {"key", excerpt(key)}, {"text", excerpt(text)}});
}

// Reads the turns in their order, and then the ask.
class TurnReader {
 public:
  explicit TurnReader(Account& account) : account_(account) {}

  Expected<void> read(std::string_view turns, std::string_view ask) {
    auto read = turns.starts_with('[') ? read_list(turns) : read_spelt(turns);
    is_ask_ = true;
    if (read && !ask.empty()) {
      const auto take_object = [this](Json object) { return take_json(object); };
      read = ask.starts_with('{') ? read_document(ask, "ask").and_then(take_object) : take_spelt(ask);
    }
    if (!read) read.error().with({{"turn", account_.turns.size() + 1}});
    return read;
  }

 private:
  // One turn's values, as text.
  struct Written {
    std::string seat;
    std::string shape;
    std::string roll;
    std::string without;
    std::string note;
    std::string turn;
  };

  Expected<void> read_list(std::string_view text) {
    return read_document(text, "list of turns").and_then([this](Json list) {
      Expected<void> read;
      list.each([&](std::string_view, Json object) { read = read ? take_json(object) : read; });
      return read;
    });
  }

  Expected<void> read_spelt(std::string_view text) {
    while (!text.empty()) {
      const std::string_view turn = text.substr(0, text.find_first_of("abcdefghijkl", 1));
      if (auto taken = take_spelt(turn); !taken) return taken;
      text.remove_prefix(turn.size());
    }
    return {};
  }

  // A turn has no use for any other key, and one could hold another roll.
  Expected<void> take_json(Json object) {
    constexpr std::array keys{"seat", "shape", "roll", "without", "note", "turn"};
    constexpr std::array fields{&Written::seat,    &Written::shape, &Written::roll,
                                &Written::without, &Written::note,  &Written::turn};
    if (!object.is_object()) return wrong_in_turn("turn", object.written);
    Written written;
    Expected<void> read;
    object.each([&](std::string_view key, Json value) {
      const auto at = static_cast<std::size_t>(std::ranges::find(keys, lower_case(key)) - keys.begin());
      const auto text = value.is_null() ? "" : rolls_text(value);
      if (at == keys.size() || !text || !(written.*fields[at]).empty()) {
        read = wrong_in_turn(key, value.written);
      } else {
        written.*fields[at] = *text;
      }
    });
    return read.and_then([&] { return take(written); });
  }

  Expected<void> take_spelt(std::string_view text) {
    Written written;
    written.seat = text.front() >= 'a' ? decimal(text.front() - 'a' + 1) : "?";
    for (text.remove_prefix(1); !text.empty() && text.back() >= 'A' && text.back() <= 'L'; text.remove_suffix(1))
      written.without += decimal(text.back() - 'A' + 1) + " ";
    if (is_ask_) {
      written.shape = text;
      return take(written);
    }
    written.roll = text.substr(0, text.find('s'));
    const std::string_view sides = text.contains('s') ? text.substr(text.find('s') + 1) : "6";
    const std::size_t dice = sides.size() > 1 ? std::ranges::count(written.roll, '-') + 1 : written.roll.size();
    written.shape = decimal(dice) + "d" + std::string(sides);
    return take(written);
  }

  [[nodiscard]] std::size_t seat_in(std::string_view text) const {
    return static_cast<std::size_t>(read_number(text, account_.seats.size()).value_or(0));
  }

  Expected<void> take(const Written& written) {
    const std::size_t number = account_.turns.size() + 1;
    if (number > last_link) return refuse(code::too_many_rolls, {{"field", "turns"}, {"limit", last_link}});
    if (!written.turn.empty() && written.turn != decimal(number)) return wrong_in_turn("turn", written.turn);
    const auto shape = read_shape_name(written.shape);
    const auto note = read_note(written.note);
    if (!note) return std::unexpected(note.error());
    if (!shape) return wrong_in_turn("shape", written.shape);
    LiveTurn turn{seat_in(written.seat), *shape, read_rolls(written.roll, *shape).value_or(Rolls{}).cells, 0, *note};
    if (turn.seat == 0) return wrong_in_turn("seat", written.seat);
    if (is_ask_ ? !written.roll.empty() : turn.roll.size() != shape->dice) return wrong_in_turn("roll", written.roll);
    for (std::string_view rest = trim(written.without); !rest.empty();) {
      const std::size_t seat = seat_in(rest.substr(0, rest.find(' ')));
      if (seat == 0 || account_.seats[seat - 1].root.empty()) return wrong_in_turn("without", written.without);
      turn.without |= seat_bit(seat);
      rest = rest.contains(' ') ? rest.substr(rest.find(' ') + 1) : "";
    }
    (is_ask_ ? account_.ask.emplace() : account_.turns.emplace_back()) = std::move(turn);
    return {};
  }

  Account& account_;
  bool is_ask_ = false;
};

std::string turn_as_json(const LiveTurn& turn, std::size_t number) {
  std::string without;
  for (const std::size_t seat : seats_of(turn.without)) without += (without.empty() ? "" : ",") + decimal(seat);
  std::string json = turn.roll.empty() ? R"({"turn":)" + decimal(number) + "," : "{";
  json.append(R"("seat":)").append(decimal(turn.seat)).append(R"(,"shape":")").append(shape_name(turn.shape)) += '"';
  if (!turn.roll.empty()) json.append(R"(,"roll":")").append(format_roll(turn.roll, turn.shape)) += '"';
  if (!without.empty()) json.append(R"(,"without":[)").append(without) += ']';
  if (!turn.note.empty()) json.append(R"(,"note":)").append(json_string(turn.note));
  return json + "}";
}

}  // namespace

bool is_live(const Receipt& receipt) { return says_live("scheme", receipt.scheme); }

Finding at_turn(Finding finding, std::size_t turn) { return turn == 0 ? finding : finding.with({{"turn", turn}}); }

Expected<std::string> read_note(std::string_view text) {
  if (text.size() > limit::note_bytes) return refuse(code::too_long, {{"field", "note"}, {"limit", limit::note_bytes}});
  return std::string(text);
}

Expected<Account> read_live(const Receipt& receipt) {
  constexpr std::array taken{&Receipt::commitment,   &Receipt::server_seed,
                             &Receipt::scheme,       &Receipt::seats,
                             &Receipt::turns,        &Receipt::ask,
                             &Receipt::end,          &Receipt::game_id,
                             &Receipt::operator_key, &Receipt::operator_signature};
  for (const auto& [key, field] : all_fields) {
    const std::size_t most =
        field == &Receipt::turns || field == &Receipt::seats ? limit::turns_bytes : limit::seed_bytes;
    if ((receipt.*field).size() > most) return refuse(code::too_long, {{"field", key}, {"limit", most}});
    if (!unwrap(receipt.*field).empty() && std::ranges::count(taken, field) == 0)
      return refuse(code::not_for_live, {{"field", key}});
  }
  for (const Term needed : {&Receipt::commitment, &Receipt::seats}) {
    if (unwrap(receipt.*needed).empty()) return refuse(code::missing_field, {{"field", key_of(needed)}});
  }
  const auto commitment = read_commitment(receipt.commitment);
  if (!commitment) return std::unexpected(commitment.error());
  auto seats = read_seats(receipt.seats, Seating::live);
  if (!seats) return std::unexpected(seats.error());
  const std::string end = lower_case(unwrap(receipt.end));
  if (!end.empty() && end != "true" && end != "false")
    return refuse(code::bad_choice, {{"field", "end"}, {"text", excerpt(end)}, {"choices", "true, false"}});

  Receipt terms;
  terms.scheme = "live";
  terms.commitment = *commitment;
  terms.server_seed = lower_case(unwrap(receipt.server_seed));
  terms.end = end == "true" ? end : "";
  terms.game_id = receipt.game_id;
  terms.operator_key = plain_hex(receipt.operator_key);
  terms.operator_signature = plain_hex(receipt.operator_signature);
  Account account = account_of(std::move(terms), std::move(*seats), {});
  return TurnReader(account).read(trim(receipt.turns), trim(receipt.ask)).transform([&] { return std::move(account); });
}

Receipt write_live(const Account& account, Spelling spelling) {
  Receipt receipt = account.terms;
  receipt.seats = write_seats(account.seats);
  if (spelling == Spelling::link) {
    receipt.turns = write_turns(account.turns);
    if (account.ask) receipt.ask = write_turns({&*account.ask, 1});
    return receipt;
  }
  for (const LiveTurn& turn : account.turns)
    receipt.turns.append(receipt.turns.empty() ? "[" : ",") += turn_as_json(turn, 0);
  if (!receipt.turns.empty()) receipt.turns += ']';
  if (account.ask) receipt.ask = turn_as_json(*account.ask, account.turns.size() + 1);
  return receipt;
}

}  // namespace fairdice
