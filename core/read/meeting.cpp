#include "options.hpp"

#include "../report/codes.hpp"
#include "../text/unicode.hpp"

namespace fairdice {
namespace {

std::string commitment_in(const Pin& pin) { return read_commitment(pin.terms.commitment).value_or("?"); }

// Whether the two share a run of eight characters, or two thirds of them in place, counted from either end.
bool is_near(std::string_view one, std::string_view other) {
  std::string shorter = lower_case(cleaned(one));
  std::string longer = lower_case(cleaned(other));
  for (std::string* text : {&shorter, &longer})
    std::erase_if(*text, [](char c) { return static_cast<std::uint8_t>(c) < 0x80 && !is_alphanumeric(c); });
  if (shorter.size() > longer.size()) std::swap(shorter, longer);
  const std::size_t run = std::clamp<std::size_t>(shorter.size(), 4, 8);
  std::size_t alike = 0;
  for (std::size_t at = 0; at < shorter.size(); ++at) {
    if (at + run <= shorter.size() && longer.contains(std::string_view(shorter).substr(at, run))) return true;
    alike += shorter[at] == longer[at] || shorter[at] == longer[at + longer.size() - shorter.size()] ? 1 : 0;
  }
  return alike > 0 && 3 * alike >= 2 * longer.size();
}

Finding pinned_elsewhere(const Pin& pin) {
  Finding finding{code::seed_pinned_elsewhere, {{"pinned", commitment_in(pin)}}};
  finding.fix = {{"commitment", commitment_in(pin)}};
  return finding;
}

// Seeds are drawn afresh for each table, so the pinned ones under another commitment mark the same game.
std::optional<Finding> same_table(const Pin& pin, std::span<const Seat> seats, const std::string& commitment) {
  const std::vector<Seat> pinned = seats_in(pin).value_or(std::vector<Seat>{});
  std::size_t sealed_then = 0;
  std::size_t sealed_now = 0;
  std::size_t copied = 0;
  bool has_own = false;
  for (std::size_t at = 0; at < seats.size(); ++at) {
    const Seat& seat = seats[at];
    const auto is_own = [&seat](const Seat& other) { return !other.seed.empty() && other.seed == seat.seed; };
    has_own |= has_seed_of(pin, seat.seed, "") || std::ranges::any_of(pinned, is_own);
    if (at >= pinned.size() || pinned[at].seal.empty()) continue;
    sealed_now += pinned[at].seal == seal_of(commitment, at + 1, seat.seed) ? 1 : 0;
    sealed_then += pinned[at].seal == seal_of(commitment_in(pin), at + 1, seat.seed) ? 1 : 0;
    copied += pinned[at].seal == seat.seal ? 1 : 0;
  }
  const std::size_t same = std::max(sealed_then, copied);
  if (same > 0 && same == pinned.size()) {
    // A seal hashes its commitment, so seals that fit this one were made under it.
    if (sealed_now == same) return Finding{code::pin_for_other_game, {{"pinned", commitment_in(pin)}, {"typo", 1}}};
    return Finding{code::commitment_swapped, {{"pinned", commitment_in(pin)}}}.resting_on(Source::pin);
  }
  const bool knows_own = !pin.offered_seed.empty() || !std::ranges::all_of(pinned, &std::string::empty, &Seat::seed);
  return has_own || (same > 0 && (!knows_own || pin.revealed_at == 0)) ? std::optional(pinned_elsewhere(pin))
                                                                       : std::nullopt;
}

bool nearly_meets(const Pin& pin, const Receipt& receipt, std::span<const Seat> seats, const std::string& commitment) {
  const std::string& game_id = record_in(pin).game_id;
  const auto is_near_seed = [&pin](const std::string& seed) { return is_near(seed, seed_of(pin)); };
  return (!game_id.empty() && game_id == receipt.game_id) || is_near(commitment, commitment_in(pin)) ||
         is_near_seed(receipt.client_seed) || is_near_seed(receipt.client_seed2) ||
         std::ranges::any_of(seats, is_near_seed, &Seat::seed);
}

std::optional<Finding> same_seeds(const Pin& pin, const Pin* own, const Receipt& receipt, std::span<const Seat> seats,
                                  const std::string& commitment) {
  // A commitment that was pinned before the seed was first given cannot have been made to suit it.
  const double given_at = seats.empty() ? std::max(pin.pinned_at, pin.accepted_at) : pin.pinned_at;
  if (own != nullptr && own->pinned_at <= given_at) return std::nullopt;
  if (!seats.empty()) return same_table(pin, seats, commitment);
  return has_seed_of(pin, receipt.client_seed, receipt.client_seed2) ? std::optional(pinned_elsewhere(pin))
                                                                     : std::nullopt;
}

bool is_open(const Pin& pin) { return pin.revealed_at == 0; }

}  // namespace

Meeting meet_pins(const VerifyOptions& options, const Receipt& receipt, std::span<const Seat> seats,
                  const std::string& commitment, Findings& findings) {
  const std::span<const Pin> pins = options.all_pins();
  Meeting meeting;
  if (const auto own = std::ranges::find(pins, commitment, commitment_in); own != pins.end())
    meeting.own = own - pins.begin();
  const Pin* own = meeting.own && !is_void(pins[*meeting.own]) ? &pins[*meeting.own] : nullptr;
  if (own == nullptr && (meeting.own || (options.pin && is_void(*options.pin)))) findings.add(code::pin_void);

  const auto find_rival = [&](const auto& objection_to) {
    for (std::size_t i = 0; i < pins.size() && !meeting.rival && !commitment.empty(); ++i) {
      const auto objection =
          is_too_late(pins[i]) || commitment_in(pins[i]) == commitment ? std::nullopt : objection_to(pins[i]);
      if (!objection) continue;
      findings.add(*objection);
      meeting.rival = i;
    }
  };
  find_rival([&](const Pin& pin) { return same_seeds(pin, own, receipt, seats, commitment); });
  if (own != nullptr) return meeting;
  find_rival([&](const Pin& pin) -> std::optional<Finding> {
    if (options.pin) return Finding{code::pin_for_other_game, {{"pinned", commitment_in(pin)}}};
    if (!is_open(pin) || !nearly_meets(pin, receipt, seats, commitment)) return std::nullopt;
    return Finding{code::seed_pinned_elsewhere, {{"pinned", commitment_in(pin)}, {"nearly", 1}}};
  });
  if (!meeting.own && !meeting.rival && std::ranges::any_of(pins, is_open)) findings.add(code::pin_still_open);
  return meeting;
}

}  // namespace fairdice
