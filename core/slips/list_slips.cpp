// Slips in noting the rolls down: the terms are right, and the list is only a part of what they give.

#include <cmath>
#include <utility>

#include "../formulas/search.hpp"
#include "../read/roll_list.hpp"
#include "chance.hpp"
#include "slips.hpp"

namespace fairdice {
namespace {

// People note down games, not millions of rolls.
constexpr std::size_t longest_noted = 10'000;
// A wrong result comes from one of this many nonces once in a hundred times.
constexpr std::size_t nonces_for_one_bet = 100;
constexpr std::size_t shortest_game = 4;

// The derived rolls that a list leaves out, and why.
struct Omission {
  Finding slip;
  std::vector<Mark> marks;
  // If they all come before the list: how many they are.
  std::uint64_t before = 0;
};

class OmissionSearch {
 public:
  // It looks among up to `count` rolls: as many as the bound on searches allows.
  OmissionSearch(const Shown& list, const Dice& dice, std::size_t count)
      : list_(list), agree_(has_no_order(list, dice.game()) ? same_faces : same_roll), derived_{list.rolls.shape, {}} {
    for (const Search search; derived_.size() < count && search.may_go_on();) {
      const std::size_t stretch = std::min(count - derived_.size(), 1 + (derived_.size() / 8));
      std::ranges::copy(dice.rolls(list, derived_.size(), stretch).cells, std::back_inserter(derived_.cells));
    }
  }

  // The whole list, found further on.
  [[nodiscard]] std::optional<Omission> later_start(const Code& code, std::size_t most) const {
    for (std::size_t first = 1; first <= most; ++first) {
      if (auto found = evenly(code, first, 0)) return Omission{found->slip, found->marks, first};
    }
    return std::nullopt;
  }

  // Every second roll, from either player's first.
  [[nodiscard]] std::optional<Omission> one_player() const {
    std::size_t ties = 0;
    while (derived_.shape == two_dice && ties < derived_.size() && is_double(derived_[ties])) ++ties;
    for (const std::size_t first : {ties, ties + 1, std::size_t{0}, std::size_t{1}}) {
      if (auto found = evenly(code::one_players_rolls, first, 1)) return found;
    }
    return std::nullopt;
  }

  // Doubles left out where a backgammon game could have begun.
  [[nodiscard]] std::optional<Omission> ties() const {
    std::optional<std::size_t> start;
    std::size_t first_later = 0;
    auto found = walk(code::later_ties_left_out, [&](std::size_t at, std::size_t derived, std::size_t) {
      const bool room = at == 0 || start == at || at >= start.value_or(0) + shortest_game;
      if (!room || !is_double(derived_[derived]) || is_double(list_.rolls[at])) return false;
      start = at;
      if (first_later == 0) first_later = at;
      return true;
    });
    if (found) found->slip.with({{"roll", first_later + 1}});
    return found;
  }

 private:
  [[nodiscard]] bool agrees(std::size_t at, std::size_t derived) const {
    return derived < derived_.size() && agree_(list_.rolls[at], derived_[derived]);
  }

  // With `first` rolls left out before the list, and `gap` before each later roll.
  [[nodiscard]] std::optional<Omission> evenly(const Code& code, std::size_t first, std::size_t gap) const {
    if (!agrees(0, first)) return std::nullopt;
    return walk(code,
                [=](std::size_t at, std::size_t, std::size_t skipped) { return skipped < (at == 0 ? first : gap); });
  }

  // None unless every shown roll agrees, once the derived rolls that `left_out` picks before it are passed over.
  [[nodiscard]] std::optional<Omission> walk(const Code& code, const auto& left_out) const {
    std::vector<Mark> marks;
    for (std::size_t at = 0; at < list_.rolls.size(); ++at) {
      for (std::size_t skipped = 0; marks.size() < derived_.size() && left_out(at, marks.size(), skipped); ++skipped)
        marks.push_back(Mark::unnoted);
      if (!agrees(at, marks.size())) return std::nullopt;
      marks.push_back(Mark::same);
    }
    return Omission{{code, {{"count", marks.size() - list_.rolls.size()}}}, std::move(marks)};
  }

