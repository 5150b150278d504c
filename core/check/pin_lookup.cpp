// Finds a game's pins. The operator writes the values that they are found by, so a game that meets no pin gets no
// pass while one is open, until the player says that it is another game.

#include "../read/commitment.hpp"
#include "../read/seats.hpp"
#include "../report/codes.hpp"
#include "../text/unicode.hpp"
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

Finding about(const Code& code, const Pin& pin) {
  Finding finding{code, {{"pinned", commitment_in(pin)}}};
  if (code == code::seed_pinned_elsewhere) finding.fix = {{"commitment", commitment_in(pin)}};
  return finding;
}

class PinSearch {
 public:
  PinSearch(const Game& game, const VerifyOptions& options) : game_(game), options_(options) {}

  PinLookup run() {
    std::vector<const Pin*> pins;
    for (const Pin& pin : options_.pin ? std::span(&*options_.pin, 1) : std::span(options_.pins)) pins.push_back(&pin);
    if (options_.sent_pin) pins.push_back(&*options_.sent_pin);
    for (const Pin* pin : pins) {
      if (is_of_game(*pin, game_, commitment_)) take(pin);
    }
    for (const Pin* pin : pins) {
      const bool is_other = commitment_ && !pin->is_too_late() && !std::ranges::contains(found_.of_game, pin);
      if (is_other && weigh_other(pin)) break;
    }
    return found_;
  }

 private:
  [[nodiscard]] bool is_sent(const Pin* pin) const { return options_.sent_pin && pin == &*options_.sent_pin; }
  [[nodiscard]] bool is_stored(const Pin* pin) const { return !options_.pin && !is_sent(pin); }

  void take(const Pin* pin) {
    found_.of_game.push_back(pin);
    if (!is_sent(pin) && !pin->is_too_late() && own_ == nullptr) own_ = pin;
    if (is_stored(pin) && (!found_.number || commitment_in(*pin) != commitment_))
      found_.number = pin - options_.pins.data();
  }

  // A pin of another game may object to this one. Gives true if no other objection could weigh more.
  bool weigh_other(const Pin* pin) {
    if (!came_first(own_, *pin) && uses_seed_of(game_, *pin)) {
      if (is_stored(pin)) found_.number = pin - options_.pins.data();
      found_.objection = about(code::seed_pinned_elsewhere, *pin).with({{"sent", is_sent(pin) ? 1U : 0U}});
      return true;
    }
    if (!is_stored(pin)) found_.objection = about(code::pin_for_other_game, *pin);
    if (is_stored(pin) && own_ == nullptr && is_open(*pin) && !found_.objection)
      found_.objection = about(code::pin_still_open, *pin);
    return false;
  }

  const Game& game_;
  const VerifyOptions& options_;
  // A pin that the seed opens supplies the commitment that the receipt lacks.
  std::optional<std::string> commitment_ = game_.terms.commitment || !game_.terms.server_seed
                                               ? game_.terms.commitment
                                               : hash_for(game_, 0, *game_.terms.server_seed);
  PinLookup found_;
  const Pin* own_ = nullptr;
};

}  // namespace

std::size_t Pin::seat_in(const Game& game) const {
  const auto is_known = [this](const Seat& one) {
    return one.seed && (one.seed == seed() || terms.seats.contains(*one.seed));
  };
  if (seat > 0 || std::ranges::count_if(game.seats, is_known) != 1) return seat <= game.seats.size() ? seat : 0;
  return std::ranges::find_if(game.seats, is_known) - game.seats.begin() + 1;
}

PinLookup look_up_pins(const Game& game, const VerifyOptions& options) { return PinSearch(game, options).run(); }

}  // namespace fairdice
