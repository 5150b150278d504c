#include "messages.hpp"

#include <utility>

#include "../read/values.hpp"

namespace fairdice {
namespace {

Expected<std::shared_ptr<const Scheme>> read_own_scheme(const Receipt& receipt) {
  const std::string name = lower_case(trim(receipt.scheme));
  const bool is_own = (name.empty() || name == own_scheme()->name) && receipt.rolls.size() <= limit::table_bytes &&
                      (receipt.formula + receipt.salt + receipt.client_seed2).empty();
  return is_own ? Expected<std::shared_ptr<const Scheme>>(own_scheme()) : refuse(code::not_a_receipt);
}

void add_turns(Game& game, const Game& later) {
  if (later.last_turn() > game.last_turn()) {
    for (Turn turn : std::span(later.turns).subspan(game.last_turn() - later.turns_before())) {
      // Only a note that came with its ask says anything about what was played before the roll.
      turn.note = std::exchange(game.ask, std::nullopt).value_or(Turn{}).note;
      game.add_turn(turn, later.roll_of(turn));
    }
    for (std::size_t party = 0; party <= game.seats.size(); ++party) {
      if (later.secret_of(party)) game.secret_of(party) = later.secret_of(party);
    }
  }
  if (later.last_turn() < game.last_turn() || game.has_ended) return;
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

Receipt message_in(Json object) {
  Receipt receipt;
  object.each([&receipt](std::string_view key, Json value) {
    if (const Term field = field_with_key(key))
      receipt.*field = field == &Receipt::rolls && value.is_list() ? rolls_text(value).value_or("?") : value.text();
  });
  return receipt;
}

}  // namespace

Receipt receipt_in(std::span<const Entry> entries) {
  Receipt receipt;
  for (const auto& [key, text] : entries) {
    if (const Term field = field_with_key(key)) receipt.*field = text;
  }
  return receipt;
}

Envelope read_envelope(std::string_view text) {
  if (!text.starts_with('{')) {
    const std::vector<Entry> entries = link_entries(text.substr(text.find('#') + 1));
    const Receipt receipt = receipt_in(entries);
    const auto fails = [&receipt](const Entry& one) { return one.key == "check" && one.text != link_check(receipt); };
    return std::ranges::any_of(entries, fails) ? Envelope{} : Envelope{{receipt}, ""};
  }
  const auto json = read_json(text);
  if (!json) return {};
  const Json messages = json->member("messages");
  if (!messages.is_list()) return {{message_in(*json)}, ""};
  const auto before = static_cast<std::size_t>(read_number(json->member("turnsBefore").text(), INT32_MAX).value_or(0));
  Envelope envelope{{}, json->member("game").text().substr(0, limit::seed_bytes), before};
  messages.each([&envelope](std::string_view, Json message) {
    if (message.is_object()) envelope.messages.push_back(message_in(message));
  });
  return envelope;
}

Receipt write_message(Game game) {
  for (Seat& seat : game.seats) {
    if (!game.has_begun()) seat.seal.reset();
  }
  return write_receipt(game);
}

Expected<Game> read_message(const Receipt& receipt) {
  return read_game(receipt, read_own_scheme).and_then([](Game&& game) -> Expected<Game> {
    const auto is_summed = [](const Shown& list) { return list.rolls.shape.summed; };
    if (std::ranges::any_of(game.lists, is_summed)) return refuse(code::not_a_receipt);
    game.terms = game.terms.with_defaults();
    if (game.is_live() && game.turns_before() == 0) game.terms.first_index.reset();
    return std::move(game);
  });
}

Game merged(Game earlier, const Game& later) {
  if (earlier.game_id.empty()) earlier.game_id = later.game_id;
  (earlier.is_live() ? add_turns : add_rolls)(earlier, later);
  return earlier;
}

}  // namespace fairdice
