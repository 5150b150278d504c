#include "comparison.hpp"

#include <cmath>

#include "../formulas/search.hpp"
#include "../report/codes.hpp"
#include "../report/limits.hpp"
#include "../text/unicode.hpp"

namespace fairdice {
namespace {

// People note down games, not millions of rolls.
constexpr std::size_t longest_noted = 10'000;
// A wrong result comes from one of this many nonces once in a hundred times.
constexpr std::size_t nonces_for_one_bet = 100;
constexpr std::size_t shortest_game = 4;

// Up to `count` rolls: as many as the bound on searches allows.
Rolls rolls_to_search(const Derivation& derivation, std::size_t count) {
  const Roller roller(derivation, count);
  Rolls derived{derivation.shape, {}};
  for (const Search search; derived.size() < count && search.may_go_on();) {
    const std::size_t stretch = std::min(count - derived.size(), 1 + (derived.size() / 8));
    std::ranges::copy(roller.rolls(derived.size(), stretch).cells, std::back_inserter(derived.cells));
  }
  return derived;
}

class SlipFinder {
 public:
  SlipFinder(const Shown& shown, const Reading& reading, const Derivation& derivation, std::size_t count)
      : shown_(shown), reading_(reading), derivation_(derivation), derived_(rolls_to_search(derivation, count)) {}

  // Every second roll, from either player's first.
  [[nodiscard]] std::optional<Comparison> one_player() const {
    std::size_t ties = 0;
    while (derivation_.shape == two_dice && ties < derived_.size() && is_double(derived_[ties])) ++ties;
    for (const std::size_t first : {ties, ties + 1, std::size_t{0}, std::size_t{1}}) {
      auto marks =
          walk([first](std::size_t at, std::size_t, std::size_t skipped) { return skipped < (at == 0 ? first : 1); });
      if (marks) return filled_in(code::one_players_rolls, std::move(*marks));
    }
    return std::nullopt;
  }

  // Doubles left out where a backgammon game could have begun.
  [[nodiscard]] std::optional<Comparison> later_ties() const {
    std::optional<std::size_t> start;
    std::size_t first_later = 0;
    auto marks = walk([&](std::size_t at, std::size_t derived, std::size_t) {
      const bool room = at == 0 || start == at || at >= start.value_or(0) + shortest_game;
      if (!room || !is_double(derived_[derived]) || is_double(shown_.rolls[at])) return false;
      start = at;
      if (first_later == 0) first_later = at;
      return true;
    });
    if (!marks || first_later == 0) return std::nullopt;
    Comparison comparison = filled_in(code::later_ties_left_out, std::move(*marks));
    if (comparison.slip) comparison.slip->with({{"roll", first_later + 1}});
    return comparison;
  }

  // The whole list, found further on.
  [[nodiscard]] std::optional<Comparison> later_start(const Code& code, std::size_t least, std::size_t most) const {
    for (std::size_t first = least; first <= most; ++first) {
      if (!agrees(0, first)) continue;
      auto marks =
          walk([first](std::size_t at, std::size_t, std::size_t skipped) { return at == 0 && skipped < first; });
      if (!marks) continue;
      // Against a pinned start, or at a table, stating a later one would turn the slip into an accusation.
      if ((!reading_.pinned_start().empty() && !derivation_.counts_bets()) || !reading_.seats.empty())
        return filled_in(code, std::move(*marks));
      return started_at(code, shown_, derivation_, Roller(derivation_).index_at(first));
    }
    return std::nullopt;
  }

  static Comparison started_at(const Code& code, const Shown& shown, Derivation derivation, Index first) {
    const std::uint64_t before = first.number - std::min(first.number, derivation.first.number);
    derivation.first = first;
    Comparison comparison{shown, {{derivation}, align(shown, derivation)}};
    comparison.slip = Finding{code, {{"count", before}, {"value", format_index(*derivation.formula, first)}}};
    return comparison;
  }

 private:
  [[nodiscard]] bool agrees(std::size_t at, std::size_t derived) const {
    return derived < derived_.size() && shown_.shows(at, derived_[derived]);
  }

  // The marks, if every shown roll agrees once the derived rolls that `left_out` picks before it are passed over.
  [[nodiscard]] std::optional<std::vector<Mark>> walk(
      const std::function<bool(std::size_t, std::size_t, std::size_t)>& left_out) const {
    std::vector<Mark> marks;
    for (std::size_t at = 0; at < shown_.rolls.size(); ++at) {
      for (std::size_t skipped = 0; marks.size() < derived_.size() && left_out(at, marks.size(), skipped); ++skipped)
        marks.push_back(Mark::unnoted);
      if (!agrees(at, marks.size())) return std::nullopt;
      marks.push_back(Mark::same);
    }
    return marks;
  }

