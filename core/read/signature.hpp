#pragma once

// What an operator signs. It holds the values as they are read, so it is the same in JSON and in a link.

#include "game.hpp"

namespace fairdice {

// Whether an Ed25519 signature of the message holds. The key and the signature are in hex.
using SignatureCheck = std::function<bool(std::string_view key, std::string_view message, std::string_view signature)>;

// The text to sign. The receipt must have its `operator_key`.
Expected<std::string> statement(const Receipt& receipt);

// Of a game as `read_game` gave it. A signature that fails is refused, and accuses nobody.
Expected<void> check_signature(const Game& game, const SignatureCheck& holds);

// What a signed game binds the operator to. A default is among that only where a seed or rolls would mean nothing
// without it, and a bet's nonce of 0 never is.
Game as_signed(Game game);

// One key signed both, with one `gameId`, or else with one commitment. Two nonces on one pair of seeds are two bets.
bool is_same_signed_game(const Game& one, const Game& other);

// The first 128 bits of the SHA-256 of a key's bytes, in groups of four digits.
std::string fingerprint_of(std::string_view key);

}  // namespace fairdice
