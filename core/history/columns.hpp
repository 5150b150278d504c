#pragma once

// Which column of a sheet holds what.

#include <ranges>

#include "../formulas/formula.hpp"
#include "../read/keys.hpp"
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

// Some rows of a sheet, each as wide as its header.
using SampleRows = std::vector<std::vector<std::string>>;
// The user's word on a column: its header, or an empty text where the file has none.
using Chosen = ByColumn<std::optional<std::string>>;

std::string_view key_of(Column column);
std::optional<Column> column_named(std::string_view header);
Expected<Chosen> read_chosen(std::span<const Entry> choices);
Receipt receipt_of(const ByColumn<std::string_view>& cells);

struct Layout {
  std::vector<std::string> headers;
  // Where several columns hold one field, they must agree.
  ByColumn<std::vector<std::size_t>> places{};
  // The places that no field took, each with how many more of its cells are to be looked at.
  std::vector<std::pair<std::size_t, std::size_t>> watched{};  // NOLINT(*-redundant-member-init)
  // A column of links. Each field in them gets a place of its own, after the sheet's.
  std::optional<std::size_t> link = std::nullopt;
  std::vector<Column> linked{};  // NOLINT(*-redundant-member-init): lets a caller leave it out

  [[nodiscard]] std::size_t width() const { return headers.size() - linked.size(); }
  [[nodiscard]] bool has(Column column) const { return !places[column].empty(); }
  [[nodiscard]] bool is_free(std::size_t place) const {
    return place != link &&
           std::ranges::none_of(places, [place](const auto& taken) { return std::ranges::count(taken, place) > 0; });
  }
};

Layout layout_of(Cells headers, const Chosen& chosen);
// Looks for a column of links, and adds what they hold to the rows.
void find_link(Layout& layout, SampleRows& rows, const Chosen& chosen);
void add_linked(const Layout& layout, std::vector<std::string>& row);

// What the searches of one history know, and share.
struct SearchGround {
  // The history's formula.
  Terms stated;
  // The seeds that were given apart, by their commitments.
  std::map<std::string, std::string, std::less<>> seeds_apart{};  // NOLINT(*-redundant-member-init)
  bool has_met_seed_apart = false;
  std::size_t derivations_left = 60'000;
};

// Places fields that neither a header nor the user has placed, and says so. One row of JSON teaches only a little.
void find_columns(Layout& layout, const SampleRows& rows, bool of_keys, const Chosen& chosen, SearchGround& ground,
                  Findings& findings);
// How much a row can teach: more for each seed or hash in it, for a hash whose seed was given, and for naming dice.
std::size_t worth_of(Cells row, const SearchGround& ground);
// How many fields these cells would name, if they were headers.
std::size_t count_named(Cells cells, const Chosen& chosen);
// Asks for the first field that the sheet needs and lacks.
Expected<void> check_layout(const Layout& layout, const Chosen& chosen, bool needs_client_seed);

}  // namespace fairdice
