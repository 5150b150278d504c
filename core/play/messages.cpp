#include "messages.hpp"

#include <utility>

#include "../kernel/link.hpp"
#include "../report/codes.hpp"
#include "../report/limits.hpp"
#include "../text/unicode.hpp"

namespace fairdice {
namespace {

Expected<std::shared_ptr<const Scheme>> read_own_scheme(const Receipt& receipt) {
  const std::string name = lower_case(trim(receipt.scheme));
  const bool is_own = (name.empty() || name == own_scheme()->name) && receipt.rolls.size() <= limit::table_bytes &&
                      (receipt.formula + receipt.salt + receipt.client_seed2).empty();
  return is_own ? Expected<std::shared_ptr<const Scheme>>(own_scheme()) : refuse(code::not_a_receipt);
}

void add_turns(Game& game, const Game& later) {
  if (later.turns.size() > game.turns.size()) {
    for (Turn turn : std::span(later.turns).subspan(game.turns.size())) {
      // Only a note that came with its ask says anything about what was played before the roll.
      turn.note = std::exchange(game.ask, std::nullopt).value_or(Turn{}).note;
      game.add_turn(turn, later.roll_of(turn));
    }
    for (std::size_t party = 0; party <= game.seats.size(); ++party) game.secret_of(party) = later.secret_of(party);
  }
  if (later.turns.size() < game.turns.size() || game.has_ended) return;
  if (!game.ask) game.ask = later.ask;
  game.has_ended = later.has_ended;
}

void add_rolls(Game& game, const Game& later) {
  if (!game.terms.client_seed) game.terms.client_seed = later.terms.client_seed;
  for (std::size_t party = 0; party <= std::min(game.seats.size(), later.seats.size()); ++party) {
    if (!game.hash_of(party)) game.hash_of(party) = later.hash_of(party);
    if (!game.secret_of(party)) game.secret_of(party) = later.secret_of(party);
  }
  for (const Shown& list : later.lists) {
    std::vector<std::uint8_t>& cells = game.list_of(list.seat, list.rolls.shape).rolls.cells;
    const Bytes all = list.rolls.cells;
    std::ranges::copy(all.subspan(std::min(cells.size(), all.size())), std::back_inserter(cells));
  }
  settle_reveal(game);
}

}  // namespace

Expected<Game> read_message(const Receipt& receipt) {
  return read_game(receipt, read_own_scheme).and_then([](Game&& game) -> Expected<Game> {
    const auto is_summed = [](const Shown& list) { return list.rolls.shape.summed; };
    if (std::ranges::any_of(game.lists, is_summed)) return refuse(code::not_a_receipt);
    game.terms = game.terms.with_defaults();
    return std::move(game);
  });
}

Receipt write_message(Game game) {
  game.terms = game.terms.without_defaults();
  return write_receipt(game);
}

Game merged(Game earlier, const Game& later) {
  if (earlier.game_id.empty()) earlier.game_id = later.game_id;
  (earlier.is_live() ? add_turns : add_rolls)(earlier, later);
  return earlier;
}

std::string saved_game(const Game& game) {
  std::string saved = link_pairs(write_game(game));
  for (std::size_t at = 0; at < game.turns.size() + (game.ask ? 1 : 0); ++at) {
    const std::string& note = at == game.turns.size() && game.ask ? game.ask->note : game.turns[at].note;
    if (!note.empty()) saved.append("&").append(decimal(at + 1)).append("=").append(percent_encoded(note));
  }
  return saved;
}

std::optional<Game> resumed_game(std::string_view saved) {
  std::vector<Entry> entries = link_entries(saved);
  Receipt receipt;
  for (Entry& entry : entries) {
    if (const Term field = field_with_key(entry.key)) receipt.*field = std::move(entry.text);
  }
  auto game = read_message(receipt);
  if (!game) return std::nullopt;
  for (Entry& entry : entries) {
    const auto turn = static_cast<std::size_t>(read_number(entry.key, most_turns).value_or(0));
    if (turn > 0 && turn <= game->turns.size()) game->turns[turn - 1].note = std::move(entry.text);
    if (turn > game->turns.size() && game->ask) game->ask->note = std::move(entry.text);
  }
  return std::move(*game);
}

}  // namespace fairdice
