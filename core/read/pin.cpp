#include "pin.hpp"

#include "../text/unicode.hpp"
#include "statement.hpp"

namespace fairdice {
namespace {

double earlier(double one, double other) { return one == 0 || other == 0 ? one + other : std::min(one, other); }

}  // namespace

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
    return terms;
  });
}

bool is_void(const Pin& pin) {
  const auto settings = read_settings(pin.terms);
  const bool takes_seed = settings && settings->formula->uses(Field::client_seed);
  const bool too_late = pin.revealed_at > 0 && pin.revealed_at <= std::max(pin.pinned_at, pin.accepted_at);
  return too_late || (takes_seed && pin.has_client_seed && trim(pin.terms.client_seed).empty());
}

const std::string& seed_of(const Pin& pin) { return pin.has_client_seed ? pin.terms.client_seed : pin.offered_seed; }

bool has_seed_of(const Pin& pin, std::string_view client_seed, std::string_view client_seed2) {
  const std::string seed = cleaned(seed_of(pin));
  return !seed.empty() && (seed == cleaned(client_seed) || seed == cleaned(client_seed2));
}

Expected<std::vector<Seat>> seats_in(const Pin& pin) {
  auto seats = pin.terms.seats.empty() ? std::vector<Seat>{} : read_seats(pin.terms.seats);
  if (seats && pin.seat > 0 && pin.seat <= seats->size()) (*seats)[pin.seat - 1].seed = pin.offered_seed;
  return seats;
}

const Receipt& record_in(const Pin& pin) {
  return pin.signed_terms.operator_signature.empty() ? pin.terms : pin.signed_terms;
}

std::optional<Pin> merge_pins(const Pin& one, const Pin& other) {
  Pin merged = one.has_client_seed ? one : other;
  for (const auto& [key, field] : receipt_fields) {
    const bool is_seed = field == &Receipt::client_seed || field == &Receipt::client_seed2;
    if ((!is_seed || (one.has_client_seed && other.has_client_seed)) && one.terms.*field != other.terms.*field)
      return std::nullopt;
  }
  if (!merged.has_client_seed && !one.offered_seed.empty()) {
    if (!other.offered_seed.empty() && other.offered_seed != one.offered_seed) return std::nullopt;
    merged.offered_seed = one.offered_seed;
  }
  if (one.seat != 0 && other.seat != 0 && one.seat != other.seat) return std::nullopt;
  if (!one.terms.seats.empty() && !other.terms.seats.empty() && one.terms.seats != other.terms.seats)
    return std::nullopt;
  merged.seat = std::max(one.seat, other.seat);
  merged.terms.seats = std::max(one.terms.seats, other.terms.seats);
  merged.pinned_at = earlier(one.pinned_at, other.pinned_at);
  merged.accepted_at = earlier(one.accepted_at, other.accepted_at);
  merged.revealed_at = earlier(one.revealed_at, other.revealed_at);
  return merged;
}

std::optional<Pin> merge_records(const Pin& one, const Pin& other) {
  auto merged = merge_pins(one, other);
  if (!merged) return merged;
  const auto ours = Statement::read(one.signed_terms);
  const auto theirs = Statement::read(other.signed_terms);
  if (ours && theirs && (!ours->is_of_same_game(*theirs) || ours->contradiction(*theirs))) return std::nullopt;
  const bool says_more = theirs && (!ours || theirs->text().size() > ours->text().size());
  merged->signed_terms = says_more ? other.signed_terms : one.signed_terms;
  return merged;
}

}  // namespace fairdice

