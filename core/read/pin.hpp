#pragma once

// A pin is the player's memory of what was agreed before the game.

#include "commitment.hpp"
#include "seats.hpp"

namespace fairdice {

struct Pin {
  // The commitment and the settings; the client seeds too, once the game accepted them, or a table's seals.
  Receipt terms;
  bool has_client_seed = false;
  // The seed that was on offer, where the player has not said that the game accepted it.
  std::string offered_seed{};  // NOLINT(*-redundant-member-init): lets a caller leave it out
  // Milliseconds since 1970, or 0 where unknown: when it was made, got its client seed, and saw its server seed.
  double pinned_at = 0;
  double accepted_at = 0;
  double revealed_at = 0;
  // At a table, the seat for which the offered seed was sealed.
  std::size_t seat = 0;
  // The fullest signed statement that the player was given, just as it came.
  Receipt signed_terms{};  // NOLINT(*-redundant-member-init): lets a caller leave it out
};

// The terms that the receipt states, each in its plain form, without a server seed or rolls.
Expected<Receipt> pin_terms(const Receipt& receipt);
// A pin that was made after its seed was revealed is no account of the game.
bool is_too_late(const Pin& pin);
// Nor does one with an empty client seed vouch for anything, though it binds the operator to what it states.
bool is_void(const Pin& pin);
// Its client seed, accepted or offered.
const std::string& seed_of(const Pin& pin);
bool has_seed_of(const Pin& pin, std::string_view client_seed, std::string_view client_seed2);
Expected<std::vector<Seat>> seats_in(const Pin& pin);
// What the operator told the player during the game, as far as the pin keeps it.
const Receipt& record_in(const Pin& pin);

}  // namespace fairdice
