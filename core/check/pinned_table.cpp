#include "pinned_table.hpp"

#include "../report/codes.hpp"
#include "../text/unicode.hpp"

namespace fairdice {
namespace {

// The pin's seats, with the player's own seed in its place where the pin knows both.
Expected<std::vector<Seat>> seats_in(const Pin& pin) {
  if (pin.terms.seats.empty()) return {};
  auto seats = read_seats(pin.terms.seats);
  if (!seats) return std::unexpected(seats.error().with({{"inPin", 1}}));
  if (pin.seat > 0 && pin.seat <= seats->size()) (*seats)[pin.seat - 1].seed = pin.offered_seed;
  return seats;
}

// Seeds are drawn afresh for each table, so the pinned ones under another commitment mark the same game.
std::optional<Finding> swapped_commitment(const Pin& pin, std::span<const Seat> seats) {
  const std::string commitment = read_commitment(pin.terms.commitment).value_or("");
  const std::vector<Seat> pinned = seats_in(pin).value_or(std::vector<Seat>{});
  std::size_t same = 0;
  bool has_own = false;
  for (std::size_t at = 0; at < seats.size(); ++at) {
    const Seat& seat = seats[at];
    const auto is_own = [&seat](const Seat& other) { return !other.seed.empty() && other.seed == seat.seed; };
    has_own |= has_seed_of(pin, seat.seed, "") || std::ranges::any_of(pinned, is_own);
    if (at >= pinned.size() || pinned[at].seal.empty()) continue;
    same += pinned[at].seal == seat.seal || pinned[at].seal == seal_of(commitment, at + 1, seat.seed) ? 1 : 0;
  }
  if (same > 0 && same == pinned.size()) return Finding{code::commitment_swapped, {{"pinned", commitment}}};
  const bool knows_own = !pin.offered_seed.empty() || !std::ranges::all_of(pinned, &std::string::empty, &Seat::seed);
  if (!has_own && (knows_own || same == 0)) return std::nullopt;
  Finding finding{code::seed_pinned_elsewhere, {{"pinned", commitment}}};
  finding.fix = {{"commitment", commitment}};
  return finding;
}

class PinComparer {
 public:
  PinComparer(const Pin& pin, const Reading& reading, std::span<const Seat> seats, const VerifyOptions& options,
              Findings& findings)
      : pin_(pin),
        reading_(reading),
        seats_(seats),
        confirmed_(options.confirmed),
        has_match_(options.match.has_value()),
        findings_(findings) {}

  Expected<void> run(PinnedTable& table) {
    const auto pinned = seats_in(pin_);
    if (!pinned) return std::unexpected(pinned.error());
    compare_settings();
    // An invitation lists only those who had sat down by then.
    const bool is_seating = !is_revealed() && std::ranges::all_of(seats_, &std::string::empty, &Seat::seal);
    if (!pinned->empty() && pinned->size() != seats_.size() && !is_seating)
      findings_.add(code::pinned_seats_differ, {{"pinned", pinned->size()}, {"stated", seats_.size()}});
    for (std::size_t at = 0; at < std::min(pinned->size(), seats_.size()); ++at) compare_seat(at, (*pinned)[at]);

    const bool has_seals = !pinned->empty() && std::ranges::none_of(*pinned, &std::string::empty, &Seat::seal);
    if (!has_seals) needs_word({code::seals_unpinned});
    table.own_seat = own_seat(*pinned);
    table.vouched.pinned.commitment = pin_.terms.commitment;
    table.vouched.pinned.commit_over = pin_.terms.commit_over;
    if (has_seals) table.vouched.pinned.seats = seals_of(sealed_seeds(*pinned));
    findings_.add(code::pinned, {{"seals", static_cast<std::uint64_t>(has_seals)}});
    return {};
  }

 private:
  [[nodiscard]] const std::string& commitment() const { return pin_.terms.commitment; }
  // Until the reveal, no signature covers the seeds, and nothing rests on them.
  [[nodiscard]] bool is_revealed() const { return !reading_.reveal.seed.empty(); }

  void needs_word(const Finding& finding) {
    findings_.add(confirmed_ ? Finding{code::confirmed, {{"of", finding.code.name}}} : finding);
  }

