#pragma once

// A message to a witness is the operator's receipt so far, under our own formula. In a live game it may leave out the
// earlier turns.

#include "../read/game.hpp"

namespace fairdice {

// What a witness is sent: one message, as JSON or a link, or else a hosted game's envelope with several.
struct Envelope {
  std::vector<Receipt> messages;
  // The hosted game's id, and how many turns it had before the dice of the first message.
  std::string game;
  std::size_t turns_before = 0;
};

// It reads only a receipt's own keys. Whatever cannot be read holds no message.
Envelope read_envelope(std::string_view text);

// A setting that it leaves out has its default. Its signature is not checked.
Expected<Game> read_message(const Receipt& receipt);

// All that either says. Where both speak, the earlier stands.
Game merged(Game earlier, const Game& later);

// A device's replies, other than a seed, a seal or a chain value. Each names its dice, so that a late one cannot be
// taken for a reply to the next.
inline std::string tagged(const Game& game, std::string_view reply) {
  return game.terms.commitment.value_or("").append(":").append(reply);
}
// The device has no secret for these dice.
inline constexpr std::string_view lost_reply = "lost";
// It has missed a message, and needs the whole receipt.
inline constexpr std::string_view behind_reply = "behind";

}  // namespace fairdice
