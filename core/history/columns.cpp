#include "columns.hpp"

#include "../read/link.hpp"
#include "../report/codes.hpp"
#include "../text/bytes.hpp"
#include "../text/unicode.hpp"

namespace fairdice {
namespace {

static_assert(receipt_fields.size() == static_cast<std::size_t>(Column::id));

constexpr auto extra_keys = std::to_array<std::string_view>({"id", "time", "revealedAt", "nextCommitment", "game"});

constexpr auto extra_names = std::to_array<std::pair<std::string_view, Column>>({
    {"result", Column::rolls},
    {"id", Column::id},
    {"betid", Column::id},
    {"gameid", Column::id},
    {"iid", Column::id},
    {"roundid", Column::id},
    {"time", Column::time},
    {"timestamp", Column::time},
    {"date", Column::time},
    {"datetime", Column::time},
    {"createdat", Column::time},
    {"placedat", Column::time},
    {"revealedat", Column::revealed_at},
    {"seedrevealedat", Column::revealed_at},
    {"nextcommitment", Column::next_commitment},
    {"nexthash", Column::next_commitment},
    {"nextseedhash", Column::next_commitment},
    {"nextserverhash", Column::next_commitment},
    {"nextserverseedhash", Column::next_commitment},
    {"nexthashedserverseed", Column::next_commitment},
    {"game", Column::game},
    {"gametype", Column::game},
    {"gamename", Column::game},
});

bool mentions(std::string_view header, std::initializer_list<std::string_view> words) {
  const std::string plain = plain_key(header);
  return std::ranges::any_of(words, [&plain](std::string_view word) { return plain.contains(word); });
}

std::map<Column, std::string> fields_in_link(std::string_view cell) {
  std::map<Column, std::string> fields;
  for (const Entry& entry : entries_in_link(cell.contains("://") ? cell : "")) {
    const auto column = column_named(entry.key);
    if (!column || (*column >= Column::id && *column != Column::game)) continue;
    // Two values for one field are both kept, so that neither passes alone.
    std::string& text = fields[*column];
    if (text != entry.text) text += (text.empty() ? "" : "&") + entry.text;
  }
  return fields;
}

}  // namespace

std::string_view key_of(Column column) {
  const auto number = static_cast<std::size_t>(column);
  return column < Column::id ? receipt_fields[number].key : extra_keys[number - receipt_fields.size()];
}

std::optional<Column> column_named(std::string_view header) {
  const auto field = std::ranges::find(receipt_fields, field_named(header), &ReceiptField::text);
  if (field != receipt_fields.end()) return static_cast<Column>(field - receipt_fields.begin());
  const std::string path = plain_key(header);
  const std::string_view name = std::string_view(path).substr(path.rfind('.') + 1);
  for (const auto& [known, column] : extra_names) {
    if (known == name) return column;
  }
  return std::nullopt;
}

Expected<Chosen> read_chosen(std::span<const Entry> choices) {
  Chosen chosen;
  for (const auto& [key, header] : choices) {
    if (const auto column = column_named(key)) {
      chosen[*column] = plain_key(header);
    } else if (plain_key(key) != "amount") {  // Accepted and not needed, since every cell tells bets apart.
      std::string keys;
      for (std::size_t i = 0; i < column_count; ++i)
        keys.append(i > 0 ? ", " : "").append(key_of(static_cast<Column>(i)));
      return refuse(code::bad_choice, {{"field", "column"}, {"text", excerpt(key)}, {"choices", keys}});
    }
  }
  return chosen;
}

Receipt receipt_of(const ByColumn<std::string_view>& cells) {
  Receipt receipt;
  for (std::size_t i = 0; i < receipt_fields.size(); ++i) receipt.*receipt_fields[i].text = cells.at(i);
  return receipt;
}

Layout layout_of(Cells headers, const Chosen& chosen) {
  Layout layout{{headers.begin(), headers.end()}};
  for (std::size_t place = 0; place < headers.size(); ++place) {
    const std::string name = plain_key(headers[place]);
    const auto picked = static_cast<std::size_t>(std::ranges::find(chosen, name) - chosen.begin());
    if (picked < column_count && !name.empty()) {
      layout.places[static_cast<Column>(picked)].push_back(place);
    } else if (const auto column = column_named(name); column && !chosen[*column]) {
      layout.places[*column].push_back(place);
    }
  }
  return layout;
}

void find_link(Layout& layout, SampleRows& rows, const Chosen& chosen) {
  for (std::size_t place = 0; place < layout.headers.size() && !layout.link; ++place) {
    const auto has_seeds = [place](const auto& row) { return fields_in_link(row[place]).size() >= 2; };
    if (layout.is_free(place) && std::ranges::any_of(rows, has_seeds)) layout.link = place;
  }
  if (!layout.link) return;
  for (const auto& row : rows) {
    for (const auto& [column, text] : fields_in_link(row[*layout.link])) {
      if (chosen[column] || std::ranges::contains(layout.linked, column)) continue;
      layout.linked.push_back(column);
      layout.places[column].push_back(layout.headers.size());
      layout.headers.push_back(layout.headers[*layout.link]);
    }
  }
  for (auto& row : rows) add_linked(layout, row);
}

void add_linked(const Layout& layout, std::vector<std::string>& row) {
  row.resize(layout.width());
  auto fields = fields_in_link(row[layout.link.value_or(0)]);
  for (const Column column : layout.linked) row.push_back(std::move(fields[column]));
}

std::size_t count_named(Cells cells, const Chosen& chosen) {
  return column_count - std::ranges::count(layout_of(cells, chosen).places, 0U, &std::vector<std::size_t>::size);
}

Expected<void> check_layout(const Layout& layout, const Chosen& chosen, bool needs_client_seed) {
  const auto has_strange = [&layout](std::initializer_list<std::string_view> words) {
    return std::ranges::any_of(
        layout.headers, [&](const std::string& header) { return !column_named(header) && mentions(header, words); });
  };
  ByColumn<bool> needed{};
  needed[Column::rolls] = true;
  needed[Column::server_seed] = !layout.has(Column::commitment) || has_strange({"seed"});
  needed[Column::client_seed] = needs_client_seed && !layout.has(Column::scheme);
  needed[Column::first_index] = has_strange({"nonce", "index", "number", "round", "#"});
  for (std::size_t i = 0; i < column_count; ++i) {
    const auto column = static_cast<Column>(i);
    const auto& choice = chosen[column];
    if (layout.has(column) || !(choice ? !choice->empty() : needed[column])) continue;
    std::string headers;
    for (const std::string& header : std::span(layout.headers).first(std::min<std::size_t>(layout.width(), 30)))
      headers += (headers.empty() ? "“" : ", “") + excerpt(header) + "”";
    return refuse(code::columns_unclear, {{"field", key_of(column)}, {"headers", headers}});
  }
  return {};
}

}  // namespace fairdice
