// Each part is read loosely, and accepted only if writing it again gives the very text that came.

#include "strict_reader.hpp"

#include <utility>

#include "dice.hpp"
#include "link.hpp"

namespace fairdice {
namespace {

std::vector<std::string_view> pieces_of(std::string_view text, std::string_view separators) {
  std::vector<std::string_view> pieces;
  for (std::size_t at = 0; at < text.size(); at += pieces.back().size() + 1)
    pieces.push_back(text.substr(at, text.find_first_of(separators, at) - at));
  return pieces;
}

std::optional<Rolls> written_rolls(std::string_view text, Shape shape) {
  Rolls rolls{shape, {}};
  const auto add = [&rolls, shape](std::string_view face) {
    rolls.cells.push_back(static_cast<std::uint8_t>(read_number(face, shape.sides).value_or(0) - 1));
    return face != "0" && read_number(face, shape.sides);
  };
  for (std::size_t at = 0; at < text.size() && shape.sides <= 9; ++at) {
    if (!add(text.substr(at, 1))) return std::nullopt;
  }
  if (shape.sides > 9 && !std::ranges::all_of(pieces_of(text, ",-"), add)) return std::nullopt;
  return format_rolls(rolls) == text ? std::optional(std::move(rolls)) : std::nullopt;
}

// The quoted texts are, in turn, a key and its value. Each seat has its own opening brace.
std::optional<std::vector<Seat>> written_seats(std::string_view text) {
  std::vector<Seat> seats;
  const std::vector<std::string_view> pieces = pieces_of(text, "\"");
  for (std::size_t at = 1; at + 2 < pieces.size(); at += pieces[at] == "rolls" ? 2 : 4) {
    if (seats.empty() || pieces[at - 1].ends_with(",{")) seats.emplace_back();
    const std::string_view key = pieces[at];
    const std::string_view value = pieces[at + 2];
    if (key == "name") seats.back().name = value;
    if (key == "seal") seats.back().seal = value;
    if (key == "seed") seats.back().seed = value;
    const std::vector<std::string_view> size = pieces_of(key, "d");
    if (size.size() != 2) continue;
    const Shape shape{static_cast<std::size_t>(read_number(size[0], most_dice).value_or(0)),
                      static_cast<unsigned>(read_number(size[1], most_sides).value_or(0))};
    if (shape.dice < 1 || shape.sides < 2) return std::nullopt;
    seats.back().rolls_of(shape) = written_rolls(value, shape).value_or(Rolls{shape, {}});
  }
  const bool is_table = seats.size() >= 2 && seats.size() <= most_seats && write_seats(seats) == text;
  return is_table || text.empty() ? std::optional(std::move(seats)) : std::nullopt;
}

// The keys may come in any order, and the hex of an escape in either case.
std::optional<Receipt> written_values(std::string_view fragment, std::optional<std::string>& check, bool& typed) {
  Receipt receipt;
  std::string rewritten;
  for (const auto& [key, text] : link_entries(fragment)) {
    rewritten += "&" + key + "=" + percent_encoded(text);
    if (key == "typed" && text == "1" && !std::exchange(typed, true)) continue;
    if (key == "check" && !check) {
      check = text;
      continue;
    }
    const auto field = std::ranges::find(all_fields, key, &ReceiptField::key);
    if (field == all_fields.end() || text.empty() || !(receipt.*field->text).empty()) return std::nullopt;
    receipt.*field->text = text;
  }
  return lower_case(rewritten) == "&" + lower_case(fragment) ? std::optional(std::move(receipt)) : std::nullopt;
}

bool is_lower_hex(std::string_view text, std::size_t length) {
  return text.size() == length && is_hex(text) && text == lower_case(text);
}

}  // namespace

std::optional<WrittenLink> read_strictly(std::string_view fragment) {
  std::optional<std::string> check;
  bool typed = false;
  auto terms = written_values(fragment, check, typed);
  if (!terms || (check && *check != link_check(*terms)) || !is_lower_hex(terms->commitment, 64)) return std::nullopt;
  if (!(terms->client_seed2 + terms->salt + terms->formula + terms->totals + terms->turns + terms->ask + terms->end)
           .empty())
    return std::nullopt;
  const bool is_signed = !terms->operator_signature.empty();
  if (is_signed && (!is_lower_hex(terms->operator_key, 64) || !is_lower_hex(terms->operator_signature, 128)))
    return std::nullopt;

  for (const auto& [term, usual] : own_defaults) {
    if (((*terms).*term).empty()) (*terms).*term = usual;
    if ((*terms).*term != "0" && ((*terms).*term).starts_with('0')) return std::nullopt;
  }
  const auto dice = own_dice(*terms);
  auto rolls = dice ? written_rolls(terms->rolls, dice->shape) : std::nullopt;
  auto seats = written_seats(terms->seats);
  if (!rolls || !seats) return std::nullopt;

  WrittenLink link{account_of(std::move(*terms), std::move(*seats), std::move(*rolls)), check && !typed, ""};
  Account stated = link.account;
  for (const auto& [term, usual] : own_defaults) {
    if (stated.terms.*term == usual) (stated.terms.*term).clear();
  }
  if (is_signed) link.statement = statement_text(stated);
  return link;
}

}  // namespace fairdice
