#include "comparison.hpp"

#include "../report/codes.hpp"

namespace fairdice {
namespace {

// Adopts a slip that fits everything, or one that explains more than the stated derivation does.
void try_slips(Comparison& comparison, Guesses& guesses) {
  auto fit = best_fit(comparison.shown, guesses.slips(comparison.shown.rolls.shape), comparison.fit.agreeing + 1);
  if (!fit) return;
  if (fit->whole() && !beyond_chance(*fit, comparison.shown)) {
    comparison.hint = fit->guess;
  } else if (fit->alignment.faults < comparison.fit.alignment.faults) {
    comparison.fit = std::move(*fit);
  }
}

// Dice noted in any order are a slip if every face is right. If a few faces are wrong too, those rolls alone are named,
// instead of half the list.
void try_any_order(Comparison& comparison, Guesses& guesses) {
  Shown& shown = comparison.shown;
  const Alignment& ordered = comparison.fit.alignment;
  const bool worth_trying = comparison.fit.agreeing == 0 || std::ranges::count(ordered.marks, Mark::reordered) > 0;
  const bool has_order = !shown.rolls.shape.decimal && !shown.rolls.shape.summed && shown.rolls.shape.dice > 1;
  if (shown.unordered || !has_order || !worth_trying) return;
  shown.unordered = true;
  auto fit = best_fit(shown, guesses.stated(), 1);
  if (!fit) fit = best_fit(shown, guesses.slips(shown.rolls.shape), 1);
  const std::size_t tried = fit && fit->guess.slips() == 0 ? guesses.stated().size() : most_guesses;
  const bool slip =
      fit && fit->whole() && shown.rolls.size() >= rolls_to_rule_out_chance(shown.rolls.shape, true, tried);
  shown.unordered = slip || (fit && !fit->whole() && ordered.faults >= 3 && 2 * fit->alignment.faults < ordered.faults);
  if (slip) comparison.slip = mixed_order(shown.rolls);
  if (fit && shown.unordered) comparison.fit = std::move(*fit);
}

Expected<Comparison> try_other_kind(std::string_view text, Expected<Comparison> comparison, Guesses& guesses) {
  std::vector<Shape> tried{guesses.stated().front().derivation.shape};
  if (tried.front().summed) return comparison;
  bool are_results = false;
  for (const Formula& formula : formulas()) {
    if (std::ranges::find(tried, formula.shape()) != tried.end()) continue;
    auto rolls = read_rolls(text, tried.emplace_back(formula.shape()));
    if (!rolls || rolls->size() == 0) continue;
    are_results |= rolls->shape.decimal && !tried.front().decimal && text.contains('.');
    Shown shown{*rolls, is_sorted(*rolls), {}, {}};
    auto fit = best_fit(shown, guesses.slips(rolls->shape), 1);
    if (!fit) continue;
    // Where the stated formula cannot even read the rolls, any formula that fits them is worth naming.
    if (!comparison || beyond_chance(*fit, shown)) return Comparison{std::move(shown), std::move(*fit)};
    comparison->hint = fit->guess;
  }
  if (!comparison && are_results) return refuse(code::needs_formula, {{"field", "scheme"}});
  return comparison;
}

}  // namespace

Guesses::Guesses(const Reading& reading, bool diagnose, Normalizer normalize)
    : reading_(&reading), diagnose_(diagnose), normalize_(normalize) {
  for (const Derivation& spelling : reading.spellings) stated_.push_back({spelling});
}

const std::vector<Guess>& Guesses::slips(Shape shape) {
  if (diagnose_ && guessed_for_ != shape) slips_ = guess_slips(*reading_, shape, normalize_);
  guessed_for_ = shape;
  return slips_;
}

Comparison compare(Shown shown, Guesses& guesses) {
  auto fit = best_fit(shown, guesses.stated(), 0);
  const Guess& likeliest = guesses.stated().front();
  if (!fit) fit = Fit{likeliest, align(shown, likeliest.derivation)};
  Comparison comparison{std::move(shown), std::move(*fit)};
  if (!comparison.fit.whole()) try_slips(comparison, guesses);
  if (!comparison.fit.whole()) try_any_order(comparison, guesses);
  return comparison;
}

Expected<Comparison> compare_list(const Receipt& receipt, const Reading& reading, Guesses& guesses) {
  if (reading.list_error) return try_other_kind(receipt.rolls, std::unexpected(*reading.list_error), guesses);
  Shown shown = reading.claim.shown;
  shown.unordered = is_sorted(shown.rolls);
  if (auto excerpt = as_numbered(shown, reading)) return std::move(*excerpt);
  Expected<Comparison> comparison = compare(std::move(shown), guesses);
  if (!comparison->fit.whole() && comparison->fit.agreeing == 0)
    comparison = try_other_kind(receipt.rolls, std::move(comparison), guesses);
  if (comparison && !comparison->fit.whole()) find_list_slip(*comparison, receipt, reading, guesses.diagnoses());
  return comparison;
}

}  // namespace fairdice
