// Finds columns by what they hold, where their headers do not say.

#include <ranges>
#include <set>
#include <utility>

#include "../read/commitment.hpp"
#include "../read/roll_list.hpp"
#include "../read/settings.hpp"
#include "../report/codes.hpp"
#include "../report/limits.hpp"
#include "../slips/chance.hpp"
#include "../slips/formula_search.hpp"
#include "../text/unicode.hpp"
#include "columns.hpp"
#include "timestamp.hpp"

namespace fairdice {
namespace {

constexpr std::size_t widest_searched = 40;
constexpr std::size_t most_candidates = 12;

using Places = std::vector<std::size_t>;
// For each row, what a formula takes from it, and the roll that it gives.
using Derived = std::vector<std::pair<std::string, std::string>>;

const std::string* seed_given_for(std::string_view commitment, const SearchGround& ground) {
  if (ground.seeds_apart.empty() || commitment.size() < 64) return nullptr;
  const auto found = ground.seeds_apart.find(read_commitment(commitment).value_or(""));
  return found == ground.seeds_apart.end() ? nullptr : &found->second;
}

class ColumnSearch {
 public:
  ColumnSearch(Layout& layout, const SampleRows& rows, const Chosen& chosen, SearchGround& ground, Findings& findings)
      : layout_(layout), rows_(rows), chosen_(chosen), ground_(ground), stated_(ground.stated), findings_(findings) {}

  void run(bool of_keys) {
    find_game();
    find_hashes_named_as_seeds();
    if (of_keys || layout_.headers.size() > widest_searched) return;
    // "Result" may say who won.
    Places& results = layout_.places[Column::rolls];
    const auto holds_rolls = [](std::string_view cell) { return has_digit(cell) || could_hold_roll(cell); };
    const bool only_words =
        std::ranges::none_of(results, [&](std::size_t place) { return count(place, holds_rolls) > 0; });
    const Places worded = only_words && !chosen_[Column::rolls] ? std::exchange(results, {}) : Places{};
    find_seeds();
    ground_.has_met_seed_apart |= seed_apart(0) != nullptr;
    find_time();
    if (!find_bets() && !results.empty() && !chosen_[Column::rolls]) doubt_named_result();
    // It may hold numbers further down, which must then agree.
    results.insert(results.end(), worded.begin(), worded.end());
  }

 private:
  void find_game() {
    const bool was_open = is_open(Column::game);
    for (std::size_t place = 0; place < layout_.headers.size() && was_open; ++place) {
      if (layout_.is_free(place) && count(place, names_game) > 0) take(Column::game, place);
    }
  }

  // Some sites show the hash under "Server Seed".
  void find_hashes_named_as_seeds() {
    Places& seeds = layout_.places[Column::server_seed];
    if (is_open(Column::commitment) && !seeds.empty() && has_hash_of_given_seed(seeds.front()))
      take(Column::commitment, std::exchange(seeds, {}).front());
  }

  // "Result" may be the payout. If another column fits where it does not, only the user can say which is meant.
  void doubt_named_result() {
    Layout trial = layout_;
    trial.places[Column::id] = std::exchange(trial.places[Column::rolls], {});
    Findings untold;
    if (ColumnSearch(trial, rows_, chosen_, ground_, untold).find_bets())
      findings_.add(code::other_column_fits, {{"header", header_of(trial.places[Column::rolls].front())}});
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
    for (std::size_t place = 0; place < layout_.headers.size(); ++place) {
      if (layout_.is_free(place) && 2 * std::min(count(place, is_alike), variety(place)) > rows_.size())
        findings_.add(code::result_unclear,
                      {{"field", "rolls"}, {"header", header_of(fitted)}, {"otherKey", header_of(place)}});
    }
  }

  [[nodiscard]] std::string header_of(std::size_t place) const { return excerpt(layout_.headers[place]); }

  [[nodiscard]] std::size_t variety(std::size_t place) const {
    std::set<std::string> cells;
    for (std::size_t row = 0; row < rows_.size(); ++row) cells.insert(cell(row, place));
    return cells.size();
  }

