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

void compare_accounts(std::span<const Account> accounts, std::size_t i, std::size_t j, std::vector<Conflict>& found) {
  const Account& one = accounts[i];
  const Account& other = accounts[j];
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
