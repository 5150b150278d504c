#include "pin.hpp"

#include "../text/unicode.hpp"

namespace fairdice {

Expected<Receipt> pin_terms(const Receipt& receipt) {
  const auto settings = read_settings(receipt);
  if (!settings) return std::unexpected(settings.error());
  return read_commitment(receipt.commitment).transform([&](const std::string& commitment) {
    Receipt terms = spell_out(*settings);
    for (const Term term : setting_terms) {
      if (unwrap(receipt.*term).empty()) (terms.*term).clear();
    }
    terms.commitment = commitment;
    terms.server_seed.clear();
    terms.seats = receipt.seats;
    terms.game_id = receipt.game_id;
    return terms;
  });
}

bool is_too_late(const Pin& pin) {
  return pin.revealed_at > 0 && pin.revealed_at <= std::max(pin.pinned_at, pin.accepted_at);
}

bool is_void(const Pin& pin) {
  const auto settings = read_settings(pin.terms);
  const bool takes_seed = settings && settings->formula->uses(Field::client_seed);
  return is_too_late(pin) || (takes_seed && pin.has_client_seed && trim(pin.terms.client_seed).empty());
}

const std::string& seed_of(const Pin& pin) { return pin.has_client_seed ? pin.terms.client_seed : pin.offered_seed; }

bool has_seed_of(const Pin& pin, std::string_view client_seed, std::string_view client_seed2) {
  const std::string seed = cleaned(seed_of(pin));
  return !seed.empty() && (seed == cleaned(client_seed) || seed == cleaned(client_seed2));
}

Expected<std::vector<Seat>> seats_in(const Pin& pin) {
  return pin.terms.seats.empty() ? std::vector<Seat>{} : read_seats(pin.terms.seats);
}

const Receipt& record_in(const Pin& pin) {
  return pin.signed_terms.operator_signature.empty() ? pin.terms : pin.signed_terms;
}

}  // namespace fairdice
