#include "settings_used.hpp"

#include "../explain/choices.hpp"
#include "../formulas/description.hpp"
#include "../read/settings.hpp"

namespace fairdice {

void SettingsUsed::add(const Derivation& used, bool of_bets) {
  const Formula& formula = *used.formula;
  const std::string identity = formula.built_in() ? formula.name : describe(formula);
  const Index first = of_bets ? default_settings(formula).first : used.first;
  if (!seen_.insert({identity, used.shape.dice, used.shape.sides, used.commit_over, first.number}).second) return;
  formulas_.insert(identity);
  Derivation settings = used;
  settings.first = first;
  for (Finding& setting : settings_to_name(settings)) {
    if (named_once_.insert(setting.detail("field")->text + "=" + setting.detail("value")->text).second)
      named_.push_back(std::move(setting));
  }
}

}  // namespace fairdice
