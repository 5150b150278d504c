#pragma once

// A pin is the player's memory of what was agreed before the game.

#include "../kernel/link.hpp"
#include "../slips/slips.hpp"

namespace fairdice {

struct Pin {
  // The player's reply to "Is this the game that you pinned?", about the game that is being checked.
  enum class Answer : std::uint8_t { none, yes, no };

  // The commitment and the settings; the client seeds too, once the game accepted them, or a table's seals.
  Receipt terms;
  bool has_client_seed = false;
  // The seed that was on offer, where the player has not said that the game accepted it.
  std::string offered_seed{};
  // Milliseconds since 1970, or 0 where unknown: when it was made, got its client seed, and saw its server seed.
  double pinned_at = 0;
  double accepted_at = 0;
  double revealed_at = 0;
  // At a table, the seat for which the offered seed was sealed.
  std::size_t seat = 0;
  // The fullest signed statement that the player was given, just as it came.
  Receipt signed_terms{};
  // The values in it that no field took.
  std::vector<Entry> unused{};
  Answer answer = Answer::none;

  // Accepted or offered.
  [[nodiscard]] const std::string& seed() const { return has_client_seed ? terms.client_seed : offered_seed; }
  // What the operator signed, if anything.
  [[nodiscard]] const Receipt& statement() const {
    return signed_terms.operator_signature.empty() ? terms : signed_terms;
  }
  // The seat that it names, or has the one seed of. 0 if it tells none.
  [[nodiscard]] std::size_t seat_in(const Game& game) const;
  // A pin that was made after its seed was revealed is no account of the game.
  [[nodiscard]] bool is_too_late() const { return revealed_at > 0 && revealed_at <= std::max(pinned_at, accepted_at); }
};

struct VerifyOptions;

// Which of the pins bear on a game.
struct PinLookup {
  // The player's own come first, and a dispute file's last.
  std::vector<const Pin*> of_game;
  // The place among `options.pins` of the one that matters most.
  std::optional<std::size_t> number;
  // What the other pins mean for this game.
  std::optional<Finding> objection;
};

PinLookup look_up_pins(const Game& game, const VerifyOptions& options);

// Adds what the pin states, as accounts.
Expected<void> add_pin_accounts(const Pin& pin, const VerifyOptions& options, Inquiry& inquiry, Findings& closing);

}  // namespace fairdice
