// Finds columns by what they hold, where their headers do not say.

#include <ranges>
#include <set>
#include <utility>

#include "../read/commitment.hpp"
#include "../read/link.hpp"
#include "../read/roll_list.hpp"
#include "../read/settings.hpp"
#include "../report/limits.hpp"
#include "../slips/chance.hpp"
#include "../text/unicode.hpp"
#include "bets.hpp"

namespace fairdice {
namespace {

constexpr std::size_t widest_searched = 40;
constexpr std::size_t most_candidates = 12;

using Places = std::vector<std::size_t>;

const std::string* seed_given_for(std::string_view commitment, const SearchGround& ground) {
  if (ground.seeds_apart.empty() || commitment.size() < 64) return nullptr;
  const auto found = ground.seeds_apart.find(read_commitment(commitment).value_or(""));
  return found == ground.seeds_apart.end() ? nullptr : &found->second;
}

class ColumnSearch {
 public:
  ColumnSearch(Layout& layout, const SampleRows& rows, const Chosen& chosen, SearchGround& ground)
      : layout_(layout), rows_(rows), chosen_(chosen), ground_(ground), stated_(ground.stated) {}

  void find_seeds_or_link() {
    find_link();
    find_seeds();
    ground_.has_met_seed_apart |= seed_apart(0) != nullptr;
  }

  std::vector<Column> run() {
    // "Result" may say who won.
    Places& results = layout_.places[Column::rolls];
    const auto holds_rolls = [](std::string_view cell) { return has_digit(cell) || could_hold_roll(cell); };
    const bool only_words =
        std::ranges::none_of(results, [&](std::size_t place) { return count(place, holds_rolls) > 0; });
    const Places worded = only_words && !chosen_[Column::rolls] ? std::exchange(results, {}) : Places{};
    find_seeds_or_link();
    find_game();
    find_time();
    const bool fit = find_bets();
    if (!fit && !results.empty() && !chosen_[Column::rolls]) doubt_named_result();
    if (std::ranges::contains(found_, Column::rolls)) find_twins();
    // It may hold numbers further down, which must then agree.
    results.insert(results.end(), worded.begin(), worded.end());
    return found_;
  }

  std::vector<Column> find_game() {
    const bool was_open = is_open(Column::game);
    for (std::size_t place = 0; place < layout_.headers.size() && was_open; ++place) {
      if (layout_.is_free(place) && count(place, names_game) > 0) layout_.places[Column::game].push_back(place);
    }
    if (was_open && layout_.has(Column::game)) found_.push_back(Column::game);
    return found_;
  }

 private:
  // "Result" may be the payout. If another column fits where it does not, only the user can say which is meant.
  void doubt_named_result() {
    Layout trial = layout_;
    trial.places[Column::id] = std::exchange(trial.places[Column::rolls], {});
    if (ColumnSearch(trial, rows_, chosen_, ground_).find_bets()) layout_.rival = trial.places[Column::rolls].front();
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

  [[nodiscard]] std::string cell(std::size_t row, Column column, std::size_t place) const {
    const auto apart = column == Column::server_seed ? seed_apart(row) : nullptr;
    if (apart != nullptr) return *apart;
    if (place != SIZE_MAX) return std::string(unwrap(rows_[row][place]));
    for (auto& [field, text] : fields_in_link(layout_.link ? rows_[row][*layout_.link] : "")) {
      if (field == column) return std::move(text);
    }
    return "";
  }

  [[nodiscard]] const std::string* seed_apart(std::size_t row) const {
    const Places& places = layout_.places[Column::commitment];
    return places.empty() ? nullptr : seed_given_for(rows_[row][places.front()], ground_);
  }

  // Of several columns of dates, the one that changes most is that of the bets.
  void find_time() {
    const auto variety = [this](std::size_t place) {
      std::set<std::string_view> dates;
      for (const auto& row : rows_) dates.insert(place == SIZE_MAX ? "" : row[place]);
      return dates.size();
    };
    const Places times = candidates(
        Column::time, [](std::string_view text) { return text.contains(':') && read_time(text).is_known(); });
    if (!times.empty()) settle(Column::time, std::ranges::max(times, {}, variety));
  }

  // A column that mostly repeats the results holds results too, so neither can stand in for the other.
  void find_twins() {
    Places& results = layout_.places[Column::rolls];
    for (std::size_t place = 0; place < layout_.headers.size() && !results.empty() && !chosen_[Column::rolls];
         ++place) {
      const auto repeats = [&](const auto& row) { return row[place].size() > 3 && row[place] == row[results.front()]; };
      if (layout_.is_free(place) && 2 * std::ranges::count_if(rows_, repeats) > std::ssize(rows_))
        results.push_back(place);
    }
  }

  void settle(Column column, std::size_t place) {
    if (!is_open(column) || place == SIZE_MAX) return;
    layout_.places[column] = {place};
    found_.push_back(column);
  }

  void find_link() {
    const auto has_seeds = [](std::string_view text) { return fields_in_link(text).size() >= 2; };
    for (std::size_t place = 0; place < layout_.headers.size() && !layout_.link; ++place) {
      if (layout_.is_free(place) && count(place, has_seeds) > 0) layout_.link = place;
    }
    for (const auto& row : rows_) {
      for (const auto& [column, text] : fields_in_link(layout_.link ? row[*layout_.link] : "")) {
        if (std::ranges::count(layout_.linked, column) == 0 && !chosen_[column]) layout_.linked.push_back(column);
      }
    }
  }

  [[nodiscard]] bool opens(std::size_t seeds, std::size_t commitments) const {
    std::set<std::string> stated;
    for (std::size_t row = 0; row < rows_.size(); ++row)
      stated.insert(read_commitment(cell(row, Column::commitment, commitments)).value_or("?"));
    Terms other = stated_;
    other.commit_over = stated_.form() == Form::text ? Form::bytes : Form::text;
    return std::ranges::any_of(std::views::iota(std::size_t{0}, rows_.size()), [&](std::size_t row) {
      const std::string seed = cell(row, Column::server_seed, seeds);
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
      if (count(place, [this](std::string_view text) { return seed_given_for(text, ground_) != nullptr; }) > 0)
        settle(Column::commitment, place);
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
          const std::vector<std::string> derived = derive(*formula, server, client, nonce);
          const auto result = std::ranges::find_if(
              results, [&](std::size_t place) { return fits(derived, place, formula->shape(), guesses); });
          if (result == results.end()) continue;
          settle(Column::client_seed, formula->uses(Field::client_seed) ? client : SIZE_MAX);
          settle(Column::first_index, formula->uses(Field::index) ? nonce : SIZE_MAX);
          settle(Column::rolls, *result);
          return true;
        }
      }
    }
    return false;
  }