  [[nodiscard]] Comparison filled_in(const Code& code, std::vector<Mark> marks) const {
    Finding slip{code, {{"count", marks.size() - shown_.rolls.size()}}};
    slip.fix = {
        {derivation_.shape.summed ? "totals" : "rolls", spaced_rolls(Roller(derivation_).rolls(0, marks.size()))}};
    Comparison comparison{shown_, {{derivation_}, {}}, std::nullopt, slip};
    comparison.fit.alignment.marks = std::move(marks);
    return comparison;
  }

  const Shown& shown_;
  const Reading& reading_;
  const Derivation& derivation_;
  Rolls derived_;
};

// How many later starts can be tried before one of them fits by luck.
std::size_t starts_to_try(const Shown& shown) {
  const double one_fits = std::pow(chance_of_agreeing(shown.rolls.shape, shown.unordered), shown.rolls.size());
  return one_fits * longest_noted <= lucky ? longest_noted : static_cast<std::size_t>(lucky / one_fits);
}

std::optional<Comparison> search_list(const Shown& shown, const Reading& reading, bool lacks_nonce, bool starts_right) {
  const Derivation& stated = reading.claim.derivation;
  const std::size_t count = shown.rolls.size();
  const bool enough = count >= rolls_to_rule_out_chance(stated.shape, shown.unordered, most_guesses);
  std::size_t starts = enough && !starts_right ? starts_to_try(shown) : 0;
  if (lacks_nonce) starts = std::max(starts, nonces_for_one_bet);
  const SlipFinder finder(shown, reading, stated, (2 * count) + starts + 32);
  auto found = finder.later_start(lacks_nonce ? code::no_nonce : code::last_rolls, 1, starts);
  // At a table, each seat has a sequence of its own.
  if (!reading.seats.empty()) return found;
  if (!found && enough && !stated.counts_bets()) found = finder.one_player();
  if (!found && enough && stated.shape == two_dice && !stated.formula->has_opening()) found = finder.later_ties();
  return found;
}

}  // namespace

std::optional<Comparison> as_numbered(const Shown& shown, const Reading& reading) {
  const std::uint64_t number = reading.stray_number;
  const Derivation& stated = reading.claim.derivation;
  if (number == 0) return std::nullopt;
  // People count from 1, and indexes from 0.
  for (const std::uint64_t first : {number - 1, number}) {
    if (!check_extent({first}, shown.rolls.size(), stated.shape)) break;
    auto comparison = SlipFinder::started_at(code::numbered_excerpt, shown, stated, {first});
    if (!comparison.fit.whole()) continue;
    if (first <= stated.first.number || first > longest_noted) return comparison;
    const std::size_t skipped = first - stated.first.number;
    const auto found = SlipFinder(shown, reading, stated, skipped + shown.rolls.size())
                           .later_start(code::numbered_excerpt, skipped, skipped);
    return found.value_or(comparison);
  }
  return std::nullopt;
}

void find_list_slip(Comparison& comparison, const Receipt& receipt, const Reading& reading, bool search) {
  const Shown& shown = comparison.shown;
  const Derivation& stated = reading.claim.derivation;
  if (shown.rolls.shape != stated.shape) return;
  const bool lacks_nonce = stated.counts_bets() && stated.formula->uses(Field::index) &&
                           unwrap(receipt.first_index).empty() && comparison.fit.alignment.faults == shown.rolls.size();
  const bool starts_right = comparison.fit.agreeing > 0;
  auto found = search && shown.rolls.size() <= longest_noted ? search_list(shown, reading, lacks_nonce, starts_right)
                                                             : std::nullopt;
  if (found) {
    comparison = std::move(*found);
  } else if (lacks_nonce) {
    // Results that could belong to any nonce cannot be compared with anything.
    comparison = {{{stated.shape, {}}, false, {}, {}},
                  {{stated}, {}},
                  std::nullopt,
                  Finding{code::no_nonce, {{"field", "firstIndex"}}}};
  }
}

Finding mixed_order(Rolls rolls) {
  for (auto roll = rolls.cells.begin(); roll != rolls.cells.end();
       roll += static_cast<std::ptrdiff_t>(rolls.shape.dice))
    std::stable_sort(roll, roll + static_cast<std::ptrdiff_t>(rolls.shape.dice), std::greater{});
  Finding finding{code::mixed_order};
  finding.fix = {{"rolls", spaced_rolls(rolls)}};
  return finding;
}

}  // namespace fairdice
