#include "formula_guess.hpp"

#include "../receipt/verify.hpp"
#include "../text/unicode.hpp"

namespace fairdice {

const Formula* guess_formula(const BetTable& table, const SeedIndex& seeds, const Formula& stated) {
  constexpr std::size_t sample_size = 16;
  constexpr std::size_t longest_sampled = 10'000;
  std::vector<Receipt> sample;
  std::vector<bool> passed_over(table.pair_count());
  for (const Bet& bet : table.bets()) {
    if (sample.size() == sample_size) break;
    if (passed_over[bet.pair] || bet.rolls_length > longest_sampled) continue;
    Receipt receipt = table.pair(bet.pair);
    receipt.server_seed = seeds.join(receipt).seed;
    receipt.first_index = table.index_of(bet);
    receipt.rolls = table.rolls_of(bet);
    passed_over[bet.pair] = receipt.server_seed.empty() || !unwrap(receipt.scheme).empty();
    if (!passed_over[bet.pair]) sample.push_back(receipt);
  }

  VerifyOptions options;
  options.diagnose = false;
  const auto fits = [&](const Formula& formula, std::size_t least_rolls) {
    std::size_t bets = 0;
    std::size_t rolls = 0;
    for (Receipt receipt : sample) {
      receipt.scheme = formula.name;
      const Report report = verify(receipt, options);
      if (report.checked == 0 || report.mismatched > 0 || !report.reading || report.reading->formula != &formula)
        continue;
      ++bets;
      rolls += report.checked;
    }
    return 2 * bets >= sample.size() && rolls >= least_rolls;
  };
  if (fits(stated, 1)) return nullptr;
  for (const Formula& formula : formulas()) {
    if (fits(formula, rolls_to_rule_out_chance(formula.shape(), true, most_other_formulas))) return &formula;
  }
  return nullptr;
}

}  // namespace fairdice
