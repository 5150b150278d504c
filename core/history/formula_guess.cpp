#include "formula_guess.hpp"

#include "../formulas/description.hpp"
#include "../read/commitment.hpp"
#include "../slips/chance.hpp"
#include "../slips/formula_search.hpp"

namespace fairdice {
namespace {

struct Candidate {
  HistoryFormula reading;
  std::size_t bets = 0;
  std::size_t rolls = 0;
};

// Of the bets that name no formula, and whose seed is revealed. They are spread out, as one part may be rigged.
std::vector<Receipt> sample_of(const BetTable& table) {
  constexpr std::size_t sample_size = 32;
  constexpr std::size_t longest_sampled = 10'000;
  std::vector<Receipt> sample;
  const std::size_t stride = (table.bets.size() / sample_size) + 1;
  for (std::size_t turn = 0; turn < stride * sample_size && sample.size() < sample_size; ++turn) {
    const std::size_t at = (turn % sample_size * stride) + (turn / sample_size);
    if (at >= table.bets.size()) continue;
    const Bet& bet = table.bets[at];
    const Pair& pair = table.pairs[bet.pair];
    if (pair.revealed == nullptr || pair.names_formula || bet.rolls_length == 0 || bet.rolls_length > longest_sampled)
      continue;
    Receipt& receipt = sample.emplace_back(pair.receipt());
    receipt.first_index = table.index_of(bet);
    receipt.rolls = trim(table.rolls_of(bet));
  }
  return sample;
}

Candidate try_formula(std::span<const Receipt> sample, const Formula& formula, bool whole) {
  Candidate candidate{{formula.built_in() ? formula.name : "", formula.built_in() ? "" : describe(formula), whole}};
  std::set<std::string> trials;
  for (const Receipt& bet : sample) {
    Receipt receipt = candidate.reading.named_in(bet);
    receipt.rolls = candidate.reading.with_point(receipt.rolls, formula.mapper.decimals);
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
  return std::ranges::max(try_formula(sample, formula, true), plain, {}, &Candidate::bets);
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

Expected<HistoryFormula> guess_formula(const BetTable& table, const HistoryFormula& stated, Findings& findings) {
  const std::vector<Receipt> sample = sample_of(table);
  const bool all_whole = std::ranges::all_of(table.bets, [&table](const Bet& bet) {
    return std::ranges::all_of(bytes_of(trim(table.rolls_of(bet))), is_digit);
  });
  const auto settings = read_settings(stated.named_in({}));
  if (!settings) return std::unexpected(settings.error());
  Candidate as_stated = best_scale(sample, formula_of(*settings), all_whole);
  as_stated.reading = {stated.scheme, stated.description, as_stated.reading.whole_numbers};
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
  const auto offer = [&findings](Finding finding, const HistoryFormula& reading) {
    finding.fix = {finding.details.front()};
    findings.add(finding);
    return reading;
  };
  if (best.bets > as_stated.bets) return offer({code::other_formula, {{"scheme", best.reading.scheme}}}, best.reading);
  if (const auto found = 2 * best.bets > sample.size() ? std::nullopt : search_neighbours(sample, *settings)) {
    const HistoryFormula named{"", describe(found->formula)};
    return offer({code::formula_found, {{"formula", named.description}, {"tried", found->tried}}}, named);
  }
  if (best.bets > 0) return as_stated.reading;
  if (std::ranges::all_of(sample, seed_could_be_hash)) return refuse(code::seeds_may_be_hashes);
  if (!settings->shape().decimal && 2 * std::ranges::count_if(sample, looks_like_result) > std::ssize(sample))
    return refuse(code::needs_formula, {{"field", "scheme"}, {"ofHistory", 1}});
  return as_stated.reading;
}

}  // namespace fairdice