  [[nodiscard]] bool has_hash_of_given_seed(std::size_t place) const {
    return count(place, [this](std::string_view text) { return seed_given_for(text, ground_) != nullptr; }) > 0;
  }

  template <class Test>
  [[nodiscard]] std::size_t count(std::size_t place, Test test) const {
    return std::ranges::count_if(rows_, [&](const auto& row) { return test(trim(row[place])); });
  }

  [[nodiscard]] bool is_open(Column column) const { return !layout_.has(column) && !chosen_[column]; }

  // The column that has the field, or else the free ones in which most cells pass the test.
  template <class Test>
  [[nodiscard]] Places candidates(Column column, Test test) const {
    if (!is_open(column)) return {layout_.places[column].empty() ? SIZE_MAX : layout_.places[column].front()};
    Places places;
    for (std::size_t place = 0; place < layout_.headers.size() && places.size() < most_candidates; ++place) {
      if (layout_.is_free(place) && 2 * count(place, test) > rows_.size()) places.push_back(place);
    }
    return places;
  }

  [[nodiscard]] std::string cell(std::size_t row, std::size_t place) const {
    return std::string(place == SIZE_MAX ? "" : unwrap(rows_[row][place]));
  }

  [[nodiscard]] const std::string* seed_apart(std::size_t row) const {
    const Places& places = layout_.places[Column::commitment];
    return places.empty() ? nullptr : seed_given_for(rows_[row][places.front()], ground_);
  }

  // Of several columns of dates, the one that changes most is that of the bets.
  void find_time() {
    const Places times =
        candidates(Column::time, [](std::string_view text) { return text.contains(':') && is_known(read_time(text)); });
    const auto time = std::ranges::max_element(times, {}, [this](std::size_t place) { return variety(place); });
    if (time != times.end() && variety(*time) > 1) settle(Column::time, *time);
  }

  void take(Column column, std::size_t place) {
    layout_.places[column].push_back(place);
    findings_.add(code::column_found, {{"field", key_of(column)}, {"header", header_of(place)}});
  }

  void settle(Column column, std::size_t place) {
    if (is_open(column) && place != SIZE_MAX) take(column, place);
  }

  [[nodiscard]] bool opens(std::size_t seeds, std::size_t commitments) const {
    std::set<std::string> stated;
    for (std::size_t row = 0; row < rows_.size(); ++row)
      stated.insert(read_commitment(cell(row, commitments)).value_or("?"));
    Terms other = stated_;
    other.commit_over = stated_.form() == Form::text ? Form::bytes : Form::text;
    return std::ranges::any_of(std::views::iota(std::size_t{0}, rows_.size()), [&](std::size_t row) {
      const std::string seed = cell(row, seeds);
      return stated.contains(commitment_of(seed, stated_).value_or("")) ||
             stated.contains(commitment_of(seed, other).value_or(""));
    });
  }

  // A commitment is the column that another hashes to. One that nothing opens may be broken, so its header is enough.
  void find_seeds() {
    if (!is_open(Column::commitment) && !is_open(Column::server_seed)) return;
    const Places hashes =
        candidates(Column::commitment, [](std::string_view text) { return read_commitment(text).has_value(); });
    for (const std::size_t commitments : hashes) {
      for (const std::size_t seeds :
           candidates(Column::server_seed, [](std::string_view text) { return text.size() >= 16; })) {
        if (seeds == commitments || !opens(seeds, commitments)) continue;
        settle(Column::commitment, commitments);
        settle(Column::server_seed, seeds);
        return;
      }
    }
    for (const std::size_t place : is_open(Column::commitment) ? hashes : Places{}) {
      if (has_hash_of_given_seed(place)) settle(Column::commitment, place);
    }
    for (const std::size_t place : is_open(Column::commitment) ? hashes : Places{}) {
      const std::string header = plain_key(layout_.headers[place]);
      const bool of_seed = header.contains("seed") || header.contains("server");
      if (of_seed && header.contains("hash") && !header.contains("next") && !header.contains("client"))
        settle(Column::commitment, place);
    }
  }

