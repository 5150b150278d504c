#include "judge.hpp"

#include "self_test.hpp"

namespace fairdice {
namespace {

using enum Fault::Kind;

// A table's seats hold its seeds and rolls, and leave nothing to set but the form of its commitment.
void check_table(const Game& game, std::vector<Fault>& faults) {
  const Terms unusual = game.terms.without_defaults();
  if (unusual.client_seed) faults.push_back({not_for_table, "clientSeed"});
  if (unusual.client_seed2) faults.push_back({not_for_table, "clientSeed2"});
  each_setting([&](std::string_view key, auto setting) {
    if (unusual.*setting && key != "commitOver") faults.push_back({not_for_table, key});
  });
  if (!game.lists.empty() && game.lists.front().seat == 0) faults.push_back({not_for_table, "rolls"});
}

// Every secret must be there, and fit the hash that fixed it. Gives whether the rolls can be derived.
bool check_secrets(const Game& game, std::vector<Fault>& faults) {
  bool has_dice = true;
  const auto need = [&](bool is_there, std::string_view key, std::size_t seat = 0) {
    if (!is_there) faults.push_back({missing, key, seat});
    has_dice = has_dice && is_there;
  };
  for (std::size_t party = 0; party <= game.seats.size(); ++party) {
    // In a live game, a seat that the operator plays has no root.
    if (!game.hash_of(party) && (party == 0 || !game.is_live()))
      faults.push_back({missing, party == 0 ? "commitment" : "seal", party});
    const bool is_due = game.is_live() ? game.last_turn_with(party) > 0 : party == 0 || game.is_final();
    if (is_due) need(game.secret_of(party).has_value(), party == 0 ? "serverSeed" : "seed", party);
    if (!is_unfit(game, party)) continue;
    faults.push_back({unfit_secret, "", party});
    // A false chain value would make every earlier turn look wrong.
    has_dice = has_dice && !game.is_live();
  }
  if (game.seats.empty() && game.is_final()) {
    need(game.terms.client_seed || !game.terms.scheme->takes_client_seed, "clientSeed");
    if (has_dice) need(game.terms.client_seed2 || !game.terms.scheme->takes_client_seed2, "clientSeed2");
  }
  return has_dice;
}

// The operator writes the receipt after it has seen the player's seed, and whatever it can still choose, it can search.
// These terms have enough values to pick dice from, so each needs a pin or the player's word.
void check_choices(std::span<const Account> accounts, std::vector<Fault>& faults) {
  const Terms& terms = accounts.front().game.terms;
  const Scheme& scheme = *terms.scheme;
  const auto ask_unless_pinned = [&](std::string_view key, const auto& is_stated_in) {
    const auto vouches = [&](const Account& a) { return a.vouches && is_stated_in(a.game.terms); };
    if (std::ranges::none_of(accounts, vouches)) faults.push_back({open_choice, key});
  };
  const auto check_seed = [&](std::string_view key, const std::optional<std::string>& seed, bool is_taken) {
    // Of two seeds, either may be the other player's.
    if (seed && (!is_taken || seed->empty() || !scheme.is_recognisable(*seed) || scheme.takes_client_seed2))
      ask_unless_pinned(key, [&](const Terms& t) { return t.client_seed == seed || t.client_seed2 == seed; });
  };
  if (!scheme.binds_seed(terms)) faults.push_back({open_choice, "serverSeed"});
  check_seed("clientSeed", terms.client_seed, scheme.takes_client_seed);
  check_seed("clientSeed2", terms.client_seed2, scheme.takes_client_seed2);
  if (!scheme.binds_salt(terms)) ask_unless_pinned("salt", [](const Terms& t) { return t.salt.has_value(); });
  if (!scheme.description.empty()) ask_unless_pinned("formula", [](const Terms& t) { return t.formula.has_value(); });
  if (terms.start().number > 1 && terms.start() != scheme.first_index && !terms.counts_bets())
    ask_unless_pinned("firstIndex", [](const Terms& t) { return t.first_index.has_value(); });
}

// A pin of a table's commitment alone does not show that the seals came before the seeds.
void check_pinned_seals(std::span<const Account> accounts, std::vector<Fault>& faults) {
  const auto is_pin = [](const Account& a) { return a.vouches && a.source == Source::pin; };
  const auto has_seals = [](const Account& a) { return a.vouches && a.game.is_sealed(); };
  if (std::ranges::any_of(accounts, is_pin) && std::ranges::none_of(accounts, has_seals))
    faults.push_back({open_choice, "seats"});
}

// A turn that a device had no part in could have been steered against it, and so could one that was never shown.
void check_turns(std::span<const Account> accounts, std::vector<Fault>& faults) {
  const Game& game = accounts.front().game;
  if (!game.turns.empty() && std::ranges::none_of(game.seats, has_seal)) faults.push_back({missing, "root"});
  // A witness knows which absences were announced, and counts the others itself.
  const auto absences = static_cast<std::size_t>(std::ranges::count_if(game.turns, &Turn::without));
  if (absences > 0 && accounts.front().source != Source::witness) faults.push_back({.kind = absence, .at = absences});
  const auto is_open = [&game](const Account& a) { return a.game.ask && a.game.turns.size() == game.turns.size(); };
  if (std::ranges::any_of(accounts, is_open)) faults.push_back({.kind = open_ask, .at = game.turns.size() + 1});
}

// Whether the game has such a sequence at all.
bool is_of_game(const Shown& list, const Game& game) {
  if (game.seats.empty()) return list.seat == 0 && in_faces(list.rolls.shape) == game.terms.shape();
  return list.seat >= 1 && list.seat <= game.seats.size() && !list.rolls.shape.decimal;
}

std::vector<Followed> check_rolls(const Game& told, std::size_t account, const Dice& dice, std::vector<Fault>& faults) {
  std::vector<Followed> all(told.lists.size());
  for (std::size_t at = 0; at < all.size() && !is_of_other_game(faults, account); ++at) {
    const Shown& list = told.lists[at];
    if (!is_of_game(list, dice.game())) {
      faults.push_back({conflict, "rolls", 0, account, at});
      continue;
    }
    const Followed& followed = all[at] = follow(list, dice, has_no_order(list, dice.game()));
    const auto unsure = std::ranges::find_first_of(followed.ties, list.unsure_starts);
    if (!followed.holds) faults.push_back({wrong_roll, "rolls", list.seat, account, at});
    if (followed.underived) faults.push_back({missing, "result", 0, account});
    if (unsure != followed.ties.end())
      faults.push_back({.kind = unsure_ties, .account = account, .list = at, .at = *unsure});
  }
  return all;
}

}  // namespace

bool has_no_order(const Shown& list, const Game& game) {
  unsigned ways = is_sorted(list.rolls) ? sorted_ways(list.rolls) : 0;
  for (std::size_t seat = 0; seat <= game.seats.size() && ways != 0; ++seat) {
    // At a table, each player may have noted their own.
    const Shown* like = seat == list.seat || game.is_live() ? game.find_list(seat, list.rolls.shape) : nullptr;
    if (like != nullptr) ways &= sorted_ways(like->rolls);
  }
  return list.unordered || ways != 0;
}

Followed follow(const Shown& list, const Dice& dice, bool in_any_order) {
  Followed followed;
  for (std::size_t at = 0; at < list.rolls.size();) {
    std::vector<std::size_t>& ties = followed.ties;
    // Each skipped tie has one entry, so the derived rolls are ahead of the list by `ties.size()`.
    if (list.starts_game(at)) ties.resize(ties.size() + dice.ties(list, at + ties.size()), at);
    // A stretch at a time, short at first, so that a wrong list fails quickly.
    const auto next_game = std::ranges::upper_bound(list.game_starts, at);
    const std::size_t game_end = next_game == list.game_starts.end() ? list.rolls.size() : *next_game;
    const std::size_t count = std::min(game_end - at, std::clamp<std::size_t>(at, 16, 16384));
    const Rolls derived = dice.rolls(list, at + ties.size(), count);
    followed.underived |= !derived.missing.empty();
    for (std::size_t i = 0; i < derived.size(); ++i) {
      if (same_roll(list.rolls[at + i], derived[i]) || std::ranges::binary_search(derived.missing, i)) continue;
      if (!in_any_order || !same_faces(list.rolls[at + i], derived[i])) return followed;
      followed.reordered = true;
    }
    at += count;
  }
  followed.holds = true;
  return followed;
}

Judgement judge(std::span<const Account> accounts, bool confirmed) {
  const Game& game = accounts.front().game;
  Judgement judgement;
  std::vector<Fault> faults;

  if (!known_answers_hold()) faults.push_back({self_test});
  if (game.is_table()) check_table(game, faults);
  const std::optional<Dice> dice = check_secrets(game, faults) ? std::optional<Dice>(game) : std::nullopt;
  for (std::size_t other = 1; other < accounts.size(); ++other)
    compare(accounts, other, dice ? &*dice : nullptr, faults);
  if (game.seats.empty()) check_choices(accounts, faults);
  if (game.is_table()) check_pinned_seals(accounts, faults);
  if (game.is_live()) check_turns(accounts, faults);

  // Every roll of every account must follow. Rolls that only the player noted make no game by themselves.
  std::size_t rolls = 0;
  for (std::size_t at = 0; at < accounts.size() && dice; ++at) {
    const Account& account = accounts[at];
    judgement.lists.push_back(check_rolls(account.game, at, *dice, faults));
    if (at == 0 || account.source == Source::match || account.origin == Origin::signature)
      rolls = std::max(rolls, account.game.rolls());
  }
  if (dice && rolls == 0) faults.push_back({missing, "rolls"});

  for (const Fault& fault : faults)
    (confirmed && fault.is_confirmable() ? judgement.settled : judgement.faults).push_back(fault);
  if (judgement.faults.empty()) judgement.proof = Proof(rolls);
  return judgement;
}

}  // namespace fairdice
