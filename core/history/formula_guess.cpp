#include "formula_guess.hpp"

#include <set>

#include "../formulas/description.hpp"
#include "../read/commitment.hpp"
#include "../read/roll_list.hpp"
#include "../report/codes.hpp"
#include "../slips/chance.hpp"
#include "../slips/formula_search.hpp"
#include "../text/unicode.hpp"

namespace fairdice {
namespace {

struct Candidate {
  HistoryFormula reading;
  std::size_t bets = 0;
  std::size_t rolls = 0;
};

Receipt stating(const Formula& formula) {
  Receipt receipt;
  (formula.built_in() ? receipt.scheme : receipt.formula) = formula.built_in() ? formula.name : describe(formula);
  return receipt;
}

Candidate try_formula(std::span<const Receipt> sample, const Formula& formula, bool whole_numbers) {
  Candidate candidate{{stating(formula), whole_numbers}};
  std::set<std::string> trials;
  for (Receipt receipt : sample) {
    receipt.scheme = candidate.reading.stated.scheme;
    receipt.formula = candidate.reading.stated.formula;
    if (whole_numbers) receipt.rolls += "e-" + decimal(formula.mapper.decimals);
    auto game = read_without_list(receipt);
    if (!game) continue;
    spell_server_seed(*game);
    game->terms.client_seed = cleaned(receipt.client_seed);
    const Shown shown{read_rolls(receipt.rolls, game->terms.shape()).value_or(Rolls{})};
    if (shown.rolls.size() == 0 || !check_fields(game->terms) ||
        !follow(shown, Dice(*game), is_sorted(shown.rolls)).holds)
      continue;
    ++candidate.bets;
    if (trials.insert(inputs_of(game->terms)).second) candidate.rolls += shown.rolls.size();
  }
  return candidate;
}

Candidate best_scale(std::span<const Receipt> sample, const Formula& formula, bool all_whole) {
  Candidate plain = try_formula(sample, formula, false);
  if (!all_whole || formula.mapper.decimals == 0) return plain;
  const Candidate scaled = try_formula(sample, formula, true);
  return scaled.bets >= plain.bets ? scaled : plain;
}

std::optional<FoundFormula> search_neighbours(std::span<const Receipt> sample, Terms stated) {
  std::optional<FoundFormula> found;
  const auto commitment = read_commitment(sample.front().commitment);
  const std::string_view seed = unwrap(sample.front().server_seed);
  stated.server_seed = seed;
  stated.salt = trim(sample.front().salt);
  if (commitment && !opens(*commitment, seed, stated)) {
    if (auto rule = search_commitments(stated, *commitment)) found = {std::move(*rule), 0};
  }
  if (found) stated.name_scheme(scheme_of(found->formula));
  stated.commit_over.reset();
  std::vector<Sample> bets;
  for (const Receipt& receipt : sample) {
    stated.server_seed = unwrap(receipt.server_seed);
    stated.client_seed = cleaned(receipt.client_seed);
    stated.first_index = read_index({}, receipt.first_index).value_or(Index{});
    bets.push_back({stated, receipt.rolls});
  }
  const auto rolls_found = search_formulas(bets, false);
  return rolls_found ? rolls_found : found;
}

// "64,45" is one result with a decimal comma sooner than two rolls of dice.
bool looks_like_result(const Receipt& bet) {
  const std::string_view text = unwrap(bet.rolls);
  const std::size_t mark = text.find_first_of(".,");
  return read_number(unwrap(bet.first_index), UINT64_MAX) && mark != std::string_view::npos && text.size() > mark + 2 &&
         read_result(text, 4);
}

bool seed_could_be_hash(const Receipt& bet) { return is_blank(bet.commitment) && read_commitment(bet.server_seed); }

}  // namespace

Expected<HistoryFormula> guess_formula(std::span<const Receipt> sample, const Receipt& stated, bool all_whole,
                                       Findings& findings) {
  const auto settings = read_settings(stated);
  if (!settings) return std::unexpected(settings.error());
  Candidate as_stated = best_scale(sample, formula_of(*settings), all_whole);
  as_stated.reading.stated = stated;
  if (as_stated.bets == sample.size()) return as_stated.reading;

  // Twins agree on half of their results, so another formula must do clearly better than one that fits in part.
  Candidate best = as_stated;
  for (const Formula& formula : formulas()) {
    const Candidate other = best_scale(sample, formula, all_whole);
    const bool clearly =
        other.bets == sample.size() || 2 * (sample.size() - other.bets) < sample.size() - as_stated.bets;
    const bool beyond_chance = other.rolls >= rolls_to_rule_out_chance(formula.shape(), true, most_other_formulas);
    // A few results of thousands do not fit by luck, however many others are rigged.
    const bool alone = formula.shape().decimal && other.bets > 4 * as_stated.bets;
    if (other.bets > best.bets && beyond_chance && (alone || (clearly && 2 * other.bets >= sample.size())))
      best = other;
  }
  Finding finding{code::other_formula, {{"scheme", best.reading.stated.scheme}}};
  finding.fix = {{"scheme", best.reading.stated.scheme}};
  if (best.bets == as_stated.bets) {
    const auto found = 2 * best.bets > sample.size() ? std::nullopt : search_neighbours(sample, *settings);
    if (!found && best.bets == 0 && std::ranges::all_of(sample, seed_could_be_hash))
      return refuse(code::seeds_may_be_hashes);
    if (!found && !settings->shape().decimal &&
        2 * std::ranges::count_if(sample, looks_like_result) > std::ssize(sample) && best.bets == 0)
      return refuse(code::needs_formula, {{"field", "scheme"}, {"ofHistory", 1}});
    if (!found) return as_stated.reading;
    best.reading = {stating(found->formula)};
    finding = {code::formula_found, {{"formula", best.reading.stated.formula}, {"tried", found->tried}}};
    finding.fix = {{"formula", best.reading.stated.formula}};
  }
  findings.add(finding);
  return best.reading;
}

}  // namespace fairdice
