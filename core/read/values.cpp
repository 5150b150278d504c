#include "values.hpp"

#include "keys.hpp"

namespace fairdice {
namespace {

bool is_formula(std::string_view key, Json value) {
  return key == "formula" && value.is_object() &&
         (!value.member("digest").is_null() || !value.member("format").is_null());
}

// Inside another object, only seats with something to check are taken for a table's.
bool is_seats(std::string_view key, Json value, std::size_t depth) {
  return lower_case(key) == "seats" && (depth == 0 || seats_have_dice(value.written));
}

// NOLINTBEGIN(misc-no-recursion): no deeper than JsonStream::deepest.
void flatten(Json outer, const std::string& path, std::size_t depth, bool in_list, Lists lists,
             std::vector<Placed>& found) {
  outer.each([&](std::string_view key, Json value) {
    if (found.size() > most_keys) return;
    std::string inner = path;
    if (outer.is_object()) inner.append(depth == 0 ? "" : ".").append(key.substr(0, longest_key));
    const bool has_members = value.is_object() && value.written.contains('"');
    const bool opens = has_members || (lists == Lists::opened && is_list_of_objects(value));
    if (opens && !is_formula(key, value) && !is_seats(key, value, depth)) {
      flatten(value, inner, depth + 1, in_list || value.is_list(), lists, found);
      return;
    }
    const auto known = in_list ? std::ranges::find(found, inner, &Placed::path) : found.end();
    (known != found.end() ? *known : found.emplace_back(Placed{inner, {}, in_list})).values.push_back(value);
  });
}

// A list's items are joined by the first mark, and those of a list within it by the next.
bool append_joined(Json value, std::string_view marks, std::string& text) {
  if (value.is_string() || value.is_number()) {
    text += value.text();
    return true;
  }
  if (!value.is_list() || marks.empty()) return false;
  bool fits = true;
  std::size_t count = 0;
  value.each([&](std::string_view, Json item) {
    if (count++ > 0) text += marks.front();
    fits = fits && append_joined(item, marks.substr(1), text);
  });
  return fits;
}
// NOLINTEND(misc-no-recursion)

Expected<void> add_joined(const Placed& placed, Term field, std::vector<Entry>& entries) {
  std::string& text = entries.emplace_back(placed.path, "").text;
  for (const Json value : placed.values) {
    if (value.is_null() && (field == nullptr || !placed.in_list)) continue;
    if (!text.empty()) text += ' ';
    const std::size_t before = text.size();
    if (append_joined(value, placed.in_list && field != nullptr ? "-" : " -", text)) continue;
    if (field != nullptr) return refuse(code::wrong_type, {{"field", key_of(field)}});
    text.resize(before);
    text += value.written;
  }
  return {};
}

Expected<std::string> field_text(Json value, Term field) {
  const bool may_be_json = (field == &Receipt::formula && is_formula("formula", value)) || field == &Receipt::seats;
  if (!value.is_string() && !value.is_number() && !value.is_null() && !may_be_json)
    return refuse(code::wrong_type, {{"field", key_of(field)}});
  std::string text = value.text();
  // Its writer has probably rounded it, so hashing what is left would accuse an honest game.
  const bool is_seed =
      field == &Receipt::server_seed || field == &Receipt::client_seed || field == &Receipt::client_seed2;
  if (is_seed && value.is_number() && (is_inexact(text) || text.find_first_of(".eE") != std::string::npos))
    return refuse(code::seed_as_number, {{"field", key_of(field)}, {"text", excerpt(text)}});
  return text;
}

}  // namespace

Expected<Json> read_document(std::string_view text, std::string_view what, std::size_t most_values) {
  const auto json = read_json(text, most_values);
  if (json) return *json;
  switch (json.error().kind) {
    case JsonFault::Kind::repeated_key: return refuse(code::repeated_key, {{"key", excerpt(json.error().key)}});
    case JsonFault::Kind::too_deep: return refuse(code::too_deep, {{"limit", JsonStream::deepest}});
    case JsonFault::Kind::too_many_values:
      return refuse(code::too_many_values, {{"what", what}, {"limit", most_values}, {"of", "values"}});
    case JsonFault::Kind::too_many_objects:
      return refuse(code::too_many_values, {{"what", what}, {"limit", most_json_objects}, {"of", "objects"}});
    default: return refuse(code::bad_json, {{"what", what}, {"line", json.error().line}});
  }
}

Expected<std::vector<Placed>> values_in(Json object, Lists lists) {
  if (!object.is_object()) return refuse(code::not_an_object);
  std::vector<Placed> found;
  flatten(object, "", 0, false, lists, found);
  if (found.size() <= most_keys) return found;
  return refuse(code::too_many_values, {{"what", "object"}, {"limit", most_keys}, {"of", "keys"}});
}

bool is_list_of_objects(Json value) {
  if (!value.is_list() || !value.written.contains('{')) return false;
  bool found = false;
  value.each([&found](std::string_view, Json item) { found |= !item.is_scalar() && item.written.contains('{'); });
  return found;
}

std::optional<std::string> rolls_text(Json value) {
  std::string text;
  return append_joined(value, " -", text) ? std::optional(std::move(text)) : std::nullopt;
}

Expected<void> add_entries(const Placed& placed, Term field, std::vector<Entry>& entries) {
  if (field == nullptr || field == &Receipt::rolls || field == &Receipt::totals)
    return add_joined(placed, field, entries);
  std::span<const Json> values = placed.values;
  std::vector<Json> items;
  if (field == &Receipt::client_seed && values.size() == 1 && values.front().is_list()) {
    values.front().each([&items](std::string_view, Json item) { items.push_back(item); });
    values = items;
  }
  // Two client seeds are those of two players. Otherwise a value that comes again and again is one value.
  const bool is_pair = field == &Receipt::client_seed && values.size() == 2;
  for (std::size_t i = 0; i < values.size(); ++i) {
    if (i > 0 && !is_pair && values[i].written == values[0].written) continue;
    if (i > 0 && !is_pair) return refuse(code::wrong_type, {{"field", key_of(field)}});
    auto text = field_text(values[i], field);
    if (!text) return std::unexpected(text.error());
    entries.push_back({i == 0 ? placed.path : "clientSeed2", std::move(*text)});
  }
  return {};
}

}  // namespace fairdice