  const Shown& list_;
  bool (*agree_)(Bytes, Bytes);
  Rolls derived_;
};

class ListMender {
 public:
  ListMender(Inquiry& inquiry, std::size_t account, std::size_t number)
      : inquiry_(inquiry), account_(account), number_(number) {}

  bool run() {
    if (mend_order()) return true;
    if (!list_.places.empty()) return false;
    const auto omission = inquiry_.tools.thorough ? find_omission() : std::nullopt;
    if (omission) take(*omission);
    if (omission || !lacks_nonce()) return omission.has_value();
    // Results that could belong to any nonce cannot be compared with anything.
    inquiry_.game().lists.clear();
    inquiry_.slips.push_back({code::no_nonce, {{"field", "firstIndex"}}});
    return true;
  }

  // People count from 1, and indexes from 0.
  bool mend_numbering(std::uint64_t number) {
    for (const std::uint64_t first : {number - 1, number}) {
      const std::uint64_t before = first - std::min(first, terms_.start().number);
      Shown numbered = list_;
      numbered.start = Index{first};
      if (before == 0 || !check_extent({first}, list_.rolls.size(), list_.rolls.shape) ||
          !follow(numbered, dice_, is_sorted(list_.rolls)).holds)
        continue;
      std::vector marks(before <= longest_noted ? before : 0, Mark::unnoted);
      if (!marks.empty()) marks.resize(before + list_.rolls.size(), Mark::same);
      take({{code::numbered_excerpt, {{"count", before}}}, std::move(marks), before});
      return true;
    }
    return false;
  }

 private:
  // Dice in any order are a slip if every face is right. If a few faces are wrong too, those rolls alone are named,
  // instead of half the list.
  bool mend_order() {
    const Shape shape = list_.rolls.shape;
    if (has_no_order(list_, inquiry_.game()) || shape.decimal || shape.summed || shape.dice < 2) return false;
    std::vector<Shown>& lists = inquiry_.accounts[account_].game.lists;
    std::size_t count = 0;
    for (const Shown& list : lists) count += list.rolls.shape == shape ? list.rolls.size() : 0;
    const bool is_slip = count >= rolls_to_rule_out_chance(shape, true, 1) && follow(list_, dice_, true).holds;
    if (!is_slip) {
      const std::size_t faults = align(list_, dice_, false).faults;
      const std::size_t of_faces = align(list_, dice_, true).faults;
      list_.unordered = faults >= 3 && of_faces > 0 && 2 * of_faces < faults && 4 * of_faces <= list_.rolls.size();
      return list_.unordered;
    }
    for (Shown& list : lists) list.unordered |= list.rolls.shape == shape;
    name(code::mixed_order);
    return true;
  }

  [[nodiscard]] bool lacks_nonce() const {
    return account_ == 0 && terms_.counts_bets() && terms_.scheme->takes_index && !inquiry_.stated.first_index &&
           count_agreeing(list_, dice_, false, longest_noted) == 0;
  }

  [[nodiscard]] std::optional<Omission> find_omission() const {
    const Shape shape = list_.rolls.shape;
    const std::size_t count = list_.rolls.size();
    if (count > longest_noted) return std::nullopt;
    const bool in_any_order = has_no_order(list_, inquiry_.game());
    const bool is_long_enough = count >= rolls_to_rule_out_chance(shape, in_any_order, most_guesses);
    // As many later starts are tried as can be before one of them fits by luck.
    const double one_fits = power(chance_of_agreeing(shape, in_any_order), count);
    std::size_t starts = one_fits * longest_noted <= lucky ? longest_noted : static_cast<std::size_t>(lucky / one_fits);
    if (!is_long_enough || 4 * count_agreeing(list_, dice_, in_any_order, 32) >= 3 * std::min<std::size_t>(count, 32))
      starts = 0;
    if (lacks_nonce()) starts = std::max(starts, nonces_for_one_bet);

    const OmissionSearch search(list_, dice_, (2 * count) + starts + 32);
    auto found = search.later_start(lacks_nonce() ? code::no_nonce : code::last_rolls, starts);
    // At a table, each seat has a sequence of its own, with no ties in it.
    if (list_.seat > 0) return found;
    if (!found && is_long_enough && !terms_.counts_bets()) found = search.one_player();
    // Beside a receipt that has the ties, even a short list may leave them out.
    if (!found && (is_long_enough || account_ > 0) && shape == two_dice && !terms_.scheme->first_index.opening)
      found = search.ties();
    return found;
  }

