#include "seats.hpp"

#include "../report/codes.hpp"
#include "../report/limits.hpp"
#include "../text/json.hpp"
#include "../text/unicode.hpp"
#include "commitment.hpp"
#include "keys.hpp"
#include "roll_list.hpp"

namespace fairdice {
namespace {

std::unexpected<Finding> wrong_in_seat(std::string_view field, std::string_view text, const char* expected) {
  return refuse(code::seat_field, {{"field", field}, {"text", excerpt(text)}, {"expected", expected}});
}

// One seat's values, as the flat JSON has them under its path.
class SeatReader {
 public:
  SeatReader(const FlatJson& json, std::size_t number)
      : values_(json.values), number_(number), path_("[" + decimal(number - 1) + "]") {}

  Expected<Seat> read() {
    const auto done = read_keys().and_then([this] { return read_lists(); });
    if (!done) return std::unexpected(at_seat(done.error(), number_, seat_.name));
    return std::move(seat_);
  }

 private:
  using Kind = JsonValue::Kind;

  struct List {
    std::string rolls;
    std::string totals;
  };

  Expected<void> read_keys() {
    if (values_.find(path_)->second.kind != Kind::object) return wrong_in_seat("seats", "", "seat");
    const std::string prefix = path_ + ".";
    for (auto at = values_.lower_bound(prefix); at != values_.end() && at->first.starts_with(prefix); ++at) {
      const std::string key = plain_key(std::string_view(at->first).substr(prefix.size()));
      const bool is_null = at->second.kind == Kind::bare && at->second.text == "null";
      if (is_null || key.ends_with(']')) continue;
      if (const auto taken = take(key, at->first, at->second); !taken) return taken;
    }
    return {};
  }

  Expected<void> take(const std::string& key, const std::string& path, const JsonValue& value) {
    const bool is_scalar = value.kind == Kind::text || value.kind == Kind::bare;
    if (key == "name")
      return set(key, seat_.name, is_scalar ? read_seat_name(value.text) : wrong_in_seat(key, "", "name"));
    if (key == "seal") return set(key, seat_.seal, read_seal(is_scalar ? value.text : "…"));
    if (key == "seed") return set(key, seat_.seed, read_seat_seed(is_scalar ? value.text : "…"));
    if (key == "seat" && read_number(value.text, limit::seats) != number_)
      return wrong_in_seat(key, value.text, "place");

    const std::string_view head = std::string_view(key).substr(0, key.find('.'));
    const bool of_totals = head == "totals";
    if (!of_totals && head != "rolls" && head != "roll") {
      // Rolls under another key would go unchecked.
      const std::string name = key.substr(key.rfind('.') + 1);
      const bool hides_rolls = name == "rolls" || name == "roll" || name == "totals" || read_shape_name(name) ||
                               (value.kind == Kind::list && (key == "dice" || key == "results"));
      return hides_rolls ? wrong_in_seat("rolls", key, "lists") : Expected<void>{};
    }
    if (head == key) return value.kind == Kind::object ? Expected<void>{} : wrong_in_seat(key, value.text, "lists");
    const auto shape = read_shape_name(std::string_view(key).substr(head.size() + 1));
    if (!shape) return std::unexpected(shape.error());
    List& list = lists_[{shape->dice, shape->sides}];
    if (lists_.size() > limit::seat_shapes) return wrong_in_seat(head, key, "shapes");
    return set(key, of_totals ? list.totals : list.rolls, text_at(path, " "));
  }

  static Expected<void> set(std::string_view key, std::string& field, Expected<std::string> value) {
    if (!value) return std::unexpected(value.error());
    if (!field.empty() && field != *value) return refuse(code::repeated_in_seat, {{"field", excerpt(key)}});
    field = std::move(*value);
    return {};
  }

  // A list's items are joined, and so are the dice of a roll within it. An object has no text, and reads as a fault.
  // NOLINTNEXTLINE(misc-no-recursion): no deeper than the JSON reader goes.
  [[nodiscard]] std::string text_at(const std::string& path, const char* between) const {
    const JsonValue& value = values_.find(path)->second;
    if (value.kind != Kind::list) return value.kind == Kind::object ? "…" : value.text;
    std::string text;
    for (std::size_t i = 0; values_.contains(path + "[" + decimal(i) + "]"); ++i)
      text.append(i > 0 ? between : "").append(text_at(path + "[" + decimal(i) + "]", "-"));
    return text;
  }

  Expected<void> read_lists() {
    for (const auto& [size, list] : lists_) {
      const Shape shape{size.first, size.second};
      auto rolls = read_rolls_or_totals(list.rolls, list.totals, shape);
      if (!rolls) return std::unexpected(rolls.error().with({{"shape", shape_name(shape)}}));
      seat_.rolls.push_back(std::move(*rolls));
    }
    return {};
  }

  const std::map<std::string, JsonValue>& values_;
  std::size_t number_;
  std::string path_;
  Seat seat_;
  std::map<std::pair<std::size_t, unsigned>, List> lists_;
};

}  // namespace

Expected<std::vector<Seat>> read_seats(std::string_view json) {
  if (json.size() > limit::table_bytes)
    return refuse(code::too_long, {{"field", "seats"}, {"limit", limit::table_bytes}});
  const FlatJson flat = read_json(json);
  if (flat.error_at || flat.values.find("")->second.kind != JsonValue::Kind::list)
    return refuse(code::seats_unreadable, {{"field", "seats"}, {"position", flat.error_at.value_or(1)}});
  std::vector<Seat> seats;
  while (seats.size() <= limit::seats && flat.values.contains("[" + decimal(seats.size()) + "]")) {
    auto seat = SeatReader(flat, seats.size() + 1).read();
    if (!seat) return std::unexpected(seat.error());
    seats.push_back(std::move(*seat));
  }
  return check_seats(seats, 2).transform([&seats] { return std::move(seats); });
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

Expected<void> check_seats(std::span<const Seat> seats, std::size_t fewest) {
  if (seats.size() < fewest || seats.size() > limit::seats)
    return refuse(code::seat_count, {{"field", "seats"}, {"count", seats.size()}, {"limit", limit::seats}});
  for (std::size_t later = 0; later < seats.size(); ++later) {
    const Seat& seat = seats[later];
    for (std::size_t earlier = 0; earlier < later; ++earlier) {
      const bool same_seal = !seat.seal.empty() && seat.seal == seats[earlier].seal;
      if (!same_seal && !same_name(seat.name, seats[earlier].name)) continue;
      const Finding twice{code::seat_twice, {{"field", same_seal ? "seal" : "name"}, {"otherSeat", earlier + 1}}};
      return std::unexpected(at_seat(twice, later + 1, seat.name));
    }
  }
  return {};
}

Finding at_seat(Finding finding, std::size_t number, std::string_view name) {
  finding.with({{"seat", number}, {"seatName", excerpt(name)}});
  return finding;
}

}  // namespace fairdice
