#include "history.hpp"

#include <unordered_set>
#include <utility>

#include "../formulas/description.hpp"
#include "../formulas/self_test.hpp"
#include "../read/commitment.hpp"
#include "../read/roll_list.hpp"
#include "../report/codes.hpp"
#include "../report/limits.hpp"
#include "../slips/slips.hpp"
#include "../text/unicode.hpp"

namespace fairdice {
namespace {

// A casino's nonces need no vouching, so its runs can be cut anywhere. That bounds the work of one step.
constexpr std::size_t longest_run_of_bets = 4096;

VerifyOptions options_for_rows(const HistoryOptions& given) {
  VerifyOptions options;
  options.confirmed = given.confirmed;
  options.may_search_formulas = false;
  options.normalize = given.normalize;
  options.formula = given.formula;
  return options;
}

bool names_no_formula(const Receipt& pair) { return unwrap(pair.scheme).empty() && !is_description(pair.formula); }

}  // namespace

History::History(const HistoryOptions& options)
    : confirmed_(options.confirmed), checker_(table_, options_for_rows(options), outcome_) {
  formula_.stated.scheme = options.scheme;
  formula_.stated.formula = options.formula.value_or("");
  accept(read_settings(formula_.stated).and_then([&](const Terms& settings) {
    return read_chosen(options.columns).transform([&](Chosen&& chosen) {
      SearchGround ground{settings};
      list_seeds(options.seeds, ground);
      reader_.emplace(std::move(chosen), std::move(ground), options.confirmed, table_, outcome_);
    });
  }));
  if (options.formula && !is_description(*options.formula)) refusal_ = read_description(*options.formula).error();
  if (!self_test_passed()) refusal_ = code::self_test_failed;
}

// Seeds are joined to bets by hashing, so a line that is no seed does no harm.
void History::list_seeds(std::string_view text, SearchGround& ground) {
  std::array<Terms, 3> rules{ground.stated, {}, {}};
  rules.back().commit_over = Form::bytes;
  while (!text.empty()) {
    const std::string_view line = trim(take_line(text).substr(0, limit::seed_bytes));
    std::vector<std::string> hashes;
    for (const std::string& seed : unlabelled(line)) {
      Row row;
      row.cells[Column::server_seed] = seed;
      if (trim(seed).empty()) continue;
      table_.add_seed(row);
      for (const std::string& spelling : spellings(seed)) {
        for (const Terms& rule : rules) {
          const auto hash = commitment_of(spelling, rule);
          if (hash) hashes.push_back(ground.seeds_apart.emplace(*hash, spelling).first->first);
        }
      }
    }
    // A title has no digit.
    if (has_digit(line)) given_seeds_.emplace_back(excerpt(line), std::move(hashes));
  }
}

// Where the file could not be read, its rows are known only as far as they were searched.
std::optional<Finding> History::unmatched_seed() const {
  std::unordered_set<std::string> stated;
  for (std::uint32_t pair = 0; pair < table_.pair_count() && !given_seeds_.empty(); ++pair)
    stated.insert(table_.commitment_of(pair));
  std::vector<std::string_view> unmatched;
  for (const auto& [line, hashes] : given_seeds_) {
    if (std::ranges::none_of(hashes, [&stated](const std::string& hash) { return stated.contains(hash); }))
      unmatched.push_back(line);
  }
  if (unmatched.empty() || (stated.empty() && (!reader_ || reader_->has_met_seed_apart()))) return std::nullopt;
  return Finding{code::seed_unmatched, {{"count", unmatched.size()}, {"text", unmatched.front()}}};
}

bool History::accept(const Expected<void>& step) {
  if (!step) refusal_ = step.error();
  return step.has_value();
}

bool History::read(std::string_view piece, bool is_last) {
  return !refusal_ && reader_ && accept(pieces_.read(piece, is_last, *reader_));
}

void History::begin() {
  const Terms stated = read_settings(formula_.stated).value_or(Terms{});
  if (follow_seed_chains(table_, seeds_.emplace(table_, stated), confirmed_, outcome_.findings))
    seeds_.emplace(table_, stated);
  const bool all_whole = std::ranges::all_of(table_.bets(), [this](const Bet& bet) {
    return std::ranges::all_of(bytes_of(trim(table_.rolls_of(bet))), is_digit);
  });
  if (!accept(guess_formula(sample_bets(), formula_.stated, all_whole, outcome_.findings)
                  .transform([this](HistoryFormula&& guessed) { formula_ = std::move(guessed); })))
    return;
  if (outcome_.findings.has(code::formula_found)) checker_.trust(formula_.stated.formula);
  sort_for_sequence(table_);
}

// Of the bets that name no formula, and whose seed is revealed. They are spread out, as one part may be rigged.
std::vector<Receipt> History::sample_bets() const {
  constexpr std::size_t sample_size = 32;
  constexpr std::size_t longest_sampled = 10'000;
  std::vector<Receipt> sample;
  std::vector<bool> passed_over(table_.pair_count());
  const std::size_t stride = (table_.bets().size() / sample_size) + 1;
  for (std::size_t turn = 0; turn < stride * sample_size && sample.size() < sample_size; ++turn) {
    const std::size_t at = (turn % sample_size * stride) + (turn / sample_size);
    if (at >= table_.bets().size()) continue;
    const Bet& bet = table_.bets()[at];
    if (passed_over[bet.pair] || bet.rolls_length == 0 || bet.rolls_length > longest_sampled) continue;
    Receipt receipt = open_pair(bet.pair).receipt;
    receipt.first_index = table_.index_of(bet);
    receipt.rolls = trim(table_.rolls_of(bet));
    passed_over[bet.pair] = receipt.server_seed.empty() || !names_no_formula(receipt_of(table_.cells_of(bet.pair)));
    if (!passed_over[bet.pair]) sample.push_back(std::move(receipt));
  }
  return sample;
}

std::size_t History::step(std::size_t count) {
  if (refusal_ || (!seeds_ && !(reader_ && accept(reader_->finish())))) return 0;
  if (!seeds_) begin();
  if (refusal_) return 0;
  const auto& bets = table_.bets();
  for (; count > 0 && done_ < bets.size(); --count) check(bets[done_++]);
  return bets.size() - done_;
}

SeedPair History::open_pair(std::uint32_t number) const {
  const auto cells = table_.cells_of(number);
  Receipt receipt = receipt_of(cells);
  if (names_no_formula(receipt)) {
    receipt.scheme = formula_.stated.scheme;
    receipt.formula = formula_.stated.formula;
  }
  const ListedSeed joined = seeds_ ? seeds_->join(number) : ListedSeed{};
  receipt.server_seed = joined.seed;
  auto settings = read_settings(receipt);
  const Identity identity = identity_of(cells, settings);
  return {number, std::move(receipt), std::move(settings), identity, joined.revealed_at};
}

std::string History::rolls_of(const Bet& bet, Shape shape) const {
  const std::string_view text = table_.rolls_of(bet);
  return formula_.whole_numbers && shape.places > 0 ? std::string(trim(text)) + "e-" + decimal(shape.places)
                                                    : std::string(text);
}

// The usual bet: the next nonce on the same seeds, with a plain result.
bool History::extend_run(const Bet& bet) {
  const Shape shape = run_.rolls.shape;
  const bool is_next = pair_ && shape.decimal && run_.bets.size() < longest_run_of_bets &&
                       bet.pair == run_.bets.back()->pair && bet.pair == pair_->number &&
                       bet.nonce == run_.bets.back()->nonce + 1 &&
                       read_number(table_.index_of(bet), limit::index) == bet.nonce;
  const auto value =
      is_next ? read_result(table_.rolls_of(bet), formula_.whole_numbers ? 0 : shape.places) : std::nullopt;
  std::array<std::uint8_t, 5> cells{};
  if (!value || !store_result(*value, std::span(cells).first(shape.dice))) return false;
  if (!sequence_.add(bet, *pair_, bet.nonce, 1)) {
    ++duplicates_;
    return true;
  }
  ++rolls_shown_;
  run_.bets.push_back(&bet);
  for (const std::uint8_t cell : std::span(cells).first(shape.dice)) run_.rolls.cells.push_back(cell);
  return true;
}

void History::check(const Bet& bet) {
  if (extend_run(bet)) return;
  // A row whose seed or commitment is written otherwise may still carry a run on.
  const bool same_seeds = pair_ && pair_->number == bet.pair;
  if (!same_seeds) {
    SeedPair pair = open_pair(bet.pair);
    if (!pair_ || pair.identity != pair_->identity || pair.receipt.server_seed != pair_->receipt.server_seed) end_run();
    pair_ = std::move(pair);
  }
  const bool of_other_game = bet.rolls_length == 0;
  const auto index = pair_->settings.and_then(
      [&](const Terms& terms) { return read_index(terms.scheme->first_index, table_.index_of(bet)); });
  const auto list = index.and_then(
      [&](Index) { return read_roll_list(rolls_of(bet, pair_->settings->shape()), pair_->settings->shape()); });
  if (of_other_game) {
    if (index && bet.index_length > 0) sequence_.add(bet, *pair_, index->number, 1);
    return;
  }
  const bool has_seed = !pair_->receipt.server_seed.empty();
  const std::size_t count = list ? list->rolls.size() : 0;
  const bool lacks_nonce = count == 1 && bet.index_length == 0 && pair_->settings->scheme->takes_index &&
                           (table_.bets().size() > 1 || formula_of(*pair_->settings).counts_bets());
  const bool is_new = count == 0 || lacks_nonce || (!has_seed && pair_->receipt.commitment.empty()) ||
                      sequence_.add(bet, *pair_, index->number, count);
  if (!has_seed) {
    ++unrevealed_;
    ++outcome_.unchecked;
    return;
  }
  if (!is_new) {
    ++duplicates_;
    return;
  }
  rolls_shown_ += count;

  const bool is_bet = count == 1 && list->first_number == 0;
  const bool follows = is_bet && run_.rolls.size() > 0 && bet.nonce == run_.bets.back()->nonce + 1 && !index->opening &&
                       (run_.bets.size() < longest_run_of_bets || !formula_of(*pair_->settings).counts_bets());
  if (lacks_nonce) {
    outcome_.add_unchecked(bet.line, {code::missing_field, {{"field", "firstIndex"}}});
    return;
  }
  if (!follows) start_run(bet, *pair_, is_bet ? std::optional(*index) : std::nullopt);
  run_.bets.push_back(&bet);
  if (is_bet) run_.rolls.cells.insert(run_.rolls.cells.end(), list->rolls.cells.begin(), list->rolls.cells.end());
}

// Without an `index`, the row is a whole game.
void History::start_run(const Bet& bet, const SeedPair& pair, std::optional<Index> index) {
  end_run();
  run_.receipt = pair.receipt;
  run_.receipt.first_index = table_.index_of(bet);
  if (!index) {
    run_.receipt.rolls = table_.rolls_of(bet);
    return;
  }
  run_.rolls.shape = pair.settings->shape();
  if (formula_of(*pair.settings).built_in()) run_.as_written.emplace(*pair.settings).first_index = *index;
}

void History::end_run() {
  if (!run_.bets.empty()) checker_.check(std::exchange(run_, {}));
}

HistoryReport History::finish() {
  step(SIZE_MAX);
  end_run();
  checker_.finish();
  HistoryReport report;
  if (reader_ && !reader_->layouts().empty()) report.headers = reader_->layouts().front().headers;
  if (reader_) report.mapping = reader_->mapping();
  const auto unmatched = unmatched_seed();
  if (refusal_) {
    report.findings = {*refusal_};
    if (unmatched) report.findings.push_back(*unmatched);
    return report;
  }
  if (unmatched) outcome_.findings.add(*unmatched);
  for (const Finding& gap : breaks_of_order(sequence_.play(), table_))
    outcome_.findings.add(unless_confirmed(gap, confirmed_));
  const Shape shape = read_settings(formula_.stated).value_or(Terms{}).shape();
  if (formula_.whole_numbers && outcome_.checked > 0)
    outcome_.findings.add(code::whole_numbers, {{"places", shape.places}});
  if (unrevealed_ > 0) outcome_.findings.add(code::unrevealed_bets, {{"count", unrevealed_}});
  static_cast<RowCounts&>(report) = outcome_;
  report.checked += duplicates_;
  report.findings = outcome_.findings.list();
  report.settings = checker_.settings();
  report.verdict = verdict_of(checker_.proof(), rolls_shown_ + report.unchecked, outcome_.findings);
  report.accuses = report.verdict == Verdict::mismatch && confirmed_;
  return report;
}

}  // namespace fairdice
