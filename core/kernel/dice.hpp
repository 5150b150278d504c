#pragma once

// What a formula makes of a game's terms. The kernel knows our own formula; any other is handed in as one of these.

#include <functional>

#include "receipt.hpp"
#include "rolls.hpp"

namespace fairdice {

// Whether it has only ASCII letters, digits and signs, and no quotes. No other such text looks like it.
bool is_plain(std::string_view text);

struct Dice {
  // The one that the server seed has.
  std::string commitment;
  // Of a game with one seed. A table's seats roll any shapes.
  Shape shape;
  // `count` rolls, from this far into the sequence that the client seed gives.
  std::function<Rolls(const std::string& client_seed, Shape shape, std::uint64_t position, std::size_t count)> rolls;

  // The sequence starts at its beginning, or is a site's bets, whose nonces the player saw.
  bool has_usual_start = true;
  bool takes_client_seed = true;
  bool takes_client_seed2 = false;
  // No other seed, and no other salt, has the same commitment and other dice.
  bool binds_seed = true;
  bool binds_salt = true;
  // Whether a player would tell this seed from every other.
  bool (*is_recognisable)(std::string_view seed) = is_plain;
};

// None unless the terms name our formula, and spell out every setting.
std::optional<Dice> own_dice(const Receipt& terms);

// The operator writes the receipt after it has seen the player's seed, and whatever it can still choose, it can search.
// These terms have enough values to pick dice from, so each needs a pin or the player's word.
std::vector<Term> open_terms(const Receipt& terms, const Dice& dice);

}  // namespace fairdice
