// A live game's turns, as JSON or as a link spells them.

#include "game.hpp"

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

// One turn's values, as text.
struct Written {
  std::string seat;
  std::string shape;
  std::string roll;
  std::string without;
  std::string note;
  std::string turn;
};

Expected<void> take(const Written& written, bool is_ask, Game& game) {
  const auto seat_in = [&game](std::string_view text) -> std::size_t {
    return read_number(text, game.seats.size()).value_or(0);
  };
  const std::size_t number = game.last_turn() + 1;
  if (number > most_turns) return refuse(code::too_many_rolls, {{"field", "turns"}, {"limit", most_turns}});
  if (!written.turn.empty() && written.turn != decimal(number)) return wrong_in_turn("turn", written.turn);
  const auto shape = read_shape_name(written.shape);
  const auto note = read_note(written.note);
  if (!note) return std::unexpected(note.error());
  if (!shape) return wrong_in_turn("shape", written.shape);
  Turn turn{seat_in(written.seat), *shape, 0, *note};
  const Rolls roll = read_rolls(written.roll, *shape).value_or(Rolls{});
  if (turn.seat == 0) return wrong_in_turn("seat", written.seat);
  if (is_ask ? !written.roll.empty() : roll.cells.size() != shape->dice) return wrong_in_turn("roll", written.roll);
  for (const std::string_view absent : split(written.without, " ")) {
    const std::size_t seat = seat_in(absent);
    if (seat == 0 || !game.hash_of(seat)) return wrong_in_turn("without", written.without);
    turn.without |= seat_bit(seat);
  }
  if (is_ask) game.ask = turn;
  if (!is_ask) game.add_turn(turn, roll.cells);
  return {};
}

// A turn has no use for any other key, and one could hold another roll.
Expected<void> take_json(Json object, bool is_ask, Game& game) {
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
  return read.and_then([&] { return take(written, is_ask, game); });
}

Written spelt(std::string_view text, bool is_ask) {
  Written written;
  written.seat = text.front() >= 'a' ? decimal(text.front() - 'a' + 1) : "?";
  for (text.remove_prefix(1); !text.empty() && text.back() >= 'A' && text.back() <= 'L'; text.remove_suffix(1))
    written.without += decimal(text.back() - 'A' + 1) + " ";
  written.shape = text;
  if (is_ask) return written;
  written.roll = text.substr(0, text.find('s'));
  const std::string_view sides = text.contains('s') ? text.substr(text.find('s') + 1) : "6";
  const std::size_t dice = sides.size() > 1 ? std::ranges::count(written.roll, '-') + 1 : written.roll.size();
  written.shape = decimal(dice) + "d" + std::string(sides);
  return written;
}

Expected<void> take_turns(std::string_view text, Game& game) {
  Expected<void> read;
  if (text.starts_with('[')) {
    const auto list = read_document(text, "list of turns");
    if (!list) return std::unexpected(list.error());
    list->each([&](std::string_view, Json object) { read = read ? take_json(object, false, game) : read; });
    return read;
  }
  for (std::size_t length = 0; read && !text.empty(); text.remove_prefix(length)) {
    length = std::min(text.find_first_of("abcdefghijkl", 1), text.size());
    read = take(spelt(text.substr(0, length), false), false, game);
  }
  return read;
}

std::string turn_as_json(const Turn& turn, Bytes roll, std::size_t number) {
  const std::string without = joined(seats_of(turn.without), ",", decimal);
  std::string json = roll.empty() ? R"({"turn":)" + decimal(number) + "," : "{";
  json.append(R"("seat":)").append(decimal(turn.seat)).append(R"(,"shape":")").append(shape_name(turn.shape)) += '"';
  if (!roll.empty()) json.append(R"(,"roll":")").append(format_roll(roll, turn.shape)) += '"';
  if (!without.empty()) json.append(R"(,"without":[)").append(without) += ']';
  if (!turn.note.empty()) json.append(R"(,"note":)").append(json_string(turn.note));
  return json + "}";
}

}  // namespace

Expected<std::string> read_note(std::string_view text) {
  if (text.size() > limit::note_bytes) return refuse(code::too_long, {{"field", "note"}, {"limit", limit::note_bytes}});
  return std::string(text);
}

Expected<void> read_turns(const Receipt& receipt, Game& game) {
  const std::string end = lower_case(unwrap(receipt.end));
  if (!end.empty() && end != "true" && end != "false")
    return refuse(code::bad_choice, {{"field", "end"}, {"text", excerpt(end)}, {"choices", "true, false"}});
  game.has_ended = end == "true";
  if (game.is_live() && game.terms.start().number > most_turns)
    return refuse(code::too_many_rolls, {{"field", "turns"}, {"limit", most_turns}});
  auto read = take_turns(trim(receipt.turns), game);
  if (const std::string_view ask = trim(receipt.ask); read && !ask.empty()) {
    const auto take_object = [&game](Json object) { return take_json(object, true, game); };
    read = ask.starts_with('{') ? read_document(ask, "ask").and_then(take_object) : take(spelt(ask, true), true, game);
  }
  if (!read) read.error().with({{"turn", game.last_turn() + 1}});
  return read;
}

Receipt write_receipt(const Game& game) {
  Receipt receipt = write_game(game);
  const auto as_json = [&game](const Turn& turn) { return turn_as_json(turn, game.roll_of(turn), 0); };
  if (!game.turns.empty()) receipt.turns = "[" + joined(game.turns, ",", as_json) + "]";
  if (game.ask) receipt.ask = turn_as_json(*game.ask, {}, game.last_turn() + 1);
  return receipt;
}

}  // namespace fairdice
