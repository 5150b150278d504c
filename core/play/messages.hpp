#pragma once

// A message to a witness is the operator's receipt so far, under our own formula. In a live game it may leave out the
// earlier turns.

#include "../kernel/link.hpp"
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
Receipt receipt_in(std::span<const Entry> entries);

// A root that may still be replaced is not shown.
Receipt write_message(Game game);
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

// The game's page and its server each say which roll is due, in the same words.
struct RollCall {
  // Of the whole game, from 1.
  std::size_t turn = 0;
  std::size_t seat = 0;
  std::string shape;
  // The page's own text for the state of the game, or its hash.
  std::string position;

  bool operator==(const RollCall&) const = default;

  // Each turn is used once: after `last`, this may only repeat it or be for a later turn, up to `next`.
  [[nodiscard]] Expected<void> check_after(const RollCall& last, std::size_t next) const {
    if (turn == last.turn && *this != last) return refuse(code::turn_changed, {{"turn", turn}});
    if (turn < std::max<std::size_t>(last.turn, 1)) return refuse(code::turn_used, {{"turn", turn}, {"next", next}});
    if (turn > next && turn != last.turn) return refuse(code::turn_skipped, {{"turn", turn}, {"next", next}});
    return {};
  }
};

}  // namespace fairdice
