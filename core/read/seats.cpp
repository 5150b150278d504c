#include "seats.hpp"

#include "commitment.hpp"
#include "keys.hpp"
#include "roll_list.hpp"
#include "values.hpp"

namespace fairdice {
namespace {

std::unexpected<Finding> wrong_in_seat(std::string_view field, std::string_view text, const char* expected) {
  return refuse(code::seat_field, {{"field", field}, {"text", excerpt(text)}, {"expected", expected}});
}

bool names_lists(std::string_view key) { return is_among("rolls roll totals", key); }

Expected<std::string> read_chain_value(std::string_view field, std::string_view text) {
  std::string value = lower_case(unwrap(text));
  if (!value.empty() && !is_chain_value(value)) return wrong_in_seat(field, text, "link");
  return value;
}

// Rolls under another key would go unchecked.
bool hides_rolls(const std::string& key, Json value) {
  const std::string name = key.substr(key.rfind('.') + 1);
  return names_lists(name) || read_shape_name(name) || (value.is_list() && (key == "dice" || key == "results"));
}

Expected<void> set(std::string_view key, std::string& field, Expected<std::string> value) {
  if (!value) return std::unexpected(value.error());
  if (!field.empty() && field != *value) return refuse(code::repeated_in_seat, {{"field", excerpt(key)}});
  field = std::move(*value);
  return {};
}

// One seat's values, as text.
struct WrittenSeat {
  std::string name;
  std::string seal;
  std::string seed;
  // By dice and sides: the rolls, and the totals.
  std::map<std::pair<std::size_t, unsigned>, std::array<std::string, 2>> lists;
};

Expected<void> take_value(const std::string& key, Json value, const Game& game, WrittenSeat& seat) {
  const std::string head = key.substr(0, key.find('.'));
  const bool is_scalar = value.is_scalar() && head == key;
  const std::string text = is_scalar ? value.text() : "…";
  if (head == "name") return set(head, seat.name, is_scalar ? read_seat_name(text) : wrong_in_seat(head, "", "name"));
  if (game.is_live() && (head == "seal" || names_lists(head))) return refuse(code::not_for_live, {{"field", head}});
  if (game.is_live() && (head == "root" || head == "seed"))
    return set(head, head == "root" ? seat.seal : seat.seed, read_chain_value(head, text));
  if (head == "seal") return set(head, seat.seal, read_seal(text));
  if (head == "seed") return set(head, seat.seed, read_seat_seed(text));
  if (head == "seat" && read_number(text, limit::seats) != game.seats.size() + 1)
    return wrong_in_seat(head, text, "place");

  if (!names_lists(head)) return hides_rolls(key, value) ? wrong_in_seat("rolls", key, "lists") : Expected<void>{};
  if (head == key) return value.is_object() ? Expected<void>{} : wrong_in_seat(key, is_scalar ? text : "", "lists");
  const auto shape = read_shape_name(std::string_view(key).substr(head.size() + 1));
  if (!shape) return std::unexpected(shape.error());
  auto& [rolls, totals] = seat.lists[{shape->dice, shape->sides}];
  if (seat.lists.size() > limit::seat_shapes) return wrong_in_seat(head, key, "shapes");
  return set(key, head == "totals" ? totals : rolls, rolls_text(value).value_or("…"));
}

// Adds the seat and its rolls to the game.
Expected<void> read_seat(Json object, Game& game, WrittenSeat& seat) {
  if (!object.is_object()) return wrong_in_seat("seats", "", "seat");
  auto values = values_in(object);
  if (!values) return std::unexpected(values.error());
  // A refusal names the player, wherever the name stands.
  std::ranges::stable_partition(*values, [](const Placed& placed) { return plain_key(placed.path) == "name"; });
  for (const auto& [path, all, in_list] : *values) {
    if (all[0].is_null() && !in_list) continue;
    if (auto taken = take_value(plain_key(path), in_list ? Json{"[{}]"} : all[0], game, seat); !taken) return taken;
  }
  for (const auto& [size, list] : seat.lists) {
    const Shape shape{size.first, size.second};
    auto rolls = read_rolls_or_totals(list[0], list[1], shape);
    if (!rolls) return std::unexpected(rolls.error().with({{"shape", shape_name(shape)}}));
    if (rolls->size() > 0) game.list_of(game.seats.size() + 1, shape).rolls = std::move(*rolls);
  }
  game.seats.push_back({seat.name, unless_empty(seat.seal), unless_empty(seat.seed)});
  return {};
}

}  // namespace

Expected<void> read_seats(std::string_view json, Game& game) {
  if (json.size() > limit::table_bytes)
    return refuse(code::too_long, {{"field", "seats"}, {"limit", limit::table_bytes}});
  const auto list = read_json(json);
  if (!list || !list->is_list())
    return refuse(code::seats_unreadable, {{"field", "seats"}, {"position", list ? 1 : list.error().position}});
  Expected<void> read;
  list->each([&](std::string_view, Json object) {
    if (!read || game.seats.size() > limit::seats) return;
    WrittenSeat seat;
    read = read_seat(object, game, seat);
    if (!read) read.error() = at_seat(read.error(), game.seats.size() + 1, seat.name);
  });
  return read.and_then([&game] { return check_seats(game, game.is_live() ? 1 : 2); });
}

void list_unused_in_seats(std::string_view json, std::vector<Entry>& unused) {
  if (json.size() > limit::table_bytes) return;
  read_json(json).value_or(Json{}).each([&unused](std::string_view, Json seat) {
    for (Placed& placed : values_in(seat).value_or(std::vector<Placed>{})) {
      const std::string key = plain_key(placed.path);
      if (is_among("name seal seed seat", key) || names_lists(key.substr(0, key.find('.'))) ||
          placed.values[0].is_null())
        continue;
      placed.path.insert(0, "seats.");
      std::ignore = add_entries(placed, nullptr, unused);
    }
  });
}

Expected<Shape> read_shape_name(std::string_view text) {
  const std::string name = lower_case(squeeze(text.substr(0, 100)));
  const std::size_t d = name.find('d');
  if (d == std::string::npos) return wrong_in_seat("shape", text, "shape");
  const std::uint64_t dice = d == 0 ? 1 : read_number(name.substr(0, d), limit::dice).value_or(0);
  const std::uint64_t sides = read_number(name.substr(d + 1), limit::sides).value_or(0);
  if (dice < 1 || sides < 2) return wrong_in_seat("shape", text, "shape");
  return Shape{static_cast<std::size_t>(dice), static_cast<unsigned>(sides)};
}

Expected<std::string> read_seal(std::string_view text) {
  if (unwrap(text).empty()) return "";
  std::string seal = read_commitment(text).value_or("");
  if (seal.size() != 64) return wrong_in_seat("seal", text, "seal");
  return seal;
}

Expected<std::string> read_seat_seed(std::string_view text) {
  std::string seed = lower_case(unwrap(text));
  if (!seed.empty() && !is_seat_seed(seed)) return wrong_in_seat("seed", text, "seed");
  return seed;
}

Expected<std::string> read_seat_name(std::string_view text) {
  if (trim(text).size() > limit::name_bytes) return wrong_in_seat("name", text, "name");
  return std::string(trim(text));
}

bool same_name(std::string_view one, std::string_view other) {
  return !one.empty() && lower_case(without_hidden(one)) == lower_case(without_hidden(other));
}

Expected<void> check_seats(const Game& game, std::size_t fewest) {
  const std::span seats = game.seats;
  if (seats.size() < fewest || seats.size() > limit::seats)
    return refuse(code::seat_count, {{"field", "seats"}, {"count", seats.size()}, {"limit", limit::seats}});
  for (std::size_t later = 0; later < seats.size(); ++later) {
    const Seat& seat = seats[later];
    for (std::size_t earlier = 0; earlier < later; ++earlier) {
      const char* shared = !game.is_live() && same_name(seat.name, seats[earlier].name) ? "name" : nullptr;
      if (seat.seal && seat.seal == seats[earlier].seal) shared = game.is_live() ? "root" : "seal";
      if (shared == nullptr) continue;
      const Finding twice{code::seat_twice, {{"field", shared}, {"otherSeat", earlier + 1}}};
      return std::unexpected(at_seat(twice, later + 1, seat.name));
    }
  }
  return {};
}

}  // namespace fairdice
