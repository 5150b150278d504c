#include "comparison.hpp"

#include "../report/codes.hpp"
#include "roll_list.hpp"

namespace fairdice {
namespace {

// Adopts a slip that fits everything, or one that explains more than the stated reading does.
void try_slips(Comparison& comparison, Readings& readings) {
  auto fit = best_fit(comparison.shown, readings.slips(), comparison.fit.agreeing + 1);
  if (!fit) return;
  if (fit->whole() && !beyond_chance(*fit, comparison.shown)) {
    comparison.hint = fit->reading;
  } else if (fit->alignment.faults < comparison.fit.alignment.faults) {
    comparison.fit = std::move(*fit);
  }
}

// A die changed in a sorted list may unsort its roll. The verdict stays; the one roll is named instead of half the
// list.
void try_unordered(Comparison& comparison, Readings& readings) {
  Shown& shown = comparison.shown;
  if (shown.unordered || shown.rolls.shape.decimal || comparison.fit.alignment.faults < 3) return;
  if (8 * count_unsorted(shown.rolls) > shown.rolls.size()) return;
  shown.unordered = true;
  auto fit = best_fit(shown, readings.stated(), 1);
  if (!fit) fit = best_fit(shown, readings.slips(), 1);
  shown.unordered = fit && !fit->whole() && 2 * fit->alignment.faults < comparison.fit.alignment.faults;
  if (fit && shown.unordered) comparison.fit = std::move(*fit);
}

}  // namespace

const std::vector<Reading>& Readings::slips() {
  if (!slips_) slips_ = diagnose_ ? slip_readings(stated_, normalize_) : std::vector<Reading>{};
  return *slips_;
}

Comparison compare(Shown shown, Readings& readings) {
  auto fit = best_fit(shown, readings.stated(), 0);
  const Reading& likeliest = readings.stated().front();
  if (!fit) fit = Fit{likeliest, align(shown, Roller(likeliest.derivation))};
  Comparison comparison{std::move(shown), std::move(*fit), {}};
  if (!comparison.fit.whole()) try_slips(comparison, readings);
  if (!comparison.fit.whole()) try_unordered(comparison, readings);
  return comparison;
}

Expected<Comparison> compare_list(std::string_view text, Readings& readings) {
  const Derivation& stated = readings.stated().front().derivation;
  Expected<Comparison> comparison = read_rolls(text, stated.shape).and_then([&](Rolls rolls) {
    return check_extent(stated.first, rolls.size(), rolls.shape).transform([&] {
      return compare(shown_list(std::move(rolls)), readings);
    });
  });
  if (comparison && (comparison->fit.whole() || comparison->fit.agreeing > 0)) return comparison;

  auto other_kind = read_rolls(text, stated.shape.decimal ? two_dice : decimal_result);
  if (!other_kind || other_kind->size() == 0) return comparison;
  Shown shown = shown_list(std::move(*other_kind));
  auto fit = best_fit(shown, readings.slips(), 1);
  if (!fit && !comparison && shown.rolls.shape.decimal && text.contains('.'))
    return refuse(code::needs_formula, {{"field", "scheme"}});
  if (!fit) return comparison;
  // Where the stated formula cannot even read the rolls, any formula that fits them is worth naming.
  if (!comparison || beyond_chance(*fit, shown)) return Comparison{std::move(shown), std::move(*fit), {}};
  comparison->hint = fit->reading;
  return comparison;
}

}  // namespace fairdice
