#include "story.hpp"

#include "../explain/live_faults.hpp"
#include "../kernel/pool.hpp"
#include "../kernel/prove.hpp"
#include "../read/live.hpp"
#include "../read/seats.hpp"
#include "../report/codes.hpp"

namespace fairdice {
namespace {

void add_turns(Account& game, const Account& later) {
  if (later.turns.size() > game.turns.size()) {
    const std::size_t known = game.turns.size();
    game.turns.insert(game.turns.end(), later.turns.begin() + static_cast<std::ptrdiff_t>(known), later.turns.end());
    // Only a note that came with its ask says anything about what was played before the roll.
    for (LiveTurn& turn : std::span(game.turns).subspan(known)) turn.note.clear();
    if (game.ask) game.turns[known].note = game.ask->note;
    game.ask.reset();
    game.terms.server_seed = later.terms.server_seed;
    for (std::size_t at = 0; at < game.seats.size(); ++at) game.seats[at].seed = later.seats[at].seed;
  }
  if (later.turns.size() < game.turns.size() || !game.terms.end.empty()) return;
  if (!game.ask) game.ask = later.ask;
  game.terms.end = later.terms.end;
}

void add_rolls(Account& game, const Account& later) {
  for (const Term term : {&Receipt::server_seed, &Receipt::client_seed}) {
    if ((game.terms.*term).empty()) game.terms.*term = later.terms.*term;
  }
  for (std::size_t at = 0; at < game.seats.size(); ++at) {
    if (game.seats[at].seal.empty()) game.seats[at].seal = later.seats[at].seal;
    if (game.seats[at].seed.empty()) game.seats[at].seed = later.seats[at].seed;
  }
  for (const Shown& list : later.lists) {
    const Shown* known = game.list_like(list);
    if (known == nullptr) game.lists.push_back(list);
    if (known == nullptr || known->rolls.size() >= list.rolls.size()) continue;
    std::vector<std::uint8_t>& cells = game.lists[known - game.lists.data()].rolls.cells;
    std::ranges::copy(Bytes(list.rolls.cells).subspan(cells.size()), std::back_inserter(cells));
  }
  std::ranges::sort(game.lists, {}, [](const Shown& list) {
    return std::tuple{list.seat, list.rolls.shape.dice, list.rolls.shape.sides};
  });
  game.has_every_roll = game.is_final() && !game.lists.empty();
}

std::optional<Finding> first_wrong_roll(const Account& game, const Dice& dice) {
  for (const Shown& list : game.lists) {
    const Shape shape = list.rolls.shape;
    const Rolls derived = derive_for(list, game, dice, 0, list.rolls.size());
    const auto cell = std::ranges::mismatch(list.rolls.cells, derived.cells).in1;
    if (cell == list.rolls.cells.end()) continue;
    const std::size_t at = static_cast<std::size_t>(cell - list.rolls.cells.begin()) / shape.dice;
    Finding finding{code::roll_differs,
                    {{"roll", at + 1},
                     {"sides", shape.sides},
                     {"shown", format_roll(list.rolls[at], shape)},
                     {"derived", format_roll(derived[at], shape)}}};
    if (list.seat == 0) return finding;
    return at_seat(finding.with({{"shape", shape_name(shape)}}), list.seat, game.seats[list.seat - 1].name);
  }
  return std::nullopt;
}

}  // namespace

Account merged(Account earlier, const Account& later) {
  if (earlier.terms.game_id.empty()) earlier.terms.game_id = later.terms.game_id;
  (earlier.is_live() ? add_turns : add_rolls)(earlier, later);
  return earlier;
}

std::optional<Finding> changed_story(Account earlier, Account later) {
  const std::vector<Seat> seats = earlier.seats;
  std::array accounts{std::move(earlier), std::move(later)};
  for (Account& account : accounts) {
    for (Seat& seat : account.seats) seat.name.clear();
  }
  std::vector<Conflict> conflicts = pool(accounts);
  const auto& [one, other] = accounts;
  // No signature covers a note, so the pool leaves them alone. A link has none.
  if (one.ask && other.ask && one.turns.size() == other.turns.size() && !other.ask->note.empty() &&
      one.ask->note != other.ask->note)
    conflicts.push_back({0, 1, "ask", 0, "", "", one.turns.size() + 1});
  if (conflicts.empty()) return std::nullopt;
  const Conflict& first = conflicts.front();
  const Finding finding = at_turn({code::story_changed, {{"field", first.key}}}, first.turn);
  return first.seat > 0 && first.seat <= seats.size() ? at_seat(finding, first.seat, seats[first.seat - 1].name)
                                                      : finding;
}

std::optional<Finding> first_fault(const Account& game) {
  const Receipt& terms = game.terms;
  if (game.is_live()) {
    const auto faults = live_faults(game, replay(terms.commitment, terms.server_seed, game.seats, game.turns));
    return faults.empty() ? std::nullopt : std::optional(faults.front());
  }
  if (!game.is_final()) return std::nullopt;
  const auto dice = own_dice(terms);
  if (!dice || dice->commitment != terms.commitment) return code::commitment_differs;
  for (std::size_t number = 1; number <= game.seats.size(); ++number) {
    const Seat& seat = game.seats[number - 1];
    if (seat.seed.empty()) return std::nullopt;
    if (!seat.seal.empty() && seal_of(terms.commitment, number, seat.seed) != seat.seal)
      return at_seat(code::seal_differs, number, seat.name);
  }
  return game.seats.empty() && terms.client_seed.empty() ? std::nullopt : first_wrong_roll(game, *dice);
}

}  // namespace fairdice
