#include "choices.hpp"

#include "../report/codes.hpp"
#include "../text/unicode.hpp"

namespace fairdice {
namespace {

bool is_client_seed(const Input& input) {
  return input.field == &Receipt::client_seed || input.field == &Receipt::client_seed2;
}

// Why an input could have been one of many.
const Code& doubt_about(const Input& input, const Formula& formula) {
  if (input.field == &Receipt::formula) return code::operators_formula;
  if (input.field == &Receipt::salt || input.field == &Receipt::server_seed) return code::loose_commitment;
  if (!is_client_seed(input)) return code::late_start;
  if (!formula.uses(input.field == &Receipt::client_seed ? Field::client_seed : Field::client_seed2))
    return code::unused_client_seed;
  if (input.value.empty()) return code::empty_client_seed;
  if (has_hidden(input.value)) return code::hidden_characters;
  return has_look_alikes(input.value) ? code::look_alike_letters : code::other_players_seed;
}

// The pin, if it is this game's and counts.
std::optional<Pin> own_pin(const Reading& reading, const Claim& claim, Findings& findings) {
  if (!reading.pin || is_void(*reading.pin)) return std::nullopt;
  const std::string& pinned = reading.pin->terms.commitment;
  if (pinned == claim.commitment) return reading.pin;
  if (has_seed_of(*reading.pin, claim.derivation.client_seed, claim.derivation.client_seed2)) {
    Finding finding{code::seed_pinned_elsewhere, {{"pinned", pinned}}};
    finding.fix = {{"commitment", pinned}};
    findings.add(finding);
  } else {
    findings.add(code::pin_for_other_game, {{"pinned", pinned}});
  }
  return std::nullopt;
}

// A commitment alone contradicts no pinned table. One seat's own client seed is a hash, its number and a shape.
void report_missing_table(std::string_view seed, bool rolls_fit, Findings& findings) {
  const bool is_of_one_seat = seed.size() > 65 && seed[64] == ':' && is_hex(seed.substr(0, 64));
  if (rolls_fit || !seed.empty()) findings.add(is_of_one_seat ? code::one_seat_only : code::pinned_table);
}

void report_contradiction(const Input& input, const std::string& pinned, const Pin& pin, Findings& findings) {
  const bool of_description =
      input.field == &Receipt::formula || (input.field == &Receipt::scheme && input.value.empty());
  Finding finding{
      of_description ? code::pinned_formula_differs : code::pin_differs,
      {{"field", key_of(input.field)}, {"pinned", escape_hidden(pinned)}, {"stated", escape_hidden(input.value)}}};
  if (input.field == &Receipt::client_seed && !pin.has_client_seed) {
    finding.code = code::seed_not_offered;
    finding.fix = {{"clientSeed", pinned}};
  }
  findings.add(finding);
}

Receipt default_terms(const Formula& formula) {
  Receipt defaults = spell_out(default_settings(formula));
  defaults.scheme = default_formula().name;
  return defaults;
}

bool departs_from(const Receipt& defaults, const Input& input) {
  return !(defaults.*input.field).empty() && !input.value.empty() && input.value != defaults.*input.field;
}

// A whole description is too long for a sentence.
std::string shown_value(const Input& input, const Formula& formula) {
  return escape_hidden(input.field == &Receipt::formula ? formula.name : input.value);
}

Finding setting_of(const Input& input, const Formula& formula) {
  return {code::setting, {{"field", key_of(input.field)}, {"value", shown_value(input, formula)}}};
}

void report_footing(const std::optional<Pin>& pin, const Derivation& d, Findings& findings) {
  if (pin)
    findings.add(code::pinned,
                 {{"clientSeed", static_cast<std::uint64_t>(has_seed_of(*pin, d.client_seed, d.client_seed2))}});
  if (!d.formula->uses(Field::client_seed)) findings.add(code::operator_only, {{"scheme", d.formula->name}});
}

void report_described(const Derivation& derivation, Findings& findings) {
  findings.add(code::setting, {{"field", "formula"}, {"value", escape_hidden(derivation.formula->name)}});
  report_bias(derivation, findings);
}

}  // namespace

void report_choices(const Reading& reading, const Claim& claim, std::span<const std::size_t> ties, bool rolls_fit,
                    bool confirmed, Findings& findings) {
  const Formula& formula = *claim.derivation.formula;
  const auto pin = own_pin(reading, claim, findings);
  const Receipt pinned = vouch(pin, reading.own_formula, claim.derivation, confirmed).pinned;
  const Receipt stated = spell_out(reading.claim.derivation);
  Receipt defaults = default_terms(formula);
  if (findings.has(code::opening_dice)) defaults.first_index = stated.first_index;
  const auto needs_word = [&](const Code& code, std::initializer_list<Detail> details) {
    findings.add(confirmed ? Finding{code::confirmed, details}.with({{"of", code.name}}) : Finding{code, details});
  };

  for (const Input& input : inputs_of(claim)) {
    const std::string& recorded = pinned.*input.field;
    const bool missing = is_client_seed(input) && input.value.empty() && !rolls_fit;
    if (missing || (!recorded.empty() && recorded == input.value) || input.field == &Receipt::seats) continue;
    // A setting that is stated as pinned but fits otherwise has its own finding, with a fix.
    if (!recorded.empty() && (is_client_seed(input) || recorded != stated.*input.field))
      report_contradiction(input, recorded, pin.value_or(Pin{}), findings);
    if (departs_from(defaults, input)) findings.add(setting_of(input, formula));
    if (input.choice != Choice::many || !recorded.empty()) continue;
    const Code& doubt = doubt_about(input, formula);
    // Of two seeds that nothing is pinned about, either may be the other player's. One question covers both.
    const bool asked_later =
        doubt == code::other_players_seed && input.field == &Receipt::client_seed && pinned.client_seed2.empty();
    if ((rolls_fit || !is_client_seed(input) || doubt == code::unused_client_seed) && !asked_later)
      needs_word(doubt, {{"field", key_of(input.field)}, {"value", shown_value(input, formula)}});
  }
  if (!pinned.seats.empty()) report_missing_table(claim.derivation.client_seed, rolls_fit, findings);
  if (!formula.built_in()) report_described(claim.derivation, findings);

  const auto unsure = std::ranges::find_first_of(ties, claim.shown.unsure_starts);
  if (unsure != ties.end())
    needs_word(*unsure == 0 ? code::doubles_left_out : code::game_unfinished, {{"roll", *unsure + 1}});
  report_footing(pin, claim.derivation, findings);
}

std::vector<Finding> settings_to_name(const Derivation& derivation) {
  const Receipt defaults = default_terms(*derivation.formula);
  std::vector<Finding> settings;
  for (const Input& input : inputs_of({"", derivation, {}})) {
    if (departs_from(defaults, input) || (input.field == &Receipt::formula && !input.value.empty()))
      settings.push_back(setting_of(input, *derivation.formula));
  }
  return settings;
}

void report_bias(const Derivation& derivation, Findings& findings) {
  const auto bias = bias_of(*derivation.formula, derivation.shape);
  if (!bias) findings.add(code::biased_formula);
  if (bias && *bias > bias_worth_saying) findings.add(code::biased_formula, {{"perBillion", *bias}});
}

void report_cleaning(const Receipt& receipt, const Derivation& derivation, Findings& findings) {
  const Receipt used = spell_out(derivation);
  for (const auto field : {&Receipt::server_seed, &Receipt::client_seed, &Receipt::client_seed2}) {
    if (receipt.*field == used.*field || (used.*field).empty()) continue;
    findings.add(
        code::seed_cleaned,
        {{"field", key_of(field)}, {"given", escape_hidden(receipt.*field)}, {"used", escape_hidden(used.*field)}});
  }
}

}  // namespace fairdice
