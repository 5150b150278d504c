// The link is read carelessly, and then written again. It is accepted only if that gives the very text that came, so
// the readers here need not notice what is wrong with it.

#include "strict_reader.hpp"

#include "link.hpp"
#include "writer.hpp"

namespace fairdice {
namespace {

// Anything but a number within these bounds becomes the least, and so is written differently.
unsigned number_in(std::string_view text, unsigned least, std::size_t most) {
  return std::max(least, static_cast<unsigned>(read_number(text, most).value_or(0)));
}

void take_rolls(std::string_view text, std::size_t seat, Shape shape, Game& game) {
  std::vector<std::string_view> faces = shape.sides > 9 ? split(text, ",-") : std::vector<std::string_view>{};
  for (std::size_t at = 0; at < text.size() && shape.sides <= 9; ++at) faces.push_back(text.substr(at, 1));
  for (const std::string_view face : faces)
    game.list_of(seat, shape).rolls.cells.push_back(static_cast<std::uint8_t>(number_in(face, 1, shape.sides) - 1));
}

// Cut at its quotes, [{"name":"Red"},{"name":… is the pieces [{ name : Red },{ name : and so on. So a key is a piece
// with a colon after it, and its value comes next. A key with a brace before it starts a seat, unless it is a shape.
void take_seats(std::string_view text, Game& game) {
  const std::vector<std::string_view> pieces = split(text, "\"");
  for (std::size_t at = 1; at + 2 < pieces.size(); at += 2) {
    if (pieces[at + 1] != ":") continue;
    const std::string_view key = pieces[at];
    const std::string value(pieces[at + 2]);
    if (game.seats.empty() || pieces[at - 1].ends_with(",{")) game.seats.emplace_back();
    if (key == "name") game.seats.back().name = value;
    if (key == "seal") game.seats.back().seal = value;
    if (key == "seed") game.seats.back().seed = value;
    if (const auto size = split(key, "d"); size.size() == 2)
      take_rolls(value, game.seats.size(), {number_in(size[0], 1, most_dice), number_in(size[1], 2, most_sides)}, game);
  }
}

Game game_in(const Receipt& receipt) {
  Game game;
  Terms& terms = game.terms;
  terms.commitment = receipt.commitment;
  if (!receipt.server_seed.empty()) terms.server_seed = receipt.server_seed;
  if (!receipt.client_seed.empty()) terms.client_seed = receipt.client_seed;
  if (!receipt.scheme.empty()) terms.name_scheme(own_scheme());
  if (!receipt.first_index.empty()) terms.first_index = Index{number_in(receipt.first_index, 0, UINT32_MAX)};
  if (!receipt.commit_over.empty()) terms.commit_over = receipt.commit_over == "bytes" ? Form::bytes : Form::text;
  if (!receipt.dice.empty()) terms.dice = number_in(receipt.dice, 1, most_dice);
  if (!receipt.sides.empty()) terms.sides = number_in(receipt.sides, 2, most_sides);
  take_rolls(receipt.rolls, 0, terms.shape(), game);
  take_seats(receipt.seats, game);
  game.game_id = receipt.game_id;
  game.operator_key = receipt.operator_key;
  game.signature = receipt.operator_signature;
  return game;
}

bool is_lower_hex(std::string_view text, std::size_t length) {
  return text.size() == length && is_hex(text) && text == lower_case(text);
}

}  // namespace

std::optional<Account> read_strictly(std::string_view fragment) {
  // The keys may come in any order, and the hex of an escape in either case.
  Receipt receipt;
  std::string rewritten;
  std::optional<std::string> check;
  bool is_typed = false;
  for (const auto& [key, text] : link_entries(fragment)) {
    rewritten += "&" + key + "=" + percent_encoded(text);
    if (const Term field = field_with_key(key); field != nullptr && !text.empty() && (receipt.*field).empty()) {
      receipt.*field = text;
    } else if (key == "check" && !check) {
      check = text;
    } else if (key == "typed" && text == "1" && !is_typed) {
      is_typed = true;
    } else {
      return std::nullopt;
    }
  }
  Game game = game_in(receipt);
  const bool is_as_written = lower_case(rewritten) == "&" + lower_case(fragment) &&
                             link_pairs(write_game(game)) == link_pairs(receipt) &&
                             (!check || check == link_check(receipt));
  const bool is_in_bounds =
      is_lower_hex(receipt.commitment, 64) && game.seats.size() != 1 && game.seats.size() <= most_seats &&
      (game.signature.empty() || (is_lower_hex(game.operator_key, 64) && is_lower_hex(game.signature, 128)));
  if (!is_as_written || !is_in_bounds) return std::nullopt;
  const Origin untyped = check ? Origin::link : Origin::copy;
  return Account{std::move(game), Source::receipt, is_typed ? Origin::typed : untyped};
}

}  // namespace fairdice
