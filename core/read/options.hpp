#pragma once

#include "keys.hpp"
#include "pin.hpp"
#include "statement.hpp"

namespace fairdice {

// Puts text into the Unicode normal form "NFC", "NFD" or "NFKC". The platform has the tables; the core does not.
using Normalizer = std::string (*)(std::string_view text, const char* form);

// Everything that does not come from the operator's receipt.
struct VerifyOptions {
  // The player's pin for this very game.
  std::optional<Pin> pin;
  // The player's word: for the findings that it can settle, and that every value is as the game showed it.
  bool confirmed = false;
  // A match file, and the game in it that the receipt is for, from 1.
  std::optional<std::string_view> match;
  std::size_t game = 0;
  bool diagnose = true;
  Normalizer normalize = nullptr;
  // All of the player's pins, of which one may bear on this game.
  std::vector<Pin> pins{};  // NOLINT(*-redundant-member-init): lets a caller leave it out
  // A description that the player brought. It takes the place of the receipt's formula, and needs no vouching.
  std::optional<std::string> formula = std::nullopt;
  // Without it, nothing that is signed can be checked.
  SignatureCheck signature_holds = nullptr;
  // The pin in a dispute file, which is the sender's and not this player's.
  std::optional<Pin> sent_pin = std::nullopt;
  Arrival arrival{};  // NOLINT(*-redundant-member-init): lets a caller leave it out

  [[nodiscard]] std::span<const Pin> all_pins() const { return pin ? std::span(&*pin, 1) : std::span(pins); }
};

// Which of a player's pins bear on a game. The operator writes the values that they are found by, so a near miss
// counts.
struct Meeting {
  // Places among the pins: the one with this commitment, and one that seems to be this game's but has another.
  std::optional<std::size_t> own;
  std::optional<std::size_t> rival;
};

// Says what a rival means, and if none is met, whether a pin is still open.
Meeting meet_pins(const VerifyOptions& options, const Receipt& receipt, std::span<const Seat> seats,
                  const std::string& commitment, Findings& findings);

}  // namespace fairdice
