#include "accounts.hpp"

#include <utility>

#include "../text/unicode.hpp"

namespace fairdice {
namespace {

Account receipts_account(const Reading& reading, const Derivation& derivation, std::vector<Shown> listed) {
  Account account = account_of(spell_out(derivation), reading.seats, {});
  account.terms.commitment = reading.reveal.commitment;
  account.lists = std::move(listed);
  std::erase_if(account.lists, [](const Shown& list) { return list.rolls.size() == 0; });
  account.has_every_roll = account.is_final() && !account.lists.empty();
  account.unread = reading.list_error || reading.stray_number > 0 ? 1 : 0;
  if (account.is_final()) return account;
  // Until the reveal, no signature covers the seeds, and nothing rests on them or on a default.
  for (const Term term : reading.unwritten) (account.terms.*term).clear();
  for (Seat& seat : account.seats) seat.seed.clear();
  forget_unsealed(account);
  return account;
}

// The player knows their seed, but not always which of two it was, or how it was wrapped.
void fit_client_seed(Receipt& terms, const Derivation& derivation) {
  const Formula& formula = *derivation.formula;
  if (!formula.uses(Field::client_seed) && derivation.client_seed.empty()) terms.client_seed.clear();
  if (cleaned(terms.client_seed) == derivation.client_seed) terms.client_seed = derivation.client_seed;
  if (formula.uses(Field::client_seed2) && terms.client_seed2.empty() && terms.client_seed != derivation.client_seed &&
      terms.client_seed == derivation.client_seed2)
    std::swap(terms.client_seed, terms.client_seed2);
}

// Names say whose rolls are whose. One may change where every other seat keeps its own, unless a match file goes by it.
void fit_names(Account& account, const Reading& reading, bool confirmed) {
  const std::span<const Seat> seats = reading.seats;
  std::size_t kept = 0;
  for (std::size_t at = 0; at < std::min(seats.size(), account.seats.size()); ++at) {
    if (!same_name(account.seats[at].name, seats[at].name)) continue;
    account.seats[at].name = seats[at].name;
    ++kept;
  }
  const bool may_change = confirmed || (kept + 1 >= seats.size() && !reading.has_match);
  for (std::size_t at = 0; at < std::min(seats.size(), account.seats.size()); ++at) {
    std::string& name = account.seats[at].name;
    const bool is_seated = std::ranges::any_of(seats, [&](const Seat& seat) { return same_name(name, seat.name); });
    if (!is_seated && (may_change || seats[at].name.empty())) name.clear();
  }
}

void fit_table(Account& account, const Reading& reading, bool confirmed) {
  forget_unsealed(account);
  fit_names(account, reading, confirmed);
  account.terms.dice = account.terms.sides = "";
  if (std::ranges::count(reading.seats, cleaned(account.terms.client_seed), &Seat::seed) > 0)
    account.terms.client_seed.clear();
}

// A list is held to the order of its dice, and to its ties, as far as the receipt's own is.
void fit_lists(Account& account, const Account& receipt, bool confirmed) {
  for (Shown& list : account.lists) {
    const Shown* own = receipt.list_like(list);
    list.unordered =
        is_sorted(list.rolls) && (confirmed || own == nullptr || own->unordered || own->rolls.shape.summed);
    if (own == nullptr || std::ranges::mismatch(list.rolls.cells, own->rolls.cells).in1 != list.rolls.cells.end())
      continue;
    list.game_starts = own->game_starts;
    list.unsure_starts = own->unsure_starts;
  }
}

}  // namespace

Accounts accounts_of(const Reading& reading, const Derivation& derivation, bool confirmed, std::vector<Shown> listed) {
  Accounts accounts;
  const Account& receipt = accounts.of(Source::receipt) = receipts_account(reading, derivation, std::move(listed));
  accounts.of(Source::record) = reading.record;
  accounts.of(Source::assumed).terms = reading.assumed;
  accounts.of(Source::rival).terms.commitment = reading.rival;
  Account& pinned = accounts.of(Source::pin) = reading.pinned;
  if (confirmed) {
    // The player may have noted rolls wrongly, or given another seed than the one on offer, and can say so.
    pinned.lists.clear();
    pinned.unread = 0;
    if (reading.pin && !reading.pin->has_client_seed &&
        !has_seed_of(*reading.pin, derivation.client_seed, derivation.client_seed2))
      pinned.terms.client_seed.clear();
  }
  const bool has_own_formula = reading.own_formula && derivation.brought;
  accounts.of(Source::added).terms.formula = has_own_formula ? receipt.terms.formula : "";
  accounts.of(Source::added).vouches = true;

  for (const Source source : {Source::record, Source::pin, Source::assumed}) {
    Account& account = accounts.of(source);
    // The player cannot contradict their own pin.
    if (has_own_formula) account.terms.scheme = account.terms.formula = "";
    if (derivation.counts_bets() && account.terms.first_index != receipt.terms.first_index) {
      // One pair of seeds serves many bets, and the player can say that this is another.
      if (confirmed && !account.terms.first_index.empty()) account.lists.clear();
      if (confirmed) account.terms.first_index.clear();
    }
    if (reading.seats.empty()) fit_client_seed(account.terms, derivation);
    if (!reading.seats.empty()) fit_table(account, reading, confirmed);
    fit_lists(account, receipt, confirmed);
  }
  return accounts;
}

std::optional<Proof> prove_alone(const std::string& commitment, const Derivation& derivation, Rolls rolls) {
  const std::size_t count = rolls.size();
  Account account = account_of(spell_out(derivation), {}, std::move(rolls));
  account.terms.commitment = commitment;
  return prove({&account, 1}, dice_of(derivation, count), false);
}

}  // namespace fairdice