  // Where the rolls follow from the server seed, the client seed and the nonce under some formula.
  bool find_bets() {
    const Places results = candidates(Column::rolls, has_digit);
    const Places nonces = candidates(Column::first_index,
                                     [](std::string_view text) { return read_number(text, limit::index).has_value(); });
    const Places clients = candidates(Column::client_seed, [](std::string_view text) { return !text.empty(); });
    if (is_open(Column::server_seed) && seed_apart(0) == nullptr) return false;
    const Places& servers = layout_.places[Column::server_seed];
    const std::size_t server = servers.empty() ? SIZE_MAX : servers.front();
    std::vector<const Formula*> tried{&formula_of(stated_)};
    for (const Formula& formula : formulas()) tried.push_back(&formula);
    const std::size_t guesses = tried.size() * results.size() * nonces.size() * clients.size();
    for (const Formula* formula : tried) {
      for (const std::size_t client : clients) {
        for (const std::size_t nonce : nonces) {
          if (ground_.derivations_left < rows_.size()) return false;
          ground_.derivations_left -= rows_.size();
          const Derived derived = derive(*formula, server, client, nonce);
          const auto result = std::ranges::find_if(
              results, [&](std::size_t place) { return fits(derived, place, formula->shape(), guesses); });
          if (result == results.end()) continue;
          settle(Column::client_seed, formula->uses(Field::client_seed) ? client : SIZE_MAX);
          settle(Column::first_index, formula->uses(Field::index) ? nonce : SIZE_MAX);
          if (!is_open(Column::rolls)) return true;
          take(Column::rolls, *result);
          doubt_fitted_result(*result, formula->shape());
          return true;
        }
      }
    }
    return false;
  }

  [[nodiscard]] Derived derive(const Formula& formula, std::size_t server, std::size_t client,
                               std::size_t nonce) const {
    Derived derived;
    for (std::size_t row = 0; row < rows_.size(); ++row) {
      const Terms terms{.server_seed = seed_apart(row) != nullptr ? *seed_apart(row) : cell(row, server),
                        .client_seed = cell(row, client),
                        .first_index = Index{read_number(cell(row, nonce), limit::index).value_or(0)},
                        .scheme = scheme_of(formula)};
      derived.emplace_back(inputs_of(terms), format_rolls(Roller(terms, formula.shape()).rolls(0, 1)));
    }
    return derived;
  }

  [[nodiscard]] bool fits(const Derived& derived, std::size_t place, Shape shape, std::size_t guesses) const {
    std::set<std::string_view> trials;
    for (std::size_t row = 0; row < rows_.size(); ++row) {
      const auto& [inputs, roll] = derived[row];
      const std::string shown = cell(row, place);
      const auto rolls = read_rolls(shown, shape);
      const auto whole = shape.decimal ? read_number(shown, UINT32_MAX) : std::nullopt;
      if ((whole && whole == read_result(roll, shape.places)) || (rolls && format_rolls(*rolls) == roll))
        trials.insert(inputs);
    }
    return 2 * trials.size() > rows_.size() && trials.size() >= rolls_to_rule_out_chance(shape, false, guesses);
  }

  Layout& layout_;
  const SampleRows& rows_;
  const Chosen& chosen_;
  SearchGround& ground_;
  const Terms& stated_;
  Findings& findings_;
};

}  // namespace

void find_columns(Layout& layout, const SampleRows& rows, bool of_keys, const Chosen& chosen, SearchGround& ground,
                  Findings& findings) {
  if (!rows.empty()) ColumnSearch(layout, rows, chosen, ground, findings).run(of_keys);
}

std::size_t worth_of(Cells row, const SearchGround& ground) {
  std::size_t worth = 0;
  for (const std::string_view cell : row) {
    const bool is_token = cell.size() >= 16 && has_digit(cell) && !trim(cell).contains(' ');
    worth += (is_token ? 2 : 0) + (seed_given_for(cell, ground) != nullptr ? 4 : 0) +
             (cell.size() > 2 && !has_digit(cell) && names_game(cell) ? 1 : 0);
  }
  return worth;
}

}  // namespace fairdice
