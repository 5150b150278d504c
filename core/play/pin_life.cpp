#include "pin_life.hpp"

#include "../read/commitment.hpp"
#include "../read/signature.hpp"

namespace fairdice {
namespace {

using Refusal = PinChange::Refusal;

PinChange refused(Refusal why) { return {std::nullopt, why}; }

PinChange to_store(const Pin& pin) {
  const bool fits = std::max(pin.offered_seed.size(), pin.terms.client_seed.size()) <= limit::seed_bytes;
  return fits ? PinChange{pin} : refused(Refusal::seed_too_long);
}

double earlier(double one, double other) { return one == 0 || other == 0 ? one + other : std::min(one, other); }

// Takes what only the other states. False if both state it, and differ.
template <class T>
bool agree(T& own, const T& other) {
  if (own == T{}) own = other;
  return other == T{} || own == other;
}

// Without a server seed, rolls or a signature.
Expected<Game> agreed_in(const Receipt& receipt) {
  return read_commitment(receipt.commitment)
      .and_then([&](const std::string&) { return read_without_list(receipt); })
      .transform([](const Game& game) {
        Game agreed{game.terms, game.seats};
        agreed.terms.server_seed.reset();
        for (Seat& seat : agreed.seats) seat.seed.reset();
        agreed.game_id = game.game_id;
        return agreed;
      });
}

bool are_contradictory(const Game& one, const Game& other) {
  const std::array<Account, 2> both{{{as_signed(one), Source::statement, Origin::signature},
                                     {as_signed(other), Source::statement, Origin::signature}}};
  return !is_same_signed_game(one, other) || std::ranges::any_of(judge(both, false).faults, &Fault::breaks_rules);
}

}  // namespace

Expected<Receipt> stated_terms(const Receipt& receipt) { return agreed_in(receipt).transform(write_game); }

Expected<Pin> new_pin(const Receipt& shown, bool is_typed, double now) {
  return agreed_in(shown).transform([&](Game&& game) {
    if (!is_typed) game.terms = game.terms.with_defaults();
    // A seed that came before the pin may be the operator's choice.
    game.terms.client_seed = game.terms.client_seed2 = std::nullopt;
    return Pin{.terms = write_game(game), .pinned_at = now};
  });
}

std::optional<Pin> merge_pins(const Pin& one, const Pin& other) {
  Pin merged = one;
  bool agrees = agree(merged.seat, other.seat) && agree(merged.terms.seats, other.terms.seats);
  for (const auto& [key, field] : receipt_fields) agrees &= agree(merged.terms.*field, other.terms.*field);
  // A formula is either named or described, and an empty seed that was accepted is a seed too.
  agrees &= merged.terms.scheme.empty() || merged.terms.formula.empty();
  agrees &= !one.has_client_seed || !other.has_client_seed || one.terms.client_seed == other.terms.client_seed;
  merged.has_client_seed |= other.has_client_seed;
  agrees &= agree(merged.offered_seed, other.offered_seed) || merged.has_client_seed;

  const auto ours = read_game(one.signed_terms);
  const auto theirs = read_game(other.signed_terms);
  if (!agrees || (ours && theirs && are_contradictory(*ours, *theirs))) return std::nullopt;
  if (theirs && (!ours || statement_text(*theirs).size() > statement_text(*ours).size()))
    merged.signed_terms = other.signed_terms;
  for (const auto time : {&Pin::pinned_at, &Pin::accepted_at, &Pin::revealed_at})
    merged.*time = earlier(one.*time, other.*time);
  return merged;
}

PinChange add_pin(const std::optional<Pin>& stored, const Pin& fresh) { return stored ? PinChange{} : to_store(fresh); }

PinChange give_seed(std::optional<Pin> stored, const std::string& seed, bool accepted, double now) {
  if (seed.empty()) return refused(Refusal::seed_empty);
  if (!stored || stored->has_client_seed || stored->seat != 0) return {};
  if (stored->revealed_at > 0) return refused(Refusal::game_over);
  (accepted ? stored->terms.client_seed : stored->offered_seed) = seed;
  stored->has_client_seed = accepted;
  if (accepted) stored->accepted_at = now;
  return to_store(*stored);
}

PinChange take_seat(const std::optional<Pin>& stored, const Pin& fresh, std::size_t seat, const std::string& drawn) {
  Pin pin = stored.value_or(fresh);
  // Seals and a signature are pinned later, once the player has seen their own seal among them.
  if (!stored) pin.terms.seats.clear();
  if (!stored) pin.signed_terms = {};
  if (pin.revealed_at > 0) return refused(Refusal::game_over);
  if (pin.has_client_seed || !pin.terms.seats.empty()) return refused(Refusal::seed_fixed);
  if (pin.seat == 0) pin.offered_seed = drawn;
  pin.seat = seat;
  return {pin};
}

PinChange complete_pin(const std::optional<Pin>& stored, const Pin& more) {
  return stored && stored->revealed_at > 0 ? refused(Refusal::game_over) : import_pin(stored, more);
}

PinChange import_pin(const std::optional<Pin>& stored, const Pin& imported) {
  const auto merged = stored ? merge_pins(*stored, imported) : imported;
  return merged ? to_store(*merged) : refused(Refusal::contradicts);
}

PinChange close_pin(std::optional<Pin> stored, double now) {
  if (!stored || stored->revealed_at > 0) return {};
  // Later than the pin, whatever has happened to the clock since.
  stored->revealed_at = std::max({now, stored->pinned_at + 1, stored->accepted_at + 1});
  return {stored};
}

}  // namespace fairdice
