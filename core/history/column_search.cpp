// Finds columns by what they hold, where their headers do not say.

#include <utility>

#include "../read/commitment.hpp"
#include "../slips/chance.hpp"
#include "../slips/formula_search.hpp"
#include "bets.hpp"

namespace fairdice {
namespace {

constexpr std::size_t widest_searched = 40;
constexpr std::size_t most_candidates = 12;

using Sampled = SampleRows::value_type;
// For each row, what a formula takes from it, and the roll that it gives.
using Derived = std::vector<std::pair<std::string, std::string>>;

std::string cell(const Sampled& row, std::size_t place) {
  return std::string(place == nowhere ? "" : unwrap(row[place]));
}

const std::string* seed_for(std::string_view commitment, const SeedsByHash& seeds) {
  if (seeds.empty() || commitment.size() < 64) return nullptr;
  const auto found = seeds.find(read_commitment(commitment).value_or(""));
  return found == seeds.end() ? nullptr : &found->second;
}

struct ColumnSearch {
  Layout& layout;
  const SampleRows& rows;
  SearchGround& ground;
  Findings& findings;

  void run(bool of_keys) {
    for (const std::size_t place : is_open(Column::game) ? layout.free_places() : Places{}) {
      if (count(place, names_game) > 0) take(Column::game, place);
    }
    // Some sites show the hash under "Server Seed".
    if (is_open(Column::commitment) && has_hash_of(ground.seeds_apart, layout.place_of(Column::server_seed)))
      take(Column::commitment, std::exchange(layout.places[Column::server_seed], {}).front());
    if (of_keys || layout.headers.size() > widest_searched) return;
    // "Result" may say who won.
    Places& results = layout.places[Column::rolls];
    const bool only_words =
        std::ranges::none_of(results, [&](std::size_t place) { return count(place, could_be_result) > 0; });
    const Places worded = only_words && !ground.chosen[Column::rolls] ? std::exchange(results, {}) : Places{};
    find_seeds();
    ground.has_met_seed_apart |= seed_apart(rows.front()) != nullptr;
    find_time();
    if (!find_bets() && !results.empty() && !ground.chosen[Column::rolls]) doubt_named_result();
    // It may hold numbers further down, which must then agree.
    results.insert(results.end(), worded.begin(), worded.end());
  }

  // "Result" may be the payout. If another column fits where it does not, only the user can say which is meant.
  void doubt_named_result() {
    Layout trial = layout;
    trial.places[Column::id] = std::exchange(trial.places[Column::rolls], {});
    Findings untold;
    if (ColumnSearch{trial, rows, ground, untold}.find_bets())
      findings.add(code::other_column_fits, {{"header", header_of(trial.places[Column::rolls].front())}});
  }

  // A site could put a column that fits beside the real results. Those vary, and are written as the fitting ones are.
  void doubt_fitted_result(std::size_t fitted, Shape shape) {
    const auto has_point = [](std::string_view text) { return text.contains('.') || text.contains(','); };
    const bool with_points = count(fitted, has_point) > 0;
    const auto is_alike = [&](std::string_view text) {
      if (shape.decimal)
        return has_point(text) == with_points && read_result(text, shape.places) &&
               (!with_points || read_rolls(text, shape));
      return read_rolls(text, shape).value_or(Rolls{}).size() > 0;
    };
    for (const std::size_t place : layout.free_places()) {
      if (2 * std::min(count(place, is_alike), different_cells(place).size()) > rows.size())
        findings.add(code::result_unclear,
                     {{"field", "rolls"}, {"header", header_of(fitted)}, {"otherKey", header_of(place)}});
    }
  }

  [[nodiscard]] std::string header_of(std::size_t place) const { return excerpt(layout.headers[place]); }

  [[nodiscard]] std::vector<std::string> different_cells(std::size_t place) const {
    std::set<std::string> cells;
    for (const Sampled& row : rows) cells.insert(cell(row, place));
    return {cells.begin(), cells.end()};
  }

  [[nodiscard]] bool has_hash_of(const SeedsByHash& seeds, std::size_t place) const {
    return std::ranges::any_of(rows, [&](const Sampled& row) { return seed_for(cell(row, place), seeds); });
  }

  [[nodiscard]] std::size_t count(std::size_t place, auto test) const {
    return std::ranges::count_if(rows, [&](const auto& row) { return test(trim(row[place])); });
  }

  [[nodiscard]] bool is_open(Column column) const { return !layout.has(column) && !ground.chosen[column]; }

  // The column that has the field, or else the free ones in which most cells pass the test.
  [[nodiscard]] Places candidates(Column column, auto test) const {
    if (!is_open(column)) return {layout.place_of(column)};
    Places places = layout.free_places();
    std::erase_if(places, [&](std::size_t place) { return 2 * count(place, test) <= rows.size(); });
    places.resize(std::min(places.size(), most_candidates));
    return places;
  }

  [[nodiscard]] const std::string* seed_apart(const Sampled& row) const {
    return seed_for(cell(row, layout.place_of(Column::commitment)), ground.seeds_apart);
  }

  // Of several columns of dates, the one that changes most is that of the bets.
  void find_time() {
    const Places times =
        candidates(Column::time, [](std::string_view text) { return text.contains(':') && is_known(read_time(text)); });
    const auto time =
        std::ranges::max_element(times, {}, [this](std::size_t place) { return different_cells(place).size(); });
    if (time != times.end() && different_cells(*time).size() > 1) settle(Column::time, *time);
  }

