#pragma once

// Which column of a sheet holds what.

#include <ranges>

#include "../read/keys.hpp"
#include "../read/roll_list.hpp"
#include "../text/sheet.hpp"

namespace fairdice {

// The receipt's fields in their order, then those that describe a bet.
enum class Column : std::uint8_t {
  commitment,
  server_seed,
  client_seed,
  client_seed2,
  scheme,
  first_index,
  commit_over,
  dice,
  sides,
  salt,
  formula,
  rolls,
  id,
  time,
  revealed_at,
  next_commitment,
  game
};
inline constexpr std::size_t column_count = static_cast<std::size_t>(Column::game) + 1;

inline constexpr auto all_columns =
    std::views::iota(0U, column_count) | std::views::transform([](auto i) { return static_cast<Column>(i); });

template <class Value>
struct ByColumn : std::array<Value, column_count> {
  Value& operator[](Column column) { return this->data()[static_cast<std::size_t>(column)]; }
  const Value& operator[](Column column) const { return this->data()[static_cast<std::size_t>(column)]; }
};

// Of cells in a row, from 0.
using Places = std::vector<std::size_t>;
inline constexpr std::size_t nowhere = SIZE_MAX;
// Some rows of a sheet, each as wide as its header.
using SampleRows = std::vector<std::vector<std::string>>;
// The user's word on a column: its header, or an empty text where the file has none.
using Chosen = ByColumn<std::optional<std::string>>;

std::string_view key_of(Column column);
// Of a column that comes before `id`.
inline Term field_of(Column column) { return receipt_fields[static_cast<std::size_t>(column)].text; }
std::optional<Column> column_named(std::string_view header);
Expected<Chosen> read_chosen(std::span<const Entry> choices);
Receipt receipt_of(const ByColumn<std::string_view>& cells);
// As a word such as "won" cannot.
inline bool could_be_result(std::string_view cell) { return has_digit(cell) || could_hold_roll(cell); }

inline bool is_taken(std::size_t place, std::span<const Places> fields) {
  return std::ranges::any_of(fields, [place](const Places& own) { return std::ranges::contains(own, place); });
}

struct Layout {
  std::vector<std::string> headers;
  // Where several columns hold one field, they must agree.
  ByColumn<Places> places{};
  // The places that no field took, each with how many more of its cells are to be looked at.
  std::vector<std::pair<std::size_t, std::size_t>> watched{};
  // A column of links. Each field in them gets a place of its own, after the sheet's.
  std::optional<std::size_t> link = std::nullopt;
  std::vector<Column> linked{};
  // The places that are no part of a receipt, and how many cells a row must have.
  Places others{};
  std::size_t least_width = 0;

  [[nodiscard]] std::size_t width() const { return headers.size() - linked.size(); }
  [[nodiscard]] bool has(Column column) const { return !places[column].empty(); }
  [[nodiscard]] std::size_t place_of(Column column) const { return has(column) ? places[column].front() : nowhere; }
  [[nodiscard]] Places free_places() const;
};

Layout layout_of(Cells headers, const Chosen& chosen);
// Looks for a column of links, and adds what they hold to the rows.
void find_link(Layout& layout, SampleRows& rows, const Chosen& chosen);
void add_linked(const Layout& layout, std::vector<std::string>& row);

using SeedsByHash = std::map<std::string, std::string>;

// What the user has said of a history, and what the searches of its sheets share.
struct SearchGround {
  // The history's formula.
  Terms stated;
  Chosen chosen;
  bool confirmed = false;
  SeedsByHash seeds_apart;
  // Whether a row that was searched holds the commitment of one of those.
  bool has_met_seed_apart = false;
  std::size_t derivations_left = 60'000;
};

// Places fields that neither a header nor the user has placed, and says so. One row of JSON teaches only a little.
void find_columns(Layout& layout, const SampleRows& rows, bool of_keys, SearchGround& ground, Findings& findings);
// How much a row can teach: more for each seed or hash in it, for a hash whose seed was given, and for naming dice.
std::size_t worth_of(Cells row, const SearchGround& ground);
// How many fields these cells would name, if they were headers.
std::size_t count_named(Cells cells, const Chosen& chosen);
// Asks for the first field that the sheet needs and lacks.
Expected<void> check_layout(const Layout& layout, const SearchGround& ground);

}  // namespace fairdice
