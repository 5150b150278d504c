#include "guesses.hpp"

#include "../formulas/search.hpp"
#include "../read/accounts.hpp"
#include "../report/limits.hpp"
#include "../text/unicode.hpp"
#include "field_slips.hpp"

namespace fairdice {
namespace {

constexpr std::size_t probe_length = 32;

// Each space, or all of them, turned back into what it may have been.
void add_unspaced(std::vector<std::string>& seeds, const std::string& seed, std::string_view meant) {
  std::string all = seed;
  std::size_t spaces = 0;
  for (std::size_t at = seed.rfind(' '); at != std::string::npos; at = seed.substr(0, at).rfind(' ')) {
    all.replace(at, 1, meant);
    if (++spaces <= 4) add_new(seeds, std::string(seed).replace(at, 1, meant));
  }
  add_new(seeds, all);
}

// What a chat app, a keyboard, a spreadsheet or a careless link writer does to a seed, undone.
std::vector<std::string> mended_client_seeds(const Reading& reading, Normalizer normalize) {
  const std::string& clean = reading.spellings.front().client_seed;
  // As given too: a seed may really end in a quotation mark or a "+".
  std::vector<std::string> seeds{clean};
  add_new(seeds, reading.spellings.back().client_seed);
  for (const std::string& seed : std::vector(seeds)) add_unspaced(seeds, seed, "+");
  for (const std::string& seed : normalize == nullptr ? std::vector<std::string>{} : seeds) {
    for (const char* form : {"NFC", "NFD", "NFKC"}) add_new(seeds, normalize(seed, form));
  }
  add_unspaced(seeds, clean, "");
  for (const std::string& seed : unlabelled(clean)) add_new(seeds, seed);
  if (!clean.empty()) {
    std::string capitals = clean;
    for (char& c : capitals) c = c >= 'a' && c <= 'z' ? static_cast<char>(c - 'a' + 'A') : c;
    for (const std::string& recased : {lower_case(clean), capitals}) {
      add_new(seeds, recased);
      add_new(seeds, recased.front() + clean.substr(1));
    }
  }
  if (read_number(clean, UINT64_MAX)) {
    for (const char* zeros : {"0", "00", "000"}) add_new(seeds, zeros + clean);
  }
  if (reading.pin && !clean.empty())
    add_new(seeds, accounts_of(reading, reading.claim.derivation, false).of(Source::pin).terms.client_seed);
  std::erase_if(seeds, [&reading](const std::string& seed) {
    return seed.empty() ||
           std::ranges::find(reading.spellings, seed, &Derivation::client_seed) != reading.spellings.end();
  });
  return seeds;
}

// The same guess under another formula, unless the seeds or dice rule that formula out.
std::optional<Guess> under(const Formula& formula, Guess guess) {
  Derivation& d = guess.derivation;
  if (d.formula == &formula) return guess;
  if (d.shape != d.formula->shape() || !d.formula->commits_plainly()) return std::nullopt;
  if (formula.uses(Field::client_seed2) && d.client_seed2.empty()) return std::nullopt;
  d.first.opening = formula.has_opening() && d.first.number == 0;
  d.formula = &formula;
  d.brought = nullptr;
  d.shape = formula.shape();
  if (unusable_field(d)) return std::nullopt;
  guess.other_formula = true;
  return guess;
}

void add_starts(const Guess& guess, std::vector<Guess>& guesses) {
  const auto add_with_ties = [&guesses](Guess start) {
    if (start.slips() > 0) guesses.push_back(start);
    Derivation& d = start.derivation;
    if (d.shape != two_dice || !d.includes_opening()) return;
    start.ties = Roller(d).leading_ties();
    d.first.number += start.ties;
    if (start.ties > 0 && d.first.number <= limit::index) guesses.push_back(start);
  };
  add_with_ties(guess);
  const Index first = guess.derivation.first;
  if (first.number > 1) return;
  Guess other = guess;
  other.other_start = true;
  other.derivation.first = {1 - first.number, guess.derivation.formula->has_opening() && first.number == 1};
  add_with_ties(other);
}

}  // namespace

std::vector<Guess> guess_slips(const Reading& reading, Shape shape, Normalizer normalize) {
  std::vector<Guess> seeds;
  seeds.reserve(reading.spellings.size());
  for (const Derivation& spelling : reading.spellings) seeds.push_back({spelling});
  const Guess other_seed{.derivation = reading.spellings.front(), .other_client_seed = true};
  for (const std::string& client_seed : mended_client_seeds(reading, normalize))
    seeds.emplace_back(other_seed).derivation.client_seed = client_seed;
  if (!other_seed.derivation.client_seed2.empty()) {
    Derivation& exchanged = seeds.emplace_back(other_seed).derivation;
    std::swap(exchanged.client_seed, exchanged.client_seed2);
  }

  std::vector<Guess> guesses;
  std::vector<const Formula*> tried;
  if (reading.claim.derivation.brought) tried.push_back(reading.claim.derivation.formula);
  for (const Formula& formula : formulas()) tried.push_back(&formula);
  const Search search;
  for (const Formula* formula : tried) {
    for (const Guess& seed : seeds) {
      if (!search.may_go_on()) break;
      if (const auto guess = under(*formula, seed); guess && guess->derivation.shape == shape)
        add_starts(*guess, guesses);
    }
  }
  // Leaving out one tie and counting from 1 give the same rolls; the tie is the likelier story.
  std::ranges::stable_sort(guesses, {}, [](const Guess& guess) { return std::pair{guess.slips(), guess.ties == 0}; });
  return guesses;
}

std::optional<Fit> best_fit(const Shown& shown, std::span<const Guess> guesses, std::size_t least) {
  const std::size_t probed = std::min(probe_length, shown.rolls.size());
  const Guess* best = nullptr;
  std::size_t most = 0;
  for (const Search search; const Guess& guess : guesses) {
    // What the receipt states is compared whatever it costs.
    if (guess.derivation.shape != shown.rolls.shape || (guess.slips() > 0 && !search.may_go_on())) continue;
    const std::size_t agreeing = count_agreeing(shown, guess.derivation, probed);
    if (best == nullptr || agreeing > most) {
      best = &guess;
      most = agreeing;
    }
    if (most == probed) break;
  }
  if (best == nullptr) return std::nullopt;
  const std::size_t enough = rolls_to_rule_out_chance(shown.rolls.shape, shown.unordered, most_guesses);
  const bool close = most == probed || (most > enough && 4 * most >= 3 * probed);
  if (!close || most < least) return std::nullopt;
  return Fit{*best, align(shown, best->derivation), most};
}

bool beyond_chance(const Fit& fit, const Shown& shown) {
  const bool formula_only = fit.guess.other_formula && fit.guess.slips() == 1;
  const std::size_t guesses = formula_only ? most_other_formulas : most_guesses;
  return shown.rolls.size() >= rolls_to_rule_out_chance(shown.rolls.shape, fit.alignment.order_ignored, guesses);
}

}  // namespace fairdice
