#include "pin.hpp"

#include <utility>

#include "../text/unicode.hpp"

namespace fairdice {
namespace {

const std::string& seed_of(const Pin& pin) { return pin.has_client_seed ? pin.terms.client_seed : pin.offered_seed; }

}  // namespace

Expected<Receipt> pin_terms(const Receipt& receipt) {
  const auto settings = read_settings(receipt);
  if (!settings) return std::unexpected(settings.error());
  return read_commitment(receipt.commitment).transform([&](const std::string& commitment) {
    Receipt terms = spell_out(*settings);
    terms.commitment = commitment;
    terms.server_seed.clear();
    terms.seats = receipt.seats;
    return terms;
  });
}

bool is_void(const Pin& pin) {
  const auto settings = read_settings(pin.terms);
  const bool takes_seed = settings && settings->formula->uses(Field::client_seed);
  const bool too_late = pin.revealed_at > 0 && pin.revealed_at <= std::max(pin.pinned_at, pin.accepted_at);
  return too_late || (takes_seed && pin.has_client_seed && trim(pin.terms.client_seed).empty());
}

bool has_seed_of(const Pin& pin, std::string_view client_seed, std::string_view client_seed2) {
  const std::string seed = cleaned(seed_of(pin));
  return !seed.empty() && (seed == cleaned(client_seed) || seed == cleaned(client_seed2));
}

std::optional<std::size_t> choose_pin(std::span<const Pin> pins, const Receipt& receipt, const Reveal& reveal) {
  const std::string& commitment = reveal.commitment.empty() ? reveal.seed_hash : reveal.commitment;
  std::optional<std::size_t> own;
  for (std::size_t i = 0; i < pins.size() && !own; ++i) {
    if (read_commitment(pins[i].terms.commitment).value_or("?") == commitment) own = i;
  }
  const bool vouches = own && !is_void(pins[*own]);
  for (std::size_t i = 0; i < pins.size() && !commitment.empty(); ++i) {
    const Pin& pin = pins[i];
    if (i == own || is_void(pin) || !has_seed_of(pin, receipt.client_seed, receipt.client_seed2)) continue;
    // A commitment that was pinned before the seed was first given cannot have been made to suit it.
    if (!vouches || pins[*own].pinned_at > std::max(pin.pinned_at, pin.accepted_at)) return i;
  }
  return own;
}

Vouched vouch(const std::optional<Pin>& pin, const Derivation& derivation, bool confirmed) {
  Vouched vouched{{}, confirmed};
  if (!pin || is_void(*pin)) return vouched;
  const Formula& formula = *derivation.formula;
  Receipt& pinned = vouched.pinned = pin->terms;
  // The player may have given another seed than the one on offer, and can say so.
  const bool declined =
      !pin->has_client_seed && confirmed && !has_seed_of(*pin, derivation.client_seed, derivation.client_seed2);
  const bool unused = !formula.uses(Field::client_seed) && derivation.client_seed.empty();
  pinned.client_seed = declined || unused ? "" : seed_of(*pin);
  if (cleaned(pinned.client_seed) == derivation.client_seed) pinned.client_seed = derivation.client_seed;
  if (formula.uses(Field::client_seed2) && pinned.client_seed != derivation.client_seed &&
      pinned.client_seed == derivation.client_seed2)
    std::swap(pinned.client_seed, pinned.client_seed2);
  if (formula.counts_bets()) pinned.first_index.clear();
  return vouched;
}

}  // namespace fairdice
