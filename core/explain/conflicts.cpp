#include "choices.hpp"

#include "../kernel/pool.hpp"
#include "../report/codes.hpp"
#include "../text/unicode.hpp"
#include "field_slips.hpp"

namespace fairdice {
namespace {

Finding differs(const Conflict& conflict, const Code& code = code::pin_differs) {
  return {code,
          {{"field", conflict.key},
           {"pinned", escape_hidden(conflict.other_said)},
           {"stated", escape_hidden(conflict.said)},
           {"assumed", static_cast<std::uint64_t>(static_cast<Source>(conflict.other) == Source::assumed)}}};
}

Finding over_seat(const Conflict& conflict, std::span<const Seat> seats) {
  if (conflict.key != "name") return conflict.key == "seal" ? Finding{code::pinned_seal_differs} : differs(conflict);
  const auto named = std::ranges::find_if(seats, [&](const Seat& s) { return same_name(conflict.other_said, s.name); });
  Finding finding{named == seats.end() ? code::seat_renamed : code::seat_moved,
                  {{"text", excerpt(conflict.other_said)}}};
  return finding.with({{"otherSeat", static_cast<std::size_t>(named - seats.begin()) + 1}});
}

// One seat's own client seed is a hash, its number and a shape.
Finding over_table(const Conflict& conflict, std::string_view seed) {
  if (!conflict.said.empty())
    return {code::pinned_seats_differ, {{"pinned", conflict.other_said}, {"stated", conflict.said}}};
  return seed.size() > 65 && seed[64] == ':' && is_hex(seed.substr(0, 64)) ? code::one_seat_only : code::pinned_table;
}

std::optional<Finding> over_term(const Conflict& conflict, const Reading& reading, const Derivation& derivation,
                                 bool rolls_fit) {
  const std::string_view key = conflict.key;
  if (key == "clientSeed" && !reading.seats.empty()) return code::pinned_seed_unused;
  // Seeds that are only missing contradict nothing.
  if (key == "seats" && (rolls_fit || !derivation.client_seed.empty() || !reading.seats.empty()))
    return over_table(conflict, derivation.client_seed);
  if (key == "seats" || (key.starts_with("clientSeed") && conflict.said.empty() && !rolls_fit)) return std::nullopt;
  if (key == "clientSeed" && static_cast<Source>(conflict.other) == Source::pin && reading.pin &&
      !reading.pin->has_client_seed) {
    Finding finding = differs(conflict, code::seed_not_offered);
    finding.fix = {{"clientSeed", conflict.other_said}};
    return finding;
  }
  // A setting that is stated as pinned but fits otherwise has its own finding, with a fix.
  const Term term = std::ranges::find(all_fields, key, &ReceiptField::key)->text;
  if (!key.starts_with("clientSeed") && conflict.other_said == spell_out(reading.claim.derivation).*term)
    return std::nullopt;
  // A phone's keyboard, or a finger, does that much to a seed that is typed into a pin.
  const std::string said = lower_case(squeeze(conflict.said));
  const std::string pinned = lower_case(squeeze(conflict.other_said));
  if (static_cast<Source>(conflict.other) == Source::pin &&
      (said == pinned || (key.starts_with("clientSeed") && is_mistyped(pinned, said))))
    return differs(conflict).resting_on(Source::added);
  if (key == "firstIndex" && derivation.counts_bets())
    return Finding{code::late_start, {{"field", key}, {"value", conflict.said}, {"pinned", conflict.other_said}}};
  const bool of_description = key == "formula" || (key == "scheme" && conflict.said.empty());
  return differs(conflict, of_description ? code::pinned_formula_differs : code::pin_differs);
}

}  // namespace

void report_conflicts(const Reading& reading, const Accounts& accounts, const Derivation& derivation, bool rolls_fit,
                      Findings& findings) {
  std::vector<std::pair<std::string_view, std::size_t>> told;
  for (const Conflict& conflict : pool(accounts)) {
    // Rolls are held to the seeds, and a rival has been named already.
    const auto source = static_cast<Source>(conflict.other);
    if (static_cast<Source>(conflict.one) != Source::receipt || conflict.key == "rolls" || source == Source::rival)
      continue;
    // Each place is told once, by the source that weighs most. A seal and its seed are one place.
    const std::pair place{conflict.key == "seed" ? "seal" : conflict.key, conflict.seat};
    if (std::ranges::find(told, place) != told.end()) continue;
    told.push_back(place);
    auto finding = conflict.seat == 0 ? over_term(conflict, reading, derivation, rolls_fit)
                                      : at_seat(over_seat(conflict, reading.seats), conflict.seat,
                                                reading.seats[conflict.seat - 1].name);
    if (finding) findings.add(finding->resting_on(source));
  }
}

}  // namespace fairdice
