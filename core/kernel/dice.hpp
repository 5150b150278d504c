#pragma once

// The three protocols differ in two things only: the hash that a party's secret must have, and which seeds give a roll.

#include "game.hpp"

namespace fairdice {

// Fair dice tie this often in a row once in 10^50 games. A formula that someone brings might never stop.
inline constexpr std::size_t most_ties = 64;

// 32 to 128 lower-case hex digits: enough to hide behind a seal, and with no colon to shift.
bool is_seat_seed(std::string_view seed);
std::string seal_of(std::string_view commitment, std::size_t seat, std::string_view seed);

// 64 lower-case hex digits. Value 0 of a chain is its root, and each value is the hash of the next.
bool is_chain_value(std::string_view text);
// Hashes it `steps` times.
std::string value_before(std::string value, std::size_t steps = 1);

// The commitment, seal or root that this party would have had to show for this secret. None if it could show none.
std::optional<std::string> hash_for(const Game& game, std::size_t party, const std::string& secret);
// Whether the party has both a secret and a hash, and the two do not fit.
bool is_unfit(const Game& game, std::size_t party);

// Turn k is roll 0 of an ordinary game. These are its seeds, from value k of the operator's chain and of each seat's.
// A seat that takes no part has an empty value.
Terms terms_of_turn(std::span<const std::string> values);

// The rolls that a game's secrets give. The game must outlive it.
class Dice {
 public:
  explicit Dice(const Game& game);

  [[nodiscard]] const Game& game() const { return *game_; }
  // The ordinary game with one seed that gives this list, or this turn of a live game, counted from 1.
  [[nodiscard]] Terms terms_for(const Shown& list) const;
  [[nodiscard]] const Terms& terms_for(std::size_t turn) const { return turns_[turn - 1]; }
  // `count` rolls for the list's seat and shape, at its precision. A live game has none after its last turn.
  [[nodiscard]] Rolls rolls(const Shown& list, std::size_t position, std::size_t count) const;
  // How many doubles come from this position on, before any other roll.
  [[nodiscard]] std::size_t ties(const Shown& list, std::size_t position) const;

 private:
  const Game* game_;
  std::vector<Terms> turns_;
};

}  // namespace fairdice
