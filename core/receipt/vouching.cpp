#include "vouching.hpp"

#include <algorithm>
#include <utility>

#include "../report/codes.hpp"
#include "../text/unicode.hpp"

namespace fairdice {
namespace {

bool is_client_seed(std::string Receipt::* field) {
  return field == &Receipt::client_seed || field == &Receipt::client_seed2;
}

// An honest backgammon server may start just after the opening ties. In another game, that drops doubles.
bool starts_after_ties(Derivation reading, const std::string& pinned_first) {
  const auto pinned = read_index(*reading.formula, pinned_first);
  if (!pinned || reading.shape != two_dice) return false;
  const Index used = std::exchange(reading.first, *pinned);
  return reading.includes_opening() && used == Index{pinned->number + Roller(reading).leading_ties(), pinned->opening};
}

}  // namespace

Expected<Receipt> pin_terms(const Receipt& receipt) {
  const auto settings = read_settings(receipt);
  if (!settings) return std::unexpected(settings.error());
  const auto commitment = read_commitment(receipt.commitment);
  if (!commitment) return std::unexpected(commitment.error());
  Receipt terms = spell_out(*settings);
  terms.commitment = *commitment;
  terms.client_seed = receipt.client_seed;
  terms.client_seed2 = receipt.client_seed2;
  return terms;
}

Vouched::Vouched(const std::optional<Pin>& pin, const Receipt& stated, const Receipt& read,
                 const std::optional<Derivation>& reading, Findings& findings) {
  if (!pin) return;
  const auto terms = pin_terms(pin->terms);
  if (!terms) {
    findings.add(terms.error());
    return;
  }
  if (terms->commitment != read.commitment) {
    findings.add(code::pin_for_other_game, {{"pinned", terms->commitment}});
    return;
  }
  for (const auto& [key, field] : receipt_fields) {
    if (field == &Receipt::server_seed || field == &Receipt::rolls) continue;
    const std::string& pinned = (*terms).*field;
    const bool unrecorded = field == &Receipt::client_seed2 ? pinned.empty() : !pin->has_client_seed;
    if (is_client_seed(field) && (unrecorded || (!reading && (stated.*field).empty()))) continue;
    if (pinned == read.*field) {
      fields_.push_back(field);
    } else if (field == &Receipt::first_index && reading && starts_after_ties(*reading, pinned)) {
      skips_doubles_ = true;
    } else if (pinned != stated.*field || is_client_seed(field)) {
      // A setting that is stated as pinned but read otherwise already has its own finding, with a fix.
      if (is_client_seed(field) && pinned == stated.*field && unwrap(without_hidden(pinned)) == read.*field) continue;
      findings.add(code::pin_differs,
                   {{"field", key}, {"pinned", escape_hidden(pinned)}, {"stated", escape_hidden(read.*field)}});
    }
  }
  findings.add(code::pinned, {{"clientSeed", static_cast<std::uint64_t>(covers(&Receipt::client_seed))}});
}

bool Vouched::covers(std::string Receipt::* field) const { return std::ranges::find(fields_, field) != fields_.end(); }

void report_choices(const Receipt& read, const Settings& settings, bool rolls_fit, const Vouched& vouched,
                    bool confirmed, Findings& findings) {
  const Formula& formula = *settings.formula;
  Receipt defaults = spell_out(default_settings(formula));
  defaults.scheme = default_formula().name;
  const auto needs_confirming = [&](const Code& code, const char* key, std::string_view value) {
    findings.add(confirmed ? code::confirmed : code, {{"field", key}, {"value", escape_hidden(value)}});
  };

  for (const auto& [key, field] : receipt_fields) {
    const std::string& value = read.*field;
    if (vouched.covers(field)) continue;
    if (!(defaults.*field).empty() && value != defaults.*field)
      findings.add(code::setting, {{"field", key}, {"value", value}});
    if (!is_client_seed(field)) continue;
    if (!formula.uses(field == &Receipt::client_seed ? "{C}" : "{D}")) {
      if (!value.empty()) needs_confirming(code::unused_client_seed, key, value);
    } else if (rolls_fit && value.empty()) {
      needs_confirming(code::empty_client_seed, key, value);
    } else if (rolls_fit && has_hidden(value)) {
      needs_confirming(code::hidden_characters, key, value);
    }
  }
  if (vouched.skips_doubles()) {
    needs_confirming(code::doubles_left_out, "firstIndex", read.first_index);
  } else if (&formula == &default_formula() && settings.first.number > 1 && !vouched.covers(&Receipt::first_index)) {
    needs_confirming(code::late_start, "firstIndex", read.first_index);
  }
  if (!formula.uses("{C}")) findings.add(code::operator_only, {{"scheme", formula.name}});
}

}  // namespace fairdice