  void compare_settings() {
    const Receipt stated = spell_out(reading_.claim.derivation);
    for (const auto field : {&Receipt::scheme, &Receipt::first_index, &Receipt::commit_over}) {
      if (pin_.terms.*field == stated.*field) continue;
      findings_.add(code::pin_differs,
                    {{"field", key_of(field)}, {"pinned", pin_.terms.*field}, {"stated", stated.*field}});
    }
  }

  void compare_seat(std::size_t at, const Seat& pinned) {
    const Seat& seat = seats_[at];
    const auto add = [&](const Finding& finding) { findings_.add(at_seat(finding, at + 1, seat.name)); };
    const bool has_seed = is_revealed() && !seat.seed.empty();
    const std::string seal = seat.seal.empty() && has_seed ? seal_of(commitment(), at + 1, seat.seed) : seat.seal;
    if (!pinned.seal.empty() && !seal.empty() && pinned.seal != seal) {
      add({code::pinned_seal_differs});
    } else if (has_seed && !pinned.seed.empty() && pinned.seed != seat.seed) {
      add({code::pin_differs, {{"field", "seed"}, {"pinned", pinned.seed}, {"stated", seat.seed}}});
    }
    // Names say whose rolls are whose.
    const auto named = std::ranges::find_if(seats_, [&](const Seat& s) { return same_name(pinned.name, s.name); });
    if (named != seats_.end() && &*named != &seat)
      add({code::seat_moved,
           {{"text", excerpt(pinned.name)}, {"otherSeat", static_cast<std::size_t>(named - seats_.begin()) + 1}}});
    // A match file's rolls go to seats by name alone.
    if (has_match_ && named == seats_.end() && !pinned.name.empty())
      needs_word(at_seat({code::seat_renamed, {{"text", excerpt(pinned.name)}}}, at + 1, seat.name));
  }

  std::size_t own_seat(std::span<const Seat> pinned) {
    if (pin_.seat > 0) {
      const std::string seal = seal_of(commitment(), pin_.seat, pin_.offered_seed);
      const std::string shown = pin_.seat <= seats_.size() ? seats_[pin_.seat - 1].seal : "none";
      if (!shown.empty() && shown != seal) needs_word({code::own_seal_missing, {{"number", pin_.seat}}});
      return pin_.seat <= seats_.size() ? pin_.seat : 0;
    }
    for (std::size_t at = 0; at < seats_.size(); ++at) {
      if (has_seed_of(pin_, seats_[at].seed, "")) return at + 1;
    }
    if (pin_.has_client_seed && is_revealed()) findings_.add(code::pinned_seed_unused);
    const auto has_seed = [](const Seat& seat) { return !seat.seed.empty(); };
    const auto own = static_cast<std::size_t>(std::ranges::find_if(pinned, has_seed) - pinned.begin());
    return std::ranges::count_if(pinned, has_seed) == 1 && own < seats_.size() ? own + 1 : 0;
  }

  const Pin& pin_;
  const Reading& reading_;
  std::span<const Seat> seats_;
  bool confirmed_;
  bool has_match_;
  Findings& findings_;
};

}  // namespace

Expected<PinnedTable> hold_to_pins(const Reading& reading, std::span<const Seat> seats, const VerifyOptions& options,
                                   Findings& findings) {
  PinnedTable table{{{}, options.confirmed}, 0, reading.pin_number};
  const std::string& commitment = reading.reveal.commitment;
  const bool has_pin = reading.pin && !is_void(*reading.pin);
  const bool is_own = has_pin && reading.pin->terms.commitment == commitment;
  if (is_own) {
    const auto compared = PinComparer(*reading.pin, reading, seats, options, findings).run(table);
    if (!compared) return std::unexpected(compared.error());
  }
  const auto pins = options.pin ? std::span(&*options.pin, 1) : std::span(options.pins);
  for (std::size_t i = 0; i < pins.size() && !commitment.empty(); ++i) {
    if (is_void(pins[i]) || read_commitment(pins[i].terms.commitment).value_or(commitment) == commitment) continue;
    // A table that was pinned before the seed was first given cannot have been made to suit it.
    if (is_own && reading.pin->pinned_at <= pins[i].pinned_at) continue;
    const auto swap = swapped_commitment(pins[i], seats);
    if (!swap) continue;
    findings.add(*swap);
    if (!options.pin) table.pin_number = i;
    return table;
  }
  if (has_pin && !is_own) findings.add(code::pin_for_other_game, {{"pinned", reading.pin->terms.commitment}});
  return table;
}

}  // namespace fairdice