  void take(Column column, std::size_t place) {
    layout.places[column].push_back(place);
    findings.add(code::column_found, {{"field", key_of(column)}, {"header", header_of(place)}});
  }

  void settle(Column column, std::size_t place) {
    if (is_open(column) && place != nowhere) take(column, place);
  }

  // A commitment is the column that another hashes to. One that nothing opens may be broken, so its header is enough.
  void find_seeds() {
    if (!is_open(Column::commitment) && !is_open(Column::server_seed)) return;
    const Places hashes =
        candidates(Column::commitment, [](std::string_view text) { return read_commitment(text).has_value(); });
    for (const std::size_t commitments : hashes) {
      for (const std::size_t seeds :
           candidates(Column::server_seed, [](std::string_view text) { return text.size() >= 16; })) {
        if (seeds == commitments || !has_hash_of(hashes_of(different_cells(seeds), ground.stated), commitments))
          continue;
        settle(Column::commitment, commitments);
        settle(Column::server_seed, seeds);
        return;
      }
    }
    if (!is_open(Column::commitment)) return;
    for (const std::size_t place : hashes) {
      if (has_hash_of(ground.seeds_apart, place)) settle(Column::commitment, place);
    }
    for (const std::size_t place : hashes) {
      const std::string header = plain_key(layout.headers[place]);
      const bool of_seed = header.contains("seed") || header.contains("server");
      if (of_seed && header.contains("hash") && !header.contains("next") && !header.contains("client"))
        settle(Column::commitment, place);
    }
  }

  // Where the rolls follow from the server seed, the client seed and the nonce under some formula.
  bool find_bets() {
    const Places results = candidates(Column::rolls, has_digit);
    const auto is_nonce = [](std::string_view text) { return read_number(text, limit::index).has_value(); };
    const Places nonces = candidates(Column::first_index, is_nonce);
    const Places clients = candidates(Column::client_seed, [](std::string_view text) { return !text.empty(); });
    if (is_open(Column::server_seed) && seed_apart(rows.front()) == nullptr) return false;
    std::vector<const Formula*> tried{&formula_of(ground.stated)};
    for (const Formula& formula : formulas()) tried.push_back(&formula);
    const std::size_t guesses = tried.size() * results.size() * nonces.size() * clients.size();
    for (const Formula* formula : tried) {
      for (const std::size_t client : clients) {
        for (const std::size_t nonce : nonces) {
          if (ground.derivations_left < rows.size()) return false;
          ground.derivations_left -= rows.size();
          const Derived derived = derive(*formula, client, nonce);
          const auto result = std::ranges::find_if(
              results, [&](std::size_t place) { return fits(derived, place, formula->shape(), guesses); });
          if (result == results.end()) continue;
          settle(Column::client_seed, formula->uses(Field::client_seed) ? client : nowhere);
          settle(Column::first_index, formula->uses(Field::index) ? nonce : nowhere);
          if (!is_open(Column::rolls)) return true;
          take(Column::rolls, *result);
          doubt_fitted_result(*result, formula->shape());
          return true;
        }
      }
    }
    return false;
  }

  [[nodiscard]] Derived derive(const Formula& formula, std::size_t client, std::size_t nonce) const {
    Derived derived;
    for (const Sampled& row : rows) {
      const std::string* given = seed_apart(row);
      const Terms terms{.server_seed = given != nullptr ? *given : cell(row, layout.place_of(Column::server_seed)),
                        .client_seed = cell(row, client),
                        .first_index = Index{read_number(cell(row, nonce), limit::index).value_or(0)},
                        .scheme = scheme_of(formula)};
      derived.emplace_back(inputs_of(terms), format_rolls(Roller(terms, formula.shape()).rolls(0, 1)));
    }
    return derived;
  }

  [[nodiscard]] bool fits(const Derived& derived, std::size_t place, Shape shape, std::size_t guesses) const {
    std::set<std::string_view> trials;
    for (std::size_t row = 0; row < rows.size(); ++row) {
      const auto& [inputs, roll] = derived[row];
      const std::string shown = cell(rows[row], place);
      const auto rolls = read_rolls(shown, shape);
      const auto whole = shape.decimal ? read_number(shown, UINT32_MAX) : std::nullopt;
      if ((whole && whole == read_result(roll, shape.places)) || (rolls && format_rolls(*rolls) == roll))
        trials.insert(inputs);
    }
    return 2 * trials.size() > rows.size() && trials.size() >= rolls_to_rule_out_chance(shape, false, guesses);
  }
};

}  // namespace

void find_columns(Layout& layout, const SampleRows& rows, bool of_keys, SearchGround& ground, Findings& findings) {
  if (!rows.empty()) ColumnSearch{layout, rows, ground, findings}.run(of_keys);
}

std::size_t worth_of(Cells row, const SearchGround& ground) {
  std::size_t worth = 0;
  for (const std::string_view cell : row) {
    const bool is_token = cell.size() >= 16 && has_digit(cell) && !trim(cell).contains(' ');
    worth += (is_token ? 2 : 0) + (seed_for(cell, ground.seeds_apart) != nullptr ? 4 : 0) +
             (cell.size() > 2 && !has_digit(cell) && names_game(cell) ? 1 : 0);
  }
  return worth;
}

}  // namespace fairdice
