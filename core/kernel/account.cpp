#include "account.hpp"

#include <utility>

namespace fairdice {

std::size_t Account::rolls() const {
  std::size_t count = turns.size();
  for (const Shown& list : lists) count += list.rolls.size();
  return count;
}

const Shown* Account::list_like(const Shown& other) const {
  const auto kind = [](const Shown& list) {
    return std::tuple{list.seat, list.rolls.shape.dice, list.rolls.shape.sides};
  };
  const auto found = std::ranges::find(lists, kind(other), kind);
  return found == lists.end() ? nullptr : &*found;
}

Account account_of(Receipt terms, std::vector<Seat> seats, Rolls rolls) {
  Account account{std::move(terms), std::move(seats), {}};
  const auto add = [&account](Rolls& list, std::size_t seat) {
    if (list.size() > 0) account.lists.push_back({std::move(list), false, {}, {}, seat});
  };
  add(rolls, 0);
  for (std::size_t at = 0; at < account.seats.size(); ++at) {
    for (Rolls& list : std::exchange(account.seats[at].rolls, {})) add(list, at + 1);
  }
  account.terms.seats = account.seats.empty() ? "" : decimal(account.seats.size());
  account.terms.rolls = account.terms.totals = "";
  account.has_every_roll = account.is_final() && !account.lists.empty();
  return account;
}

std::string statement_text(const Account& account) {
  std::string text = "fairdice-statement 1\n";
  const auto add = [&text](const std::string& key, const std::string& value) {
    if (!value.empty()) text.append(key).append(":" + decimal(value.size()) + ":").append(value).append("\n");
  };
  const auto add_lists = [&](std::size_t seat, const std::string& prefix) {
    for (const Shown& list : account.lists) {
      const Shape shape = list.rolls.shape;
      const std::string key = prefix + (shape.summed ? "totals" : "rolls") + (seat > 0 ? "." + shape_name(shape) : "");
      if (list.seat == seat) add(key, spaced_rolls(list.rolls));
    }
  };
  add("operatorKey", account.terms.operator_key);
  add("gameId", account.terms.game_id);
  for (const auto& [key, term] : receipt_fields) add(key, account.terms.*term);
  add_lists(0, "");
  add("seats", account.terms.seats);
  for (std::size_t at = 0; at < account.seats.size(); ++at) {
    const std::string prefix = "seat." + decimal(at + 1) + ".";
    add(prefix + "name", account.seats[at].name);
    add(prefix + "seal", account.seats[at].seal);
    add(prefix + "root", account.seats[at].root);
    add(prefix + "seed", account.seats[at].seed);
    add_lists(at + 1, prefix);
  }
  add("turns", write_turns(account.turns));
  if (account.ask) add("ask", write_turns({&*account.ask, 1}));
  add("end", account.terms.end);
  return text;
}

}  // namespace fairdice
