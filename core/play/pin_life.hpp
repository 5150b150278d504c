#pragma once

// A pin's life: it is made, gets its seed or its table, and is closed by the reveal. Each step takes the pin that is
// stored for the commitment, if there is one. Times are milliseconds since 1970.

#include "../check/pin.hpp"

namespace fairdice {

struct PinChange {
  enum class Refusal : std::uint8_t { game_over, seed_fixed, seed_empty, seed_too_long, contradicts };

  // The pin to store. With neither this nor a refusal, there is nothing to do.
  std::optional<Pin> pin;
  std::optional<Refusal> refusal = std::nullopt;
};

// The terms in their plain form, with a table's names and seals. A setting that they leave out stays out.
Expected<Receipt> stated_terms(const Receipt& receipt);
// A game's own link binds it to every default too. A player who types a commitment pins only what they state.
Expected<Pin> new_pin(const Receipt& shown, bool is_typed, double now);
// One pin from two of the same commitment, such as a stored one and an imported one. None if they contradict.
std::optional<Pin> merge_pins(const Pin& one, const Pin& other);

// A pin is never replaced: whoever could replace it could undo it.
PinChange add_pin(const std::optional<Pin>& stored, const Pin& fresh);
// The seed can change until the player says that the game accepted it, or the game is over.
PinChange give_seed(std::optional<Pin> stored, const std::string& seed, bool accepted, double now);
// The seat can change until the table is pinned. It gets the `drawn` seed, since one that was on offer may be known.
PinChange take_seat(const std::optional<Pin>& stored, const Pin& fresh, std::size_t seat, const std::string& drawn);
// Adds a table's seals or a signed statement, while the game lasts.
PinChange complete_pin(const std::optional<Pin>& stored, const Pin& more);
// Unlike what a game shows, the player's own copy of a pin may add to one that is closed.
PinChange import_pin(const std::optional<Pin>& stored, const Pin& imported);
PinChange close_pin(std::optional<Pin> stored, double now);

}  // namespace fairdice
