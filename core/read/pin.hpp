#pragma once

// A pin is the player's memory of what was agreed before the game.

#include "commitment.hpp"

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

// The terms with the commitment in its plain form and every setting spelt out.
Expected<Receipt> pin_terms(const Receipt& receipt);
// A pin vouches for nothing if it was made after its seed was revealed, or with an empty client seed.
bool is_void(const Pin& pin);
// Which of a player's pins bears on this game: its own, or one that gave this client seed to another commitment.
std::optional<std::size_t> choose_pin(std::span<const Pin> pins, const Receipt& receipt, const Reveal& reveal);
// Whether the pin's client seed, accepted or offered, is one of these.
bool has_seed_of(const Pin& pin, std::string_view client_seed, std::string_view client_seed2);
// What a pin, with its terms spelt out, holds this derivation to.
Vouched vouch(const std::optional<Pin>& pin, const Derivation& derivation, bool confirmed);

}  // namespace fairdice
