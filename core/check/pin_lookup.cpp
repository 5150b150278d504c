// Finds a game's pins. The operator writes the values that they are found by, so a game that meets no pin gets no
// pass while one is open, until the player says that it is another game.

#include "../read/commitment.hpp"
#include "../read/seats.hpp"
#include "verify.hpp"

namespace fairdice {
namespace {

std::string commitment_in(const Pin& pin) { return read_commitment(pin.terms.commitment).value_or("?"); }

std::vector<Seat> seats_in(const Pin& pin) {
  Game table;
  return read_seats(pin.terms.seats, table) ? table.seats : std::vector<Seat>{};
}

// Seeds are drawn afresh for each table. So if the game's seeds are the ones that the pin's seals fixed, it is that
// game.
bool has_pinned_seeds(const Game& game, const Pin& pin) {
  const std::vector<Seat> pinned = game.is_table() ? seats_in(pin) : std::vector<Seat>{};
  for (std::size_t at = 0; at < pinned.size(); ++at) {
    const std::string seed = at < game.seats.size() ? game.seats[at].seed.value_or("") : "";
    if (pinned[at].seal != seal_of(commitment_in(pin), at + 1, seed)) return false;
  }
  return !pinned.empty();
}

// An unsigned `gameId` shows nothing, since sites reuse a room's id.
bool has_signed_id(const Game& game, const Pin& pin) {
  const Receipt& statement = pin.statement();
  return !game.signature.empty() && !statement.operator_signature.empty() && !game.game_id.empty() &&
         game.game_id == statement.game_id && game.operator_key == plain_hex(statement.operator_key);
}

bool uses_seed_of(const Game& game, const Pin& pin) {
  std::vector<std::string> seeds{cleaned(pin.seed())};
  for (const Seat& seat : seats_in(pin)) seeds.push_back(seat.seed.value_or(""));
  const auto is_pinned = [&seeds](const std::optional<std::string>& seed) {
    return seed && !cleaned(*seed).empty() && std::ranges::contains(seeds, cleaned(*seed));
  };
  return is_pinned(game.terms.client_seed) || is_pinned(game.terms.client_seed2) ||
         std::ranges::any_of(game.seats, is_pinned, &Seat::seed);
}

bool is_of_game(const Pin& pin, const Game& game, const std::optional<std::string>& commitment) {
  // One that cannot be read could be this game's.
  const bool is_said_to_be = pin.answer == Pin::Answer::yes || !read_commitment(pin.terms.commitment);
  return commitment_in(pin) == commitment || is_said_to_be || has_signed_id(game, pin) || has_pinned_seeds(game, pin);
}

// A commitment that was pinned before the seed was first given cannot have been made to suit it.
bool came_first(const Pin* own, const Pin& other) {
  return own != nullptr && own->pinned_at <= std::max(other.pinned_at, other.accepted_at);
}

bool is_open(const Pin& pin) { return pin.revealed_at == 0 && pin.answer == Pin::Answer::none; }

bool is_sent(const Pin* pin, const VerifyOptions& options) { return options.sent_pin && pin == &*options.sent_pin; }
bool is_stored(const Pin* pin, const VerifyOptions& options) { return !options.pin && !is_sent(pin, options); }

// A pin of another game may object to this one, and most of all if it has this game's seed.
void weigh_others(std::span<const Pin* const> pins, const Game& game, const VerifyOptions& options, PinLookup& found) {
  const auto is_own = [&options](const Pin* pin) { return !is_sent(pin, options) && !pin->is_too_late(); };
  const auto first_own = std::ranges::find_if(found.of_game, is_own);
  const Pin* own = first_own == found.of_game.end() ? nullptr : *first_own;
  for (const Pin* pin : pins) {
    if (pin->is_too_late() || std::ranges::contains(found.of_game, pin)) continue;
    const Detail pinned{"pinned", commitment_in(*pin)};
    if (!came_first(own, *pin) && uses_seed_of(game, *pin)) {
      if (is_stored(pin, options)) found.number = pin - options.pins.data();
      found.objection = Finding{code::seed_pinned_elsewhere, {pinned, {"sent", is_sent(pin, options) ? 1U : 0U}}};
      found.objection->fix = {{"commitment", pinned.text}};
      return;
    }
    if (!is_stored(pin, options)) found.objection = Finding{code::pin_for_other_game, {pinned}};
    if (!found.objection && own == nullptr && is_open(*pin)) found.objection = Finding{code::pin_still_open, {pinned}};
  }
}

}  // namespace

std::size_t Pin::seat_in(const Game& game) const {
  const auto is_known = [this](const Seat& one) {
    return one.seed && (one.seed == seed() || terms.seats.contains(*one.seed));
  };
  if (seat > 0 || std::ranges::count_if(game.seats, is_known) != 1) return seat <= game.seats.size() ? seat : 0;
  return std::ranges::find_if(game.seats, is_known) - game.seats.begin() + 1;
}

PinLookup look_up_pins(const Game& game, const VerifyOptions& options) {
  // A pin that the seed opens supplies the commitment that the receipt lacks.
  const Terms& terms = game.terms;
  const auto commitment =
      terms.commitment || !terms.server_seed ? terms.commitment : hash_for(game, 0, *terms.server_seed);
  std::vector<const Pin*> pins;
  for (const Pin& pin : options.pin ? std::span(&*options.pin, 1) : std::span(options.pins)) pins.push_back(&pin);
  if (options.sent_pin) pins.push_back(&*options.sent_pin);

  PinLookup found;
  for (const Pin* pin : pins) {
    if (!is_of_game(*pin, game, commitment)) continue;
    found.of_game.push_back(pin);
    if (is_stored(pin, options) && (!found.number || commitment_in(*pin) != commitment))
      found.number = pin - options.pins.data();
  }
  if (commitment) weigh_others(pins, game, options, found);
  return found;
}

}  // namespace fairdice
