#include "prove.hpp"

#include "pool.hpp"
#include "self_test.hpp"

namespace fairdice {
namespace {

// Each seed is the one that was sealed, and a table leaves nothing to set.
bool table_holds(const Account& receipt) {
  const Receipt& terms = receipt.terms;
  for (std::size_t at = 0; at < receipt.seats.size(); ++at) {
    const Seat& seat = receipt.seats[at];
    if (!is_seat_seed(seat.seed) || seal_of(terms.commitment, at + 1, seat.seed) != seat.seal) return false;
  }
  return receipt.seats.empty() || (terms.scheme == "fairdice" && terms.first_index == "0");
}

// Whether the game has such a sequence at all.
bool is_of_game(const Shown& list, const Account& receipt, const Dice& dice) {
  const Shape shape = in_faces(list.rolls.shape);
  if (receipt.seats.empty()) return list.seat == 0 && shape == dice.shape;
  return list.seat >= 1 && list.seat <= receipt.seats.size() && !shape.decimal;
}

}  // namespace

Rolls derive_for(const Shown& list, const Account& receipt, const Dice& dice, std::uint64_t position,
                 std::size_t count) {
  const Shape shape = list.rolls.shape;
  Rolls derived =
      dice.rolls(list.seat == 0 ? receipt.terms.client_seed : client_seed_at(receipt.seats, list.seat, shape), shape,
                 position, count);
  if (shape.summed) keep_totals(derived);
  return derived;
}

std::optional<std::vector<std::size_t>> follow(const Shown& list, const Account& receipt, const Dice& dice,
                                               bool confirmed) {
  if (!is_of_game(list, receipt, dice)) return std::nullopt;
  std::vector<std::size_t> ties;
  for (std::size_t at = 0; at < list.rolls.size();) {
    const auto next = [&](std::size_t count) { return derive_for(list, receipt, dice, at + ties.size(), count); };
    if (list.starts_game(at) && (confirmed || !std::ranges::binary_search(list.unsure_starts, at))) {
      for (std::size_t tie = 0; tie < most_ties && is_double(next(1)[0]); ++tie) ties.push_back(at);
    }
    // A stretch at a time, short at first, so that a wrong list fails quickly.
    const auto next_game = std::ranges::upper_bound(list.game_starts, at);
    const std::size_t game_end = next_game == list.game_starts.end() ? list.rolls.size() : *next_game;
    const std::size_t end = std::min(game_end, at + std::clamp<std::size_t>(at, 16, 16384));
    const Rolls derived = next(end - at);
    if (!derived.missing.empty()) return std::nullopt;
    for (std::size_t i = 0; at < end; ++at, ++i) {
      if (!list.shows(at, derived[i])) return std::nullopt;
    }
  }
  return ties;
}

bool is_vouched(std::span<const Account> accounts, Term term) {
  return std::ranges::any_of(accounts, [term](const Account& a) { return a.vouches && !(a.terms.*term).empty(); });
}

std::optional<Proof> prove(std::span<const Account> accounts, const Dice& dice, bool confirmed) {
  const Account& receipt = accounts.front();
  const auto is_settled = [&](Term term) { return confirmed || is_vouched(accounts, term); };
  const auto follows = [&](const Shown& list) { return follow(list, receipt, dice, confirmed).has_value(); };
  const auto is_true = [&](const Account& a) { return a.unread == 0 && std::ranges::all_of(a.lists, follows); };
  std::size_t rolls = 0;
  for (const Account& account : accounts) rolls += account.rolls();

  const bool holds = known_answers_hold()                               // Our hashes give the known answers.
                     && rolls > 0                                       // There is something to prove.
                     && receipt.is_final() && !dice.commitment.empty()  // The server seed is revealed,
                     && dice.commitment == receipt.terms.commitment     // and is the one that was committed to.
                     && table_holds(receipt)                            // So is each seat's seed.
                     && pool(accounts).empty()                          // No account contradicts another.
                     && std::ranges::all_of(open_terms(receipt.terms, dice), is_settled)  // Nothing was left to choose.
                     && std::ranges::all_of(accounts, is_true);  // Every roll in every account follows.
  return holds ? std::optional(Proof(rolls)) : std::nullopt;
}

std::optional<Proof> prove_live(std::span<const Account> accounts, bool confirmed) {
  const Account& game = accounts.front();
  const Replay replayed = replay(game.terms.commitment, game.terms.server_seed, game.seats, game.turns);
  const auto is_covered = [&game](const Account& a) { return a.unread == 0 && a.rolls() <= game.turns.size(); };
  const auto is_left_open = [&game](const Account& a) { return a.ask && a.turns.size() == game.turns.size(); };
  const bool is_whole = std::ranges::none_of(game.turns, &LiveTurn::without) &&
                        (game.terms.end.empty() || std::ranges::none_of(accounts, is_left_open));

  const bool holds = known_answers_hold()                                                   // Our hashes are right.
                     && game.is_live() && !game.turns.empty()                               // There is a turn to prove.
                     && !std::ranges::all_of(game.seats, &std::string::empty, &Seat::root)  // Some player takes part.
                     && !replayed.broken                           // Every link leads to its root.
                     && pool(accounts).empty()                     // No account contradicts another,
                     && std::ranges::all_of(accounts, is_covered)  // or has a roll that the receipt lacks.
                     && (confirmed || is_whole)                    // No seat was left out, and no ask dropped.
                     && std::ranges::equal(game.turns, replayed.turns, {}, &LiveTurn::roll, &TurnWorking::roll);
  return holds ? std::optional(Proof(game.turns.size())) : std::nullopt;
}

}  // namespace fairdice
