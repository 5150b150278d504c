#include "writer.hpp"

namespace fairdice {
namespace {

std::string json_member(std::string_view key, const std::string& value) {
  return value.empty() ? "" : json_string(key) + ":" + json_string(value);
}

std::string json_lists(const Game& game, std::size_t seat, bool summed) {
  const std::string members = joined(game.lists, ",", [&](const Shown& list) {
    const bool belongs = list.seat == seat && list.rolls.shape.summed == summed && !game.is_live();
    return belongs ? json_member(shape_name(list.rolls.shape), format_rolls(list.rolls)) : "";
  });
  return members.empty() ? "" : json_string(summed ? "totals" : "rolls") + ":{" + members + "}";
}

std::string json_seat(const Game& game, const Seat& seat) {
  const std::size_t number = &seat - game.seats.data() + 1;
  const std::array members{
      json_member("name", seat.name), json_member(game.is_live() ? "root" : "seal", seat.seal.value_or("")),
      json_member("seed", seat.seed.value_or("")), json_lists(game, number, false), json_lists(game, number, true)};
  return "{" + joined(members, ",") + "}";
}

std::string write_turn(const Turn& turn, const std::string& roll) {
  std::string text = static_cast<char>('a' + turn.seat - 1) + roll;
  for (const std::size_t seat : seats_of(turn.without)) text += static_cast<char>('A' + seat - 1);
  return text;
}

void write_turns(const Game& game, Receipt& receipt) {
  for (const Turn& turn : game.turns) {
    const std::string sides = turn.shape.sides == 6 ? "" : "s" + decimal(turn.shape.sides);
    receipt.turns += write_turn(turn, format_roll(game.roll_of(turn), turn.shape) + sides);
  }
  if (game.ask) receipt.ask = write_turn(*game.ask, shape_name(game.ask->shape));
  if (game.has_ended) receipt.end = "true";
}

}  // namespace

std::string_view name_of(Form form) {
  constexpr std::array names{"text", "bytes", "u32"};
  return names[static_cast<std::size_t>(form)];
}

std::string format_index(const Scheme& scheme, Index index) {
  const char* phase = index.opening ? "open:" : "turn:";
  return (scheme.first_index.opening ? phase : "") + decimal(index.number);
}

Receipt write_terms(const Terms& terms) {
  Receipt receipt;
  receipt.commitment = terms.commitment.value_or("");
  receipt.server_seed = terms.server_seed.value_or("");
  receipt.client_seed = terms.client_seed.value_or("");
  receipt.client_seed2 = terms.client_seed2.value_or("");
  receipt.salt = terms.salt.value_or("");
  if (terms.formula) (terms.formula->starts_with('{') ? receipt.formula : receipt.scheme) = *terms.formula;
  if (terms.first_index) receipt.first_index = format_index(*terms.scheme, *terms.first_index);
  if (terms.commit_over) receipt.commit_over = name_of(*terms.commit_over);
  if (terms.dice) receipt.dice = decimal(*terms.dice);
  if (terms.sides) receipt.sides = decimal(*terms.sides);
  return receipt;
}

Receipt write_game(const Game& game) {
  Receipt receipt = write_terms(game.terms);
  for (const Shown& list : game.lists) {
    if (list.seat == 0) (list.rolls.shape.summed ? receipt.totals : receipt.rolls) = format_rolls(list.rolls);
  }
  if (!game.seats.empty())
    receipt.seats = "[" + joined(game.seats, ",", std::bind_front(json_seat, std::cref(game))) + "]";
  receipt.game_id = game.game_id;
  receipt.operator_key = game.operator_key;
  receipt.operator_signature = game.signature;
  write_turns(game, receipt);
  return receipt;
}

std::string statement_text(const Game& game) {
  std::string text = "fairdice-statement 1\n";
  const auto add = [&text](const std::string& key, const std::string& value) {
    if (!value.empty()) text.append(key).append(":" + decimal(value.size()) + ":").append(value).append("\n");
  };
  const auto add_lists = [&](std::size_t seat, const std::string& prefix) {
    for (const Shown& list : game.lists) {
      const Shape shape = list.rolls.shape;
      const std::string key = prefix + (shape.summed ? "totals" : "rolls") + (seat > 0 ? "." + shape_name(shape) : "");
      if (list.seat == seat && !game.is_live()) add(key, spaced_rolls(list.rolls));
    }
  };
  Receipt written = write_terms(game.terms.without_defaults());
  write_turns(game, written);

  add("operatorKey", game.operator_key);
  add("gameId", game.game_id);
  for (const auto& [key, term] : receipt_fields) add(key, written.*term);
  add_lists(0, "");
  if (!game.seats.empty()) add("seats", decimal(game.seats.size()));
  for (std::size_t number = 1; number <= game.seats.size(); ++number) {
    const auto& [name, seal, seed] = game.seats[number - 1];
    const std::string prefix = "seat." + decimal(number) + ".";
    add(prefix + "name", name);
    add(prefix + (game.is_live() ? "root" : "seal"), seal.value_or(""));
    // Until the reveal the seals stand for the seeds, so that a player may add their own seed to a signed pin.
    if (game.is_final() || game.is_live()) add(prefix + "seed", seed.value_or(""));
    add_lists(number, prefix);
  }
  add("turns", written.turns);
  add("ask", written.ask);
  add("end", written.end);
  return text;
}

}  // namespace fairdice
