#include "history.hpp"

#include "../formulas/description.hpp"
#include "../formulas/self_test.hpp"

namespace fairdice {

// A casino's nonces need no vouching, so its runs can be cut anywhere. That bounds the work of one step.
constexpr std::size_t longest_run_of_bets = 4096;

History::History(HistoryOptions options) : options_(std::move(options)) {
  const auto stated = read_settings(formula_.named_in({}));
  const auto chosen = read_chosen(options_.columns);
  if (accept(stated) && accept(chosen))
    ground_ = {*stated, *chosen, options_.confirmed, list_seeds(options_.seeds, *stated, table_)};
  if (options_.formula && !is_description(*options_.formula)) accept(read_description(*options_.formula));
  if (!self_test_passed()) refusal_ = code::self_test_failed;
}

void History::begin() {
  join_seeds(table_, ground_.stated, options_.confirmed, outcome_.findings);
  if (const auto guessed = guess_formula(table_, formula_, outcome_.findings); accept(guessed)) formula_ = *guessed;
  table_.sort();
  runs_.options.confirmed = options_.confirmed;
  runs_.options.normalize = options_.normalize;
  // One that was found by search needs no vouching either, as the finding that offers it withholds the pass.
  runs_.options.formula = outcome_.findings.has(code::formula_found) ? formula_.description : options_.formula;
}

std::size_t History::step(std::size_t count) {
  if (!refusal_ && !std::exchange(has_begun_, true) && accept(reader_.finish())) begin();
  if (refusal_) return 0;
  for (; count > 0 && done_ < table_.bets.size(); --count) check(table_.bets[done_++]);
  return table_.bets.size() - done_;
}

void History::check(const Bet& bet) {
  if (bet.pair != pair_) open_pair(bet.pair);
  const std::optional<Index> index = read_bet(bet);
  const std::uint64_t first = index ? index->number : 0;
  const bool of_other_game = bet.rolls_length == 0;
  if (of_other_game) {
    if (index && bet.index_length > 0) sequence_.add(bet, identity_, *settings_, first, 1);
    return;
  }
  const std::size_t count = index ? list_.rolls.size() : 0;
  const bool lacks_nonce = count == 1 && bet.index_length == 0 && settings_->scheme->takes_index &&
                           (table_.bets.size() > 1 || formula_of(*settings_).counts_bets());
  const bool has_seeds = !receipt_.server_seed.empty() || !receipt_.commitment.empty();
  const bool is_repeat =
      count > 0 && !lacks_nonce && has_seeds && !sequence_.add(bet, identity_, *settings_, first, count);
  if (receipt_.server_seed.empty()) {
    ++unrevealed_;
  } else if (is_repeat) {
    ++outcome_.checked;
  } else if (lacks_nonce) {
    outcome_.add_unchecked(bet.line, {code::missing_field, {{"field", "firstIndex"}}});
  } else {
    rolls_shown_ += count;
    add_to_run(bet, count == 1 && list_.first_number == 0 ? index : std::nullopt);
  }
}

void History::open_pair(std::uint32_t number) {
  const Pair& pair = table_.pairs[pair_ = number];
  Receipt receipt = pair.names_formula ? pair.receipt() : formula_.named_in(pair.receipt());
  settings_ = read_settings(receipt);
  Identity identity = pair.identity;
  if (settings_) {
    shape_ = settings_->shape();
    const auto rest = (((shape_.dice * 512) + shape_.sides) * 2) + static_cast<unsigned>(settings_->form());
    identity.settings = fingerprint(settings_->formula.value_or(""), fingerprint(settings_->salt.value_or(""), rest));
  }
  // A row whose seed or commitment is written otherwise may still carry a run on.
  if (identity != identity_ || receipt.server_seed != receipt_.server_seed) end_run();
  identity_ = identity;
  receipt_ = std::move(receipt);
}

// Gives its nonce, and puts its rolls in `list_`. Most bets have a plain number and a plain result, which are quick.
std::optional<Index> History::read_bet(const Bet& bet) {
  if (!settings_) return std::nullopt;
  const std::string_view nonce = table_.index_of(bet);
  const std::string_view rolls = table_.rolls_of(bet);
  const auto value = shape_.decimal ? read_result(rolls, formula_.whole_numbers ? 0 : shape_.places) : std::nullopt;
  list_.first_number = 0;
  list_.rolls.shape = shape_;
  list_.rolls.cells.resize(shape_.dice);
  if (!value || !store_result(*value, list_.rolls.cells))
    list_ = read_roll_list(formula_.with_point(rolls, shape_.places), shape_).value_or(RollList{});
  if (value && read_number(nonce, limit::index) == bet.nonce) return Index{bet.nonce};
  const auto index = read_index(settings_->scheme->first_index, nonce);
  return index ? std::optional(*index) : std::nullopt;
}

// Without an `index`, the row is a whole game.
void History::add_to_run(const Bet& bet, std::optional<Index> index) {
  const bool follows = index && !index->opening && run_.of_bets() && bet.nonce == run_.bets.back()->nonce + 1 &&
                       (run_.bets.size() < longest_run_of_bets || !formula_of(*settings_).counts_bets());
  if (!follows) {
    end_run();
    run_.receipt = receipt_;
    run_.receipt.first_index = table_.index_of(bet);
    if (!index) run_.receipt.rolls = table_.rolls_of(bet);
    if (index) run_.rolls.shape = shape_;
    if (index && formula_of(*settings_).built_in()) run_.as_written.emplace(*settings_).first_index = index;
  }
  run_.bets.push_back(&bet);
  if (index) std::ranges::copy(list_.rolls.cells, std::back_inserter(run_.rolls.cells));
}

HistoryReport History::finish() {
  step(SIZE_MAX);
  // Where the file could not be read, its rows are known only as far as they were searched.
  const bool may_lack = !ground_.seeds_apart.empty() && !(table_.pairs.empty() && ground_.has_met_seed_apart);
  const auto unmatched = may_lack ? unmatched_seeds(options_.seeds, ground_.stated, table_) : std::nullopt;
  if (refusal_) {
    HistoryReport report{{outcome_.headers, outcome_.mapping}, Verdict::invalid, false, {*refusal_}};
    if (unmatched) report.findings.push_back(*unmatched);
    return report;
  }
  end_run();
  runs_.finish();
  Findings& findings = outcome_.findings;
  if (unmatched) findings.add(*unmatched);
  for (const Finding& gap : breaks_of_order(sequence_, table_)) findings.add(unless_confirmed(gap, options_.confirmed));
  const unsigned places = read_settings(formula_.named_in({})).value_or(Terms{}).shape().places;
  if (formula_.whole_numbers && outcome_.checked > 0) findings.add(code::whole_numbers, {{"places", places}});
  if (unrevealed_ > 0) findings.add(code::unrevealed_bets, {{"count", unrevealed_}});
  outcome_.unchecked += unrevealed_;
  const Verdict verdict = verdict_of(runs_.proof, rolls_shown_ + outcome_.unchecked, findings);
  return {outcome_, verdict, verdict == Verdict::mismatch && options_.confirmed, findings.list()};
}

}  // namespace fairdice
