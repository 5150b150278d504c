// What a report says that is no fault: the settings, and what was forgiven or pinned.

#include "../kernel/writer.hpp"
#include "report.hpp"

namespace fairdice {
namespace {

void note_lists(const Inquiry& inquiry, const Judgement& judgement, Findings& findings) {
  bool has_totals = false;
  bool is_unordered = false;
  std::size_t ties = 0;
  for (std::size_t at = 0; at < inquiry.accounts.size(); ++at) {
    const auto& [game, source, origin, vouches] = inquiry.accounts[at];
    for (std::size_t list = 0; list < game.lists.size() && (at == 0 || source == Source::match); ++list) {
      has_totals |= game.lists[list].rolls.shape.summed;
      if (at >= judgement.lists.size()) continue;
      const Followed& followed = judgement.lists[at][list];
      is_unordered |= followed.reordered || game.lists[list].unordered;
      if (source == Source::match) ties += followed.ties.size();
    }
  }
  if (has_totals) findings.add(code::totals_only);
  if (ties > 0) findings.add(code::ties_skipped, {{"count", ties}});
  if (is_unordered) findings.add(code::order_unchecked);
}

// What may lie behind a seed that does not fit its commitment.
void note_unfit_seed(const Terms& terms, Findings& findings) {
  const std::string seed = terms.server_seed.value_or("");
  if (seed.size() < 64 && seed.size() != 32 && std::ranges::all_of(bytes_of(seed), is_hex_digit))
    findings.add(code::seed_cut_short, {{"length", seed.size()}});
  if (!terms.scheme->has_known_commitment)
    findings.add(code::commitment_rule_unconfirmed, {{"scheme", terms.scheme->name}});
}

void note_pin(const Inquiry& inquiry, Findings& findings) {
  const Game& game = inquiry.game();
  const auto pinned = [&inquiry](const auto& holds) {
    const auto is_such = [&holds](const Account& a) {
      return a.vouches && (a.source == Source::pin || a.source == Source::offer) && holds(a.game);
    };
    return std::ranges::any_of(inquiry.accounts, is_such) ? 1U : 0U;
  };
  const auto has_own_seed = [&game](const Game& pin) {
    const auto& seed = pin.terms.client_seed;
    return seed && (seed == game.terms.client_seed || seed == game.terms.client_seed2);
  };
  if (pinned([](const Game&) { return true; }) == 0) return;
  findings.add(code::pinned, {{"clientSeed", pinned(has_own_seed)},
                              {"seals", pinned([](const Game& pin) { return pin.is_table() && pin.is_sealed(); })},
                              {"roots", pinned([](const Game& pin) { return pin.has_begun(); })}});
}

}  // namespace

std::vector<Finding> settings_to_name(const Terms& terms, const Terms& pinned) {
  std::vector<Finding> settings;
  const Terms unusual = terms.without_defaults();
  const Receipt written = write_terms(unusual);
  if (!written.formula.empty())
    settings.push_back({code::setting, {{"field", "formula"}, {"value", escape_hidden(terms.scheme->name)}}});
  each_setting([&](const char* key, auto setting) {
    const std::string& value = written.*field_with_key(key);
    if (!value.empty() && unusual.*setting != pinned.*setting && !terms.is_live())
      settings.push_back({code::setting, {{"field", key}, {"value", value}}});
  });
  return settings;
}

void add_notes(const Inquiry& inquiry, const Judgement& judgement, Findings& findings) {
  const Game& game = inquiry.game();
  const auto pin =
      std::ranges::find_if(inquiry.accounts, [](const Account& a) { return a.source == Source::pin && a.vouches; });
  for (const Finding& setting : settings_to_name(game.terms, pin == inquiry.accounts.end() ? Terms{} : pin->game.terms))
    findings.add(setting);
  note_pin(inquiry, findings);
  note_lists(inquiry, judgement, findings);
  if (findings.has(code::commitment_differs)) note_unfit_seed(game.terms, findings);
  if (!game.terms.scheme->takes_client_seed) findings.add(code::operator_only, {{"scheme", game.terms.scheme->name}});
  if (game.is_live() && !game.has_ended)
    findings.add(code::game_so_far, {{"asked", game.ask ? game.last_turn() + 1 : 0}});
}

}  // namespace fairdice
