#pragma once

// An account is what one source says about a game: a receipt, a pin, a signed statement, a match file or a witness.

#include "live.hpp"
#include "receipt.hpp"

namespace fairdice {

// The rolls of one sequence, from its start.
struct Shown {
  Rolls rolls;
  // The order of the dice within a roll says nothing.
  bool unordered = false;
  // Positions, rising, where a backgammon game starts. Doubles derived there were opening ties, which nobody records.
  std::vector<std::size_t> game_starts;
  // Those of them that only the player can vouch for, since nothing shows that the game before had ended.
  std::vector<std::size_t> unsure_starts;
  // At a table, whose they are.
  std::size_t seat = 0;

  [[nodiscard]] bool starts_game(std::size_t at) const { return std::ranges::binary_search(game_starts, at); }
  [[nodiscard]] bool shows(std::size_t at, Bytes roll) const {
    return unordered ? same_faces(rolls[at], roll) : same_roll(rolls[at], roll);
  }
};

// Every value has its one plain spelling. What an account does not state is empty, and binds nobody.
struct Account {
  // Its `seats` is their number. Its rolls are in `lists`, and so are those of the seats.
  Receipt terms;
  std::vector<Seat> seats;
  std::vector<Shown> lists;
  // How many parts of it could hold a roll, and were not read.
  std::size_t unread = 0;
  // No roll was made after those that it lists.
  bool has_every_roll = false;
  // The player had its terms before the game, so the operator did not choose them afterwards.
  bool vouches = false;
  // In a live game, these take the place of the lists.
  std::vector<LiveTurn> turns{};  // NOLINT(*-redundant-member-init): lets a caller leave it out
  std::optional<LiveTurn> ask = std::nullopt;

  [[nodiscard]] bool is_live() const { return terms.scheme == "live"; }
  // From then on, a live game's seats and roots are fixed.
  [[nodiscard]] bool has_begun() const { return ask || !turns.empty() || !terms.end.empty(); }
  // One that reveals the server seed is the last word on the terms: where it has none, there was none.
  [[nodiscard]] bool is_final() const { return !terms.server_seed.empty() && !is_live(); }
  [[nodiscard]] std::size_t rolls() const;
  // Its list of the same seat and kind of dice, or null.
  [[nodiscard]] const Shown* list_like(const Shown& other) const;
};

Account account_of(Receipt terms, std::vector<Seat> seats, Rolls rolls);
// The text whose UTF-8 an operator signs. The terms must leave out the settings that are at their defaults.
std::string statement_text(const Account& account);

}  // namespace fairdice
