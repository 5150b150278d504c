#include "diagnosis.hpp"

#include <algorithm>

#include "../report/limits.hpp"
#include "../text/unicode.hpp"

namespace fairdice {
namespace {

constexpr std::size_t probe_length = 32;

void add_new(std::vector<std::string>& list, std::string_view text) {
  if (std::ranges::find(list, text) == list.end()) list.emplace_back(text);
}

std::string cleaned(std::string_view seed) { return std::string(unwrap(without_hidden(seed))); }

// Every space was a "+", or just one of the first few.
std::vector<std::string> with_plus_signs(const std::string& seed) {
  std::vector<std::string> seeds{seed, seed};
  std::ranges::replace(seeds.back(), ' ', '+');
  for (std::size_t at = 0; at < seed.size() && seeds.size() < 6; ++at) {
    if (seed[at] == ' ') seeds.emplace_back(seed)[at] = '+';
  }
  return seeds;
}

// What a chat app, a keyboard or a careless link writer does to a seed, undone.
std::vector<std::string> mended_client_seeds(const std::vector<std::string>& stated, Normalizer normalize) {
  std::vector<std::string> seeds = stated;
  if (const std::size_t last = stated.front().find_last_not_of(")]>.,"); last != std::string::npos)
    add_new(seeds, stated.front().substr(0, last + 1));
  // Cleaned, and as given: a seed may really end in a quotation mark or a "+".
  std::vector<std::string> distinct;
  for (const std::string* spelling : {&stated.front(), &stated.back()}) {
    for (const std::string& seed : with_plus_signs(*spelling)) add_new(distinct, seed);
  }
  for (const std::string& seed : distinct) {
    add_new(seeds, seed);
    if (normalize == nullptr) continue;
    for (const char* form : {"NFC", "NFD", "NFKC"}) add_new(seeds, normalize(seed, form));
  }
  seeds.erase(seeds.begin(), seeds.begin() + static_cast<std::ptrdiff_t>(stated.size()));
  return seeds;
}

// The same reading under another formula, unless the seeds or dice rule that formula out.
std::optional<Reading> under(const Formula& formula, Reading reading) {
  Derivation& d = reading.derivation;
  if (d.formula == &formula) return reading;
  if (d.shape != d.formula->shape() || (formula.key == Form::bytes && !is_hex(without_0x(d.server_seed))))
    return std::nullopt;
  if (formula.uses("{D}") && d.client_seed2.empty()) return std::nullopt;
  d.first.opening = formula.has_opening() && d.first.number == 0;
  d.formula = &formula;
  d.shape = formula.shape();
  reading.other_formula = true;
  return reading;
}

void add_starts(const Reading& reading, std::vector<Reading>& readings) {
  const auto add_with_ties = [&readings](Reading start) {
    if (!start.stated()) readings.push_back(start);
    Derivation& d = start.derivation;
    if (d.shape != two_dice || !d.includes_opening()) return;
    start.ties = Roller(d).leading_ties();
    d.first.number += start.ties;
    if (start.ties > 0 && d.first.number <= limit::index) readings.push_back(start);
  };
  add_with_ties(reading);
  const Index first = reading.derivation.first;
  if (first.number > 1) return;
  Reading other = reading;
  other.other_start = true;
  other.derivation.first = {1 - first.number, reading.derivation.formula->has_opening() && first.number == 1};
  add_with_ties(other);
}

std::size_t count_slips(const Reading& reading) {
  return std::ranges::count(
      std::array{reading.other_formula, reading.other_start, reading.other_client_seed, reading.ties > 0}, true);
}

}  // namespace

std::size_t rolls_to_rule_out_chance(Shape shape, bool unordered, std::size_t readings) {
  double chance = 1e-4;
  if (!shape.decimal) {
    // Unordered, a roll is matched by at most dice! outcomes, and never more often than half the time.
    chance = 1;
    for (std::size_t die = 1; die <= shape.dice; ++die)
      chance *= (unordered ? static_cast<double>(die) : 1.0) / shape.sides;
    chance = std::min(chance, 0.5);
  }
  std::size_t rolls = 1;
  auto any_fits = static_cast<double>(readings);
  while ((any_fits *= chance) > 1e-3) ++rolls;
  return rolls;
}

std::vector<Reading> stated_readings(const Receipt& receipt, const Settings& settings, const Opening& opening) {
  // Without a commitment nothing singles out a spelling, and nothing can be verified either.
  std::vector<std::string> server_seeds{opening.seed};
  if (opening.status == Opening::Status::absent && opening.form == Form::text) {
    add_new(server_seeds, spellings(receipt.server_seed).back());
    add_new(server_seeds, receipt.server_seed);
  }
  std::vector<std::string> client_seeds{cleaned(receipt.client_seed)};
  if (is_hex(without_0x(client_seeds.front()))) add_new(client_seeds, lower_case(client_seeds.front()));
  add_new(client_seeds, trim(receipt.client_seed));
  add_new(client_seeds, receipt.client_seed);

  std::vector<Reading> readings;
  for (const std::string& server_seed : server_seeds) {
    Derivation d{settings.formula, server_seed, "", cleaned(receipt.client_seed2), settings.first, settings.shape};
    for (const std::string& client_seed : client_seeds) {
      d.client_seed = client_seed;
      readings.push_back({d});
    }
    if (d.client_seed2 == receipt.client_seed2) continue;
    d.client_seed2 = receipt.client_seed2;
    readings.push_back({d});
  }
  return readings;
}

std::vector<Reading> slip_readings(const std::vector<Reading>& stated, Normalizer normalize) {
  std::vector<std::string> client_seeds;
  for (const Reading& reading : stated) add_new(client_seeds, reading.derivation.client_seed);
  std::vector<Reading> seeds = stated;
  for (const std::string& client_seed : mended_client_seeds(client_seeds, normalize)) {
    seeds.push_back(stated.front());
    seeds.back().derivation.client_seed = client_seed;
    seeds.back().other_client_seed = true;
  }

  std::vector<Reading> all;
  for (const Formula& formula : formulas()) {
    for (const Reading& seed : seeds) {
      if (const auto reading = under(formula, seed)) add_starts(*reading, all);
    }
  }
  std::vector<Reading> sorted;
  for (std::size_t slips = 1; slips <= 4; ++slips) {
    // Leaving out one tie and counting from 1 give the same rolls; the tie is the likelier story.
    for (const bool with_ties : {true, false}) {
      for (const Reading& reading : all) {
        if (count_slips(reading) == slips && (reading.ties > 0) == with_ties && sorted.size() < most_readings)
          sorted.push_back(reading);
      }
    }
  }
  return sorted;
}

std::optional<Fit> best_fit(const Shown& shown, std::span<const Reading> readings, std::size_t least) {
  const std::size_t probed = std::min(probe_length, shown.rolls.size());
  const Reading* best = nullptr;
  std::size_t most = 0;
  for (const Reading& reading : readings) {
    if (reading.derivation.shape != shown.rolls.shape) continue;
    const std::size_t agreeing = count_agreeing(shown, Roller(reading.derivation), probed);
    if (best == nullptr || agreeing > most) {
      best = &reading;
      most = agreeing;
    }
    if (most == probed) break;
  }
  if (best == nullptr) return std::nullopt;
  const std::size_t enough = rolls_to_rule_out_chance(shown.rolls.shape, shown.unordered, most_readings);
  const bool close = most == probed || (most > enough && 4 * most >= 3 * probed);
  if (!close || most < least) return std::nullopt;
  return Fit{*best, align(shown, Roller(best->derivation)), most};
}

bool beyond_chance(const Fit& fit, const Shown& shown) {
  const bool formula_only = fit.reading.other_formula && count_slips(fit.reading) == 1;
  const std::size_t readings = formula_only ? most_other_formulas : most_readings;
  return shown.rolls.size() >= rolls_to_rule_out_chance(shown.rolls.shape, fit.alignment.order_ignored, readings);
}

}  // namespace fairdice