  [[nodiscard]] std::vector<std::string> derive(const Formula& formula, std::size_t server, std::size_t client,
                                                std::size_t nonce) const {
    std::vector<std::string> rolls;
    for (std::size_t row = 0; row < rows_.size(); ++row) {
      const Index index{read_number(cell(row, Column::first_index, nonce), limit::index).value_or(0)};
      Terms terms{.server_seed = cell(row, Column::server_seed, server),
                  .client_seed = cell(row, Column::client_seed, client),
                  .first_index = index,
                  .scheme = scheme_of(formula)};
      rolls.push_back(format_rolls(Roller(std::move(terms), formula.shape()).rolls(0, 1)));
    }
    return rolls;
  }

  [[nodiscard]] bool fits(std::span<const std::string> derived, std::size_t place, Shape shape,
                          std::size_t guesses) const {
    std::size_t agreeing = 0;
    for (std::size_t row = 0; row < rows_.size(); ++row) {
      const std::string shown = cell(row, Column::rolls, place);
      const auto rolls = read_rolls(shown, shape);
      const bool scaled = shape.decimal && read_number(shown, UINT32_MAX) &&
                          read_number(shown, UINT32_MAX) == read_result(derived[row], shape.places);
      agreeing += scaled || (rolls && format_rolls(*rolls) == derived[row]) ? 1 : 0;
    }
    return 2 * agreeing > rows_.size() && agreeing >= rolls_to_rule_out_chance(shape, false, guesses);
  }

  Layout& layout_;
  const SampleRows& rows_;
  const Chosen& chosen_;
  SearchGround& ground_;
  const Terms& stated_;
  std::vector<Column> found_;
};

}  // namespace

void find_seed_columns(Layout& layout, const SampleRows& rows, const Chosen& chosen, SearchGround& ground) {
  if (!rows.empty() && layout.headers.size() <= widest_searched)
    ColumnSearch(layout, rows, chosen, ground).find_seeds_or_link();
}

std::vector<Column> find_game_column(Layout& layout, const SampleRows& rows, const Chosen& chosen,
                                     SearchGround& ground) {
  return ColumnSearch(layout, rows, chosen, ground).find_game();
}

std::vector<Column> find_columns(Layout& layout, const SampleRows& rows, const Chosen& chosen, SearchGround& ground) {
  if (rows.empty() || layout.headers.size() > widest_searched) return {};
  return ColumnSearch(layout, rows, chosen, ground).run();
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

std::vector<std::pair<Column, std::string>> fields_in_link(std::string_view cell) {
  std::vector<std::pair<Column, std::string>> fields;
  for (Entry& entry : entries_in_link(cell.contains("://") ? cell : "")) {
    const auto column = column_named(entry.key);
    if (column && (*column < Column::id || *column == Column::game))
      fields.emplace_back(*column, std::move(entry.text));
  }
  return fields;
}

}  // namespace fairdice
