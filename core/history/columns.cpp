#include "columns.hpp"

namespace fairdice {
namespace {

static_assert(receipt_fields.size() == static_cast<std::size_t>(Column::id));

// For each of the other columns, its key and the headers that name it.
constexpr auto extras = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"id", "id betid gameid iid roundid"},
    {"time", "time timestamp date datetime createdat placedat"},
    {"revealedAt", "revealedat seedrevealedat"},
    {"nextCommitment", "nextcommitment nexthash nextseedhash nextserverhash nextserverseedhash nexthashedserverseed"},
    {"game", "game gametype gamename"},
});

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
  return column < Column::id ? receipt_fields[number].key : extras[number - receipt_fields.size()].first;
}

std::optional<Column> column_named(std::string_view header) {
  const auto field = std::ranges::find(receipt_fields, field_named(header), &ReceiptField::text);
  if (field != receipt_fields.end()) return static_cast<Column>(field - receipt_fields.begin());
  const std::string path = plain_key(header);
  const std::string_view name = std::string_view(path).substr(path.rfind('.') + 1);
  if (name == "result") return Column::rolls;
  for (std::size_t i = 0; i < extras.size(); ++i) {
    if (is_among(extras[i].second, name)) return static_cast<Column>(receipt_fields.size() + i);
  }
  return std::nullopt;
}

Expected<Chosen> read_chosen(std::span<const Entry> choices) {
  Chosen chosen;
  for (const auto& [key, header] : choices) {
    if (const auto column = column_named(key)) {
      chosen[*column] = plain_key(header);
    } else if (plain_key(key) != "amount") {  // Accepted and not needed, since every cell tells bets apart.
      const std::string keys = joined(all_columns, ", ", [](Column each) { return key_of(each); });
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

Places Layout::free_places() const {
  Places free;
  for (std::size_t place = 0; place < headers.size(); ++place) {
    if (place != link && !is_taken(place, places)) free.push_back(place);
  }
  return free;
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
  for (const std::size_t place : layout.free_places()) {
    const auto has_seeds = [place](const auto& row) { return fields_in_link(row[place]).size() >= 2; };
    if (!layout.link && std::ranges::any_of(rows, has_seeds)) layout.link = place;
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
  return column_count - std::ranges::count(layout_of(cells, chosen).places, 0U, &Places::size);
}

Expected<void> check_layout(const Layout& layout, const SearchGround& ground) {
  const std::string strange =
      joined(layout.headers, " ", [](auto& name) { return column_named(name) ? "" : plain_key(name); });
  const auto is_mentioned = [&strange](std::string_view word) { return strange.contains(word); };
  ByColumn<bool> needed{};
  needed[Column::rolls] = true;
  needed[Column::server_seed] = !layout.has(Column::commitment) || is_mentioned("seed");
  needed[Column::client_seed] = ground.stated.scheme->takes_client_seed && !layout.has(Column::scheme);
  needed[Column::first_index] = std::ranges::any_of(split("nonce index number round #", " "), is_mentioned);
  for (const Column column : all_columns) {
    const auto& choice = ground.chosen[column];
    if (layout.has(column) || !(choice ? !choice->empty() : needed[column])) continue;
    const std::string headers = in_quotes(std::span(layout.headers).first(layout.width()));
    return refuse(code::columns_unclear, {{"field", key_of(column)}, {"headers", headers}});
  }
  return {};
}

}  // namespace fairdice
