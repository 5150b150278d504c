#pragma once

// What an operator signs. It holds the values as they are read, so it is the same in JSON and in a link.

#include "seats.hpp"
#include "settings.hpp"

namespace fairdice {

class Statement {
 public:
  static Expected<Statement> read(const Receipt& receipt);

  // The text whose UTF-8 is signed. docs/tables.md has its format.
  [[nodiscard]] std::string text() const;
  [[nodiscard]] const std::string& key() const { return terms_.operator_key; }
  [[nodiscard]] const std::string& game_id() const { return terms_.game_id; }
  [[nodiscard]] const std::string& commitment() const { return terms_.commitment; }
  [[nodiscard]] bool is_final() const { return !terms_.server_seed.empty(); }
  [[nodiscard]] std::size_t rolls() const;
  // What it holds of the players' part: "seals", "clientSeed" or nothing.
  [[nodiscard]] std::string_view players() const;
  // The same, as if more rolls could follow.
  [[nodiscard]] Statement unfinished() const;
  // Under one key, by their `gameId`, or else by their commitment.
  [[nodiscard]] bool is_of_same_game(const Statement& other) const;
  // The first field on which two statements about one game cannot both be true.
  [[nodiscard]] std::optional<Finding> contradiction(const Statement& other) const;
  [[nodiscard]] std::optional<Finding> contradiction_in_rolls(const Statement& other) const;
  // `receipt`, which is this statement's, with the rolls of another.
  [[nodiscard]] Receipt with_rolls_of(const Statement& other, Receipt receipt) const;

 private:
  // Settings are empty where they are the formula's defaults.
  Receipt terms_;
  bool counts_bets_ = false;
  Rolls rolls_;
  std::vector<Seat> seats_;
};

// The text to sign. The receipt must have its `operator_key`.
Expected<std::string> statement(const Receipt& receipt);

}  // namespace fairdice
