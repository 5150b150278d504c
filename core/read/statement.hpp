#pragma once

// What an operator signs. It holds the values as they are read, so it is the same in JSON and in a link.

#include "seats.hpp"
#include "settings.hpp"

namespace fairdice {

struct Statement {
  static Expected<Statement> read(const Receipt& receipt);

  // The text whose UTF-8 is signed. docs/tables.md has its format.
  [[nodiscard]] std::string text() const { return statement_text(account); }
  [[nodiscard]] const std::string& key() const { return account.terms.operator_key; }
  [[nodiscard]] const std::string& game_id() const { return account.terms.game_id; }
  // What it holds of the players' part: "seals", "roots", "clientSeed" or nothing.
  [[nodiscard]] std::string_view players() const;
  // Under one key, by their `gameId`, or else by their commitment.
  [[nodiscard]] bool is_of_same_game(const Statement& other) const;
  // With no game's id, two nonces on one pair of seeds are two bets.
  [[nodiscard]] bool is_of_other_bet(const Statement& other) const;
  // What it binds the operator to. A default is among that only where rolls or a seed would mean nothing without it.
  [[nodiscard]] Account binding() const;
  // The first field on which two statements about one game cannot both be true. Where one list only stops short of
  // the other, the finding has `cutShort`.
  [[nodiscard]] std::optional<Finding> contradiction(const Statement& other) const;

  // Settings at their defaults are not in the account, since no signature covers them. They are in `defaults`.
  Account account;
  Receipt defaults;
  bool counts_bets = false;
  // Its server seed opens its commitment. Before the end, some sites write "hidden" there.
  bool reveals = false;
};

// The text to sign. The receipt must have its `operator_key`.
Expected<std::string> statement(const Receipt& receipt);

// Seats are still being taken until they have their seals, so an invitation fixes neither their number nor a name.
void forget_unsealed(Account& account);

// Whether an Ed25519 signature of the message holds. The key and the signature are in hex.
using SignatureCheck = std::function<bool(std::string_view key, std::string_view message, std::string_view signature)>;
// The statement, if the receipt is signed. A signature that fails is refused, and accuses nobody.
Expected<std::optional<Statement>> read_signed(const Receipt& receipt, const SignatureCheck& holds);
// The first 128 bits of the SHA-256 of a key's bytes, in groups of four digits.
std::string fingerprint_of(std::string_view key);

}  // namespace fairdice
