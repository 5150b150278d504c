#include "dice.hpp"

#include "derive.hpp"
#include "sha256.hpp"

namespace fairdice {

bool is_plain(std::string_view text) {
  return std::ranges::all_of(text, [](char c) { return c > ' ' && c <= '~' && c != '"' && c != '\'' && c != '`'; });
}

std::optional<Dice> own_dice(const Receipt& terms) {
  const auto first = read_number(terms.first_index, highest_index);
  const std::size_t dice = read_number(terms.dice, most_dice).value_or(0);
  const auto sides = static_cast<unsigned>(read_number(terms.sides, most_sides).value_or(0));
  if (terms.scheme != "fairdice" || !first || dice < 1 || sides < 2) return std::nullopt;

  // Bytes have many spellings, each with other dice, so only the lower-case one has a commitment.
  const std::string& seed = terms.server_seed;
  const auto committed = terms.commit_over == "text" ? seed : decode_hex(seed);
  if (!committed || (terms.commit_over != "text" && (terms.commit_over != "bytes" || seed != lower_case(seed))))
    return std::nullopt;

  const auto rolls = [seed, start = *first](const std::string& client_seed, Shape shape, std::uint64_t position,
                                            std::size_t count) {
    return derive_plainly(seed, client_seed, shape, start + position, count);
  };
  return Dice{sha256_hex(*committed), {dice, sides}, rolls, *first <= 1};
}

std::vector<Term> open_terms(const Receipt& terms, const Dice& dice) {
  // A field that is added to a receipt does not compile until it has its place here. Of those that are never open:
  // the commitment and the seals are what the player saw; the scheme, its form and the shape have few values, which the
  // verdict names; the rolls are what is proved; a signature changes no die; and the last three are a live game's.
  const auto& [commitment, server_seed, client_seed, client_seed2, scheme, first_index, commit_over, dice_count, sides,
               rolls, salt, formula, totals, seats, operator_key, game_id, operator_signature, turns, ask, end] = terms;
  // Of two seeds, either may be the other player's. A table's seeds are under its seals.
  const auto is_open = [&](const std::string& seed, bool is_taken) {
    return is_taken && seats.empty() ? seed.empty() || !dice.is_recognisable(seed) || dice.takes_client_seed2
                                     : !seed.empty();
  };
  std::vector<Term> open;
  if (!dice.binds_seed) open.push_back(&Receipt::server_seed);
  if (is_open(client_seed, dice.takes_client_seed)) open.push_back(&Receipt::client_seed);
  if (is_open(client_seed2, dice.takes_client_seed2)) open.push_back(&Receipt::client_seed2);
  if (!dice.binds_salt) open.push_back(&Receipt::salt);
  if (!formula.empty()) open.push_back(&Receipt::formula);
  if (!dice.has_usual_start) open.push_back(&Receipt::first_index);
  return open;
}

}  // namespace fairdice
