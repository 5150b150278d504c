#include "choices.hpp"

#include "../report/codes.hpp"
#include "../text/unicode.hpp"

namespace fairdice {
namespace {

bool is_client_seed(Term term) { return term == &Receipt::client_seed || term == &Receipt::client_seed2; }

// Why a term could have been one of many.
const Code& doubt_about(Term term, const std::string& value, const Formula& formula) {
  if (term == &Receipt::formula) return code::operators_formula;
  if (term == &Receipt::salt || term == &Receipt::server_seed) return code::loose_commitment;
  if (!is_client_seed(term)) return code::late_start;
  if (!formula.uses(term == &Receipt::client_seed ? Field::client_seed : Field::client_seed2))
    return code::unused_client_seed;
  if (value.empty()) return code::empty_client_seed;
  if (has_hidden(value)) return code::hidden_characters;
  return has_look_alikes(value) ? code::look_alike_letters : code::other_players_seed;
}

// A whole description is too long for a sentence.
Finding about(const Code& code, Term term, const Receipt& terms, const Formula& formula) {
  return {code,
          {{"field", key_of(term)}, {"value", escape_hidden(term == &Receipt::formula ? formula.name : terms.*term)}}};
}

void report_open_terms(const Accounts& accounts, const Derivation& derivation, bool rolls_fit, bool confirmed,
                       Findings& findings) {
  const Receipt terms = spell_out(derivation);
  for (const Term term : open_terms(terms, dice_of(derivation))) {
    const Code& doubt = doubt_about(term, terms.*term, *derivation.formula);
    // Of two seeds that nothing is pinned about, either may be the other player's. One question covers both.
    const bool asked_later = doubt == code::other_players_seed && term == &Receipt::client_seed &&
                             !is_vouched(accounts, &Receipt::client_seed2);
    const bool matters = rolls_fit || !is_client_seed(term) || doubt == code::unused_client_seed;
    if (matters && !asked_later && !is_vouched(accounts, term))
      findings.add(unless_confirmed(about(doubt, term, terms, *derivation.formula), confirmed));
  }
}

}  // namespace

void report_choices(const Reading& reading, const Claim& claim, std::span<const std::size_t> ties, bool rolls_fit,
                    bool confirmed, Findings& findings) {
  const Derivation& d = claim.derivation;
  const Accounts accounts = accounts_of(reading, d, confirmed);
  report_conflicts(reading, accounts, d, rolls_fit, findings);
  const Receipt terms = spell_out(d);
  Receipt usual = default_terms(*d.formula);
  if (findings.has(code::opening_dice)) usual.first_index = spell_out(reading.claim.derivation).first_index;
  for (const Term term : setting_terms) {
    const std::string& value = terms.*term;
    if (!value.empty() && value != usual.*term && value != accounts.of(Source::pin).terms.*term)
      findings.add(about(code::setting, term, terms, *d.formula));
  }
  report_open_terms(accounts, d, rolls_fit, confirmed, findings);
  if (!d.formula->built_in()) {
    findings.add(about(code::setting, &Receipt::formula, terms, *d.formula));
    report_bias(d, findings);
  }

  const auto unsure = std::ranges::find_first_of(ties, claim.shown.unsure_starts);
  if (unsure != ties.end()) {
    const Code& doubt = *unsure == 0 ? code::doubles_left_out : code::game_unfinished;
    findings.add(unless_confirmed({doubt, {{"roll", *unsure + 1}}}, confirmed));
  }
  if (reading.pin && reading.pinned.vouches) {
    const bool has_seed = has_seed_of(*reading.pin, d.client_seed, d.client_seed2);
    findings.add(code::pinned, {{"clientSeed", static_cast<std::uint64_t>(has_seed)}});
  }
  if (!d.formula->uses(Field::client_seed)) findings.add(code::operator_only, {{"scheme", d.formula->name}});
}

std::vector<Finding> settings_to_name(const Derivation& derivation) {
  const Receipt terms = spell_out(derivation);
  const Receipt usual = default_terms(*derivation.formula);
  std::vector<Finding> settings;
  if (!terms.formula.empty()) settings.push_back(about(code::setting, &Receipt::formula, terms, *derivation.formula));
  for (const Term term : setting_terms) {
    if (!(terms.*term).empty() && terms.*term != usual.*term)
      settings.push_back(about(code::setting, term, terms, *derivation.formula));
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
