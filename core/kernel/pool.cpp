#include "pool.hpp"

#include <numeric>

namespace fairdice {
namespace {

// At the coarser of the two lists' precisions.
bool rolls_agree(const Shown& one, std::size_t i, const Shown& other, std::size_t j) {
  const auto total = [](Bytes roll) { return std::accumulate(roll.begin(), roll.end(), 0U); };
  if (one.rolls.shape.summed || other.rolls.shape.summed) return total(one.rolls[i]) == total(other.rolls[j]);
  return (one.unordered || other.unordered ? same_faces : same_roll)(one.rolls[i], other.rolls[j]);
}

// Where `bare` starts a game, `full` may hold the ties before it. Gives the place in `full` after those.
std::size_t past_ties(const Shown& bare, std::size_t at, const Shown& full, std::size_t place) {
  if (!bare.starts_game(at) || is_double(bare.rolls[at])) return place;
  while (place < full.rolls.size() && is_double(full.rolls[place])) ++place;
  return place;
}

// Whether `other` tells the same rolls as far as both go, and stops short only if it may.
bool continues(const Shown& list, const Shown& other, bool may_stop_short) {
  for (std::size_t i = 0, j = 0; i < list.rolls.size(); ++i, ++j) {
    j = past_ties(list, i, other, j);
    if (j == other.rolls.size()) return may_stop_short;
    i = past_ties(other, j, list, i);
    if (i < list.rolls.size() && !rolls_agree(list, i, other, j)) return false;
  }
  return true;
}

bool holds_list(const Account& account, const Shown& list) {
  const Shown* own = account.list_like(list);
  return own == nullptr ? !account.has_every_roll : continues(list, *own, !account.has_every_roll);
}

// In a final account, a seed stands for its seal.
std::string seal_at(const Account& account, std::size_t at) {
  const Seat& seat = account.seats[at];
  const bool is_implied = seat.seal.empty() && !seat.seed.empty() && account.is_final();
  return is_implied ? seal_of(account.terms.commitment, at + 1, seat.seed) : seat.seal;
}

// Of the account's turns, or else its ask. Null past those.
const LiveTurn* turn_at(const Account& account, std::size_t at) {
  if (at < account.turns.size()) return &account.turns[at];
  return at == account.turns.size() && account.ask ? &*account.ask : nullptr;
}

// An ask never changes, and its turn leaves out at least the seats that it named.
bool turns_agree(const LiveTurn& one, const LiveTurn& other) {
  const auto covers = [](const LiveTurn& a, const LiveTurn& b) {
    return (b.without & ~a.without) == 0 || (a.roll.empty() && !b.roll.empty());
  };
  return one.seat == other.seat && one.shape == other.shape && covers(one, other) && covers(other, one) &&
         (one.roll.empty() || other.roll.empty() || one.roll == other.roll);
}

// Links differ from turn to turn, and are held to their roots instead. Names are only labels.
std::optional<Conflict> compare_live(const Account& one, const Account& other) {
  const auto conflict = [](std::string_view key, std::size_t seat, std::size_t turn) {
    return Conflict{0, 0, key, seat, "one", "another", turn};
  };
  if (!other.terms.commitment.empty() && one.terms.commitment != other.terms.commitment)
    return conflict("commitment", 0, 0);
  if (!one.terms.scheme.empty() && !other.terms.scheme.empty() && one.terms.scheme != other.terms.scheme)
    return conflict("scheme", 0, 0);
  const bool are_fixed = one.has_begun() && other.has_begun();
  if (are_fixed && one.seats.size() != other.seats.size()) return conflict("seats", 0, 0);
  for (std::size_t at = 0; at < std::min(one.seats.size(), other.seats.size()); ++at) {
    const auto states_root = [at](const Account& a) { return a.has_begun() || !a.seats[at].root.empty(); };
    if (states_root(one) && states_root(other) && one.seats[at].root != other.seats[at].root)
      return conflict("root", at + 1, 0);
  }
  for (std::size_t at = 0; turn_at(one, at) != nullptr && turn_at(other, at) != nullptr; ++at) {
    const bool is_ask = at == one.turns.size() || at == other.turns.size();
    if (!turns_agree(*turn_at(one, at), *turn_at(other, at))) return conflict(is_ask ? "ask" : "turns", 0, at + 1);
  }
  const Account& shorter = one.turns.size() < other.turns.size() ? one : other;
  const bool goes_on = one.turns.size() != other.turns.size() && !shorter.terms.end.empty();
  return goes_on ? std::optional(conflict("end", 0, shorter.turns.size() + 1)) : std::nullopt;
}

void compare_accounts(std::span<const Account> accounts, std::size_t i, std::size_t j, std::vector<Conflict>& found) {
  const Account& one = accounts[i];
  const Account& other = accounts[j];
  if (one.is_live() || other.is_live()) {
    if (auto conflict = compare_live(one, other)) {
      found.push_back(std::move(*conflict));
      std::tie(found.back().one, found.back().other) = std::pair{i, j};
    }
    return;
  }
  const auto compare = [&](std::string_view key, std::size_t seat, const std::string& said,
                           const std::string& other_said) {
    const bool is_term = seat == 0 || key == "name";
    const bool both_state = (!said.empty() || (is_term && one.is_final())) &&  //
                            (!other_said.empty() || (is_term && other.is_final()));
    if (both_state && said != other_said) found.push_back({i, j, key, seat, said, other_said});
  };
  for (const auto& [key, term] : receipt_fields) compare(key, 0, one.terms.*term, other.terms.*term);
  compare("seats", 0, one.terms.seats, other.terms.seats);
  for (std::size_t at = 0; at < std::min(one.seats.size(), other.seats.size()); ++at) {
    compare("seal", at + 1, seal_at(one, at), seal_at(other, at));
    compare("seed", at + 1, one.seats[at].seed, other.seats[at].seed);
    compare("name", at + 1, one.seats[at].name, other.seats[at].name);
  }
  for (const auto& [teller, hearer] : {std::pair{&one, &other}, {&other, &one}}) {
    for (const Shown& list : teller->lists) {
      const std::string shape = shape_name(list.rolls.shape);
      if (!holds_list(*hearer, list)) found.push_back({i, j, "rolls", list.seat, shape, shape});
    }
  }
}

}  // namespace

std::vector<Conflict> pool(std::span<const Account> accounts) {
  std::vector<Conflict> conflicts;
  for (std::size_t i = 0; i < accounts.size(); ++i) {
    for (std::size_t j = i + 1; j < accounts.size(); ++j) compare_accounts(accounts, i, j, conflicts);
  }
  return conflicts;
}

}  // namespace fairdice