  void take(const Omission& omission) {
    Finding slip = omission.slip;
    const auto states_start = [](const Account& a) { return a.game.terms.first_index || !a.game.lists.empty(); };
    // Against a pinned start, or at a table, stating a later one would turn the slip into an accusation.
    const bool is_pinned =
        !terms_.counts_bets() && std::ranges::any_of(std::span(inquiry_.accounts).subspan(1), states_start);
    if (omission.before > 0 && account_ == 0 && list_.seat == 0 && (!is_pinned || omission.marks.empty())) {
      terms_.first_index = terms_.scheme->index_at(terms_, omission.before);
      inquiry_.slips.push_back(slip.with({{"value", format_index(*terms_.scheme, terms_.start())}}));
      return;
    }
    const Rolls shown = std::exchange(list_.rolls, dice_.rolls(list_, 0, omission.marks.size()));
    const std::size_t dice = shown.shape.dice;
    // The shown rolls stay as they were written, sorted or not.
    for (std::size_t row = 0, at = 0; row < omission.marks.size(); ++row) {
      if (has_shown(omission.marks[row])) std::ranges::copy(shown[at++], &list_.rolls.cells[row * dice]);
    }
    list_.unordered = is_sorted(shown);
    list_.game_starts.clear();
    if (account_ == 0) inquiry_.filled_in[number_] = omission.marks;
    name(slip);
  }

  // A pin cannot be mended, so there the player says whether they noted its rolls in that way. They cannot speak for
  // what the operator signed.
  void name(const Finding& slip) {
    if (account_ == 0) {
      inquiry_.slips.push_back(slip);
      inquiry_.has_mended_lists = true;
      return;
    }
    Finding doubt = code::pinned_rolls_differ;
    doubt.code.confirmable = inquiry_.accounts[account_].source == Source::pin;
    inquiry_.findings.add(unless_confirmed(doubt, inquiry_.confirmed && doubt.code.confirmable));
  }

  Inquiry& inquiry_;
  std::size_t account_;
  std::size_t number_;
  Dice dice_{inquiry_.game()};
  Terms& terms_ = inquiry_.game().terms;
  Shown& list_ = inquiry_.accounts[account_].game.lists[number_];
};

}  // namespace

bool Inquiry::has_rolls_that_follow() const {
  const Dice dice(game());
  const auto follows = [&dice](const Shown& list) { return follow(list, dice, true).holds; };
  const Shape shape = game().lists.empty() ? two_dice : game().lists.front().rolls.shape;
  return game().rolls() >= rolls_to_rule_out_chance(shape, true, 1) && std::ranges::all_of(game().lists, follows);
}

void mend_numbering(Inquiry& inquiry, std::uint64_t number) {
  const std::uint64_t start = inquiry.game().terms.start().number;
  if (number == start || number == start + 1) return;
  if (!inquiry.game().is_final() || !ListMender(inquiry, 0, 0).mend_numbering(number))
    inquiry.findings.add(code::numbers_disagree, {{"field", "rolls"}, {"number", number}});
}

bool mend_lists(Inquiry& inquiry, const Judgement& judgement) {
  // No slip in a list can excuse a broken commitment or seal.
  if (std::ranges::contains(judgement.faults, Fault::Kind::unfit_secret, &Fault::kind)) return false;
  bool has_mended = false;
  for (const Fault& fault : judgement.faults) {
    if (fault.kind == Fault::Kind::wrong_roll) has_mended |= ListMender(inquiry, fault.account, fault.list).run();
  }
  return has_mended;
}

}  // namespace fairdice
