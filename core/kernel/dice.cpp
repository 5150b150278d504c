#include "dice.hpp"

#include "sha256.hpp"

namespace fairdice {

bool is_seat_seed(std::string_view seed) {
  return seed.size() >= 32 && seed.size() <= 128 && seed.find_first_not_of("0123456789abcdef") == std::string::npos;
}

std::string seal_of(std::string_view commitment, std::size_t seat, std::string_view seed) {
  return sha256_hex(std::string(commitment) + ":" + decimal(seat) + ":" + std::string(seed));
}

bool is_chain_value(std::string_view text) { return text.size() == 64 && is_seat_seed(text); }

std::string value_before(std::string value, std::size_t steps) {
  for (; steps > 0; --steps) value = sha256_hex(value);
  return value;
}

std::optional<std::string> hash_for(const Game& game, std::size_t party, const std::string& secret) {
  if (game.is_live()) {
    const std::size_t steps = game.last_turn_with(party);
    if (steps == 0 || !is_chain_value(secret)) return std::nullopt;
    const ChainValue traced = party < game.traced.size() ? game.traced[party] : ChainValue{};
    const bool follows =
        traced.turn > 0 && traced.turn <= steps && value_before(secret, steps - traced.turn) == traced.value;
    return follows ? game.hash_of(party) : value_before(secret, steps);
  }
  if (party == 0) return game.terms.scheme->commitment(game.terms, secret);
  if (!is_seat_seed(secret)) return std::nullopt;
  return seal_of(game.terms.commitment.value_or(""), party, secret);
}

bool is_unfit(const Game& game, std::size_t party) {
  const auto secret = game.secret_of(party);
  return secret && game.terms.commitment && game.hash_of(party) &&
         hash_for(game, party, *secret) != game.hash_of(party);
}

Terms terms_of_turn(std::span<const std::string> values) {
  return {.server_seed = values.front(), .client_seed = joined(values.subspan(1), ":")};
}

// A party's latest value gives all its earlier ones, so the turns are worked out from the last to the first.
Dice::Dice(const Game& game) : game_(&game), turns_(game.turns.size()) {
  if (game.turns.empty()) return;
  std::vector<std::string> latest(game.seats.size() + 1);
  std::vector<std::string> values(latest.size());
  for (std::size_t k = game.turns.size(); k > 0; --k) {
    for (std::size_t party = 0; party < latest.size(); ++party) {
      const bool takes_part = game.takes_part(party, game.turns[k - 1]);
      if (!latest[party].empty()) latest[party] = value_before(latest[party]);
      if (latest[party].empty() && takes_part) latest[party] = game.secret_of(party).value_or("");
      values[party] = takes_part ? latest[party] : "";
    }
    turns_[k - 1] = terms_of_turn(values);
  }
}

Terms Dice::terms_for(const Shown& list) const {
  Terms terms = game_->terms;
  if (list.start) terms.first_index = list.start;
  if (list.seat == 0) return terms;
  const std::string seeds = joined(game_->seats, ":", [](const Seat& seat) { return seat.seed.value_or(""); });
  terms.client_seed = sha256_hex(seeds) + ":" + decimal(list.seat) + ":" + shape_name(list.rolls.shape);
  terms.dice = list.rolls.shape.dice;
  terms.sides = list.rolls.shape.sides;
  return terms;
}

Rolls Dice::rolls(const Shown& list, std::size_t position, std::size_t count) const {
  const Scheme& scheme = *game_->terms.scheme;
  const Shape shape = in_faces(list.rolls.shape);
  Rolls derived{shape, {}};
  if (!game_->is_live()) {
    derived = scheme.rolls(terms_for(list), shape, position, count);
  } else if (const Shown* played = game_->find_list(list.seat, shape)) {
    for (std::size_t at = position; at < std::min(position + count, played->places.size()); ++at) {
      const Rolls one = scheme.rolls(terms_for(played->places[at].turn), shape, 0, 1);
      derived.cells.insert(derived.cells.end(), one.cells.begin(), one.cells.end());
    }
  }
  if (list.rolls.shape.summed) keep_totals(derived);
  return derived;
}

std::size_t Dice::ties(const Shown& list, std::size_t position) const {
  std::size_t count = 0;
  while (count < most_ties && is_double(rolls(list, position + count, 1)[0])) ++count;
  return count;
}

}  // namespace fairdice
