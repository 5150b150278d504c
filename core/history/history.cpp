#include "history.hpp"

#include <utility>

#include "../dice/self_test.hpp"
#include "../explain/alignment.hpp"
#include "../explain/chance.hpp"
#include "../report/codes.hpp"
#include "../text/unicode.hpp"

namespace fairdice {
namespace {

// A casino's nonces need no vouching, so its runs can be cut anywhere. That bounds the work of one step.
constexpr std::size_t longest_run_of_bets = 4096;

VerifyOptions options_for_rows(const HistoryOptions& given) {
  VerifyOptions options;
  options.confirmed = given.confirmed;
  options.normalize = given.normalize;
  return options;
}

Identity identity_of(const Receipt& receipt, const Expected<Derivation>& settings) {
  const auto commitment = read_commitment(receipt.commitment);
  Identity identity{commitment ? fingerprint(*commitment) : fingerprint(unwrap(receipt.server_seed), 1),
                    fingerprint(cleaned(receipt.client_seed2), fingerprint(cleaned(receipt.client_seed)))};
  identity.spelling = fingerprint(receipt.client_seed2, fingerprint(receipt.client_seed));
  if (settings) {
    const auto rest =
        (((settings->shape.dice * 512) + settings->shape.sides) * 2) + static_cast<unsigned>(settings->commit_over);
    identity.settings = fingerprint(settings->formula->name, rest);
  }
  return identity;
}

}  // namespace

History::History(const HistoryOptions& options)
    : scheme_(options.scheme), checker_(table_, options_for_rows(options), unchecked_, findings_) {
  Receipt stated;
  stated.scheme = options.scheme;
  accept(read_settings(stated).and_then([&](const Derivation& settings) {
    scheme_ = settings.formula->name;
    return read_chosen(options.columns).transform([&](Chosen&& chosen) {
      reader_.emplace(std::move(chosen), settings.formula->uses("{C}"), table_, unchecked_);
    });
  }));
  if (!self_test_passed()) refusal_ = code::self_test_failed;
}

bool History::accept(const Expected<void>& step) {
  if (!step) refusal_ = step.error();
  return step.has_value();
}

bool History::read(std::string_view lines, char separator, std::uint32_t first_line) {
  return !refusal_ && reader_ && accept(reader_->read(lines, separator, first_line));
}

bool History::add_unreadable(std::uint32_t line, const Finding& cause) {
  return !refusal_ && reader_ && accept(reader_->add_unreadable(line, cause));
}

void History::begin() {
  seeds_.emplace(table_);
  guess_formula();
  identities_.reserve(table_.pair_count());
  for (std::uint32_t number = 0; number < table_.pair_count(); ++number) {
    const Pair pair = open_pair(number);
    identities_.push_back(identity_of(pair.receipt, pair.settings));
  }
  // Server seeds stay in the order in which the file first shows them, and so do the client seeds of each.
  std::unordered_map<std::uint64_t, std::uint32_t> firsts(2 * identities_.size());
  std::vector<std::uint64_t> ranks;
  for (std::uint32_t number = 0; number < identities_.size(); ++number) {
    const Identity& identity = identities_[number];
    const std::uint64_t of_server = firsts.try_emplace(identity.server, number).first->second;
    ranks.push_back((of_server << 32U) + firsts.try_emplace(identity.server + identity.client, number).first->second);
  }
  const auto place = [&ranks](const Bet& bet) { return std::tuple{ranks[bet.pair], bet.nonce, bet.line}; };
  if (!std::ranges::is_sorted(table_.bets(), {}, place)) std::ranges::sort(table_.bets(), {}, place);
}

// Takes the formula that fits most of a sample of the bets that name none, if the stated one does not.
void History::guess_formula() {
  constexpr std::size_t sample_size = 16;
  constexpr std::size_t longest_sampled = 10'000;
  std::vector<Given> sample;
  std::vector<bool> passed_over(table_.pair_count());
  for (const Bet& bet : table_.bets()) {
    if (sample.size() == sample_size) break;
    if (passed_over[bet.pair] || bet.rolls_length == 0 || bet.rolls_length > longest_sampled) continue;
    Receipt receipt = open_pair(bet.pair).receipt;
    receipt.first_index = table_.index_of(bet);
    receipt.rolls = table_.rolls_of(bet);
    passed_over[bet.pair] = receipt.server_seed.empty() || !unwrap(table_.pair(bet.pair).scheme).empty();
    if (!passed_over[bet.pair]) sample.push_back({receipt, {}, {}});
  }
  const auto fits = [&sample](const Formula& formula, std::size_t least_rolls) {
    std::size_t bets = 0;
    std::size_t rolls = 0;
    for (Given& given : sample) {
      given.receipt.scheme = formula.name;
      auto reading = read_claim(given, {});
      if (!reading) continue;
      Shown& shown = reading->claim.shown;
      shown.unordered = is_sorted(shown.rolls);
      if (shown.rolls.size() == 0 || count_agreeing(shown, reading->claim.derivation, SIZE_MAX) < shown.rolls.size())
        continue;
      ++bets;
      rolls += shown.rolls.size();
    }
    return 2 * bets >= sample.size() && rolls >= least_rolls;
  };
  if (fits(*find_formula(scheme_), 1)) return;
  for (const Formula& formula : formulas()) {
    if (!fits(formula, rolls_to_rule_out_chance(formula.shape(), true, most_other_formulas))) continue;
    scheme_ = formula.name;
    Finding finding{code::other_formula, {{"scheme", scheme_}}};
    finding.fix.emplace_back("scheme", scheme_);
    findings_.add(finding);
    return;
  }
}

std::size_t History::step(std::size_t count) {
  if (refusal_ || (!seeds_ && !(reader_ && accept(reader_->finish())))) return 0;
  if (!seeds_) begin();
  const auto& bets = table_.bets();
  for (; count > 0 && done_ < bets.size(); --count) check(bets[done_++]);
  return bets.size() - done_;
}

History::Pair History::open_pair(std::uint32_t number) const {
  Receipt receipt = table_.pair(number);
  if (unwrap(receipt.scheme).empty()) receipt.scheme = scheme_;
  ListedSeed joined = seeds_ ? seeds_->join(number, receipt) : ListedSeed{};
  receipt.server_seed = std::move(joined.seed);
  auto settings = read_settings(receipt);
  return {number, std::move(receipt), std::move(settings), joined.revealed_at};
}

void History::check(const Bet& bet) {
  // A row whose seed or commitment is written otherwise may still carry a run on.
  const bool same_seeds = pair_ && pair_->number == bet.pair;
  if (!same_seeds) {
    Pair pair = open_pair(bet.pair);
    if (!pair_ || identities_[bet.pair] != identities_[pair_->number] ||
        pair.receipt.server_seed != pair_->receipt.server_seed)
      end_run();
    pair_ = std::move(pair);
  }
  const bool of_other_game = bet.rolls_length == 0;
  const auto index =
      pair_->settings.and_then([&](const Derivation& d) { return read_index(*d.formula, table_.index_of(bet)); });
  const auto list = index.and_then([&](Index) { return read_roll_list(table_.rolls_of(bet), pair_->settings->shape); });
  if (of_other_game) {
    if (index && bet.index_length > 0) sequence_.add(bet, identities_[bet.pair], index->number, 1);
    return;
  }
  const bool has_seed = !pair_->receipt.server_seed.empty();
  const std::size_t count = list ? list->rolls.size() : 0;
  const bool lacks_nonce =
      count == 1 && bet.index_length == 0 && (table_.bets().size() > 1 || pair_->settings->formula->counts_bets());
  const bool is_new = count == 0 || lacks_nonce || (!has_seed && pair_->receipt.commitment.empty()) ||
                      sequence_.add(bet, identities_[bet.pair], index->number, count);
  if (!has_seed) {
    ++unrevealed_;
    unchecked_.add_silently();
    return;
  }
  if (!is_new) {
    ++duplicates_;
    return;
  }
  if (pair_->revealed_at > 0 && bet.time > pair_->revealed_at) findings_.add(code::seed_reused, {{"line", bet.line}});
  rolls_shown_ += count;

  const bool is_bet = count == 1 && list->first_number == 0;
  const bool follows = is_bet && run_.rolls.size() > 0 && bet.nonce == run_.bets.back()->nonce + 1 && !index->opening &&
                       (run_.bets.size() < longest_run_of_bets || !pair_->settings->formula->counts_bets());
  if (lacks_nonce) {
    unchecked_.add(bet.line, {code::missing_field, {{"field", "firstIndex"}}});
    return;
  }
  if (!follows) {
    end_run();
    run_.receipt = pair_->receipt;
    run_.receipt.first_index = table_.index_of(bet);
    if (is_bet) run_.rolls.shape = list->rolls.shape;
    if (!is_bet) run_.receipt.rolls = table_.rolls_of(bet);
  }
  run_.bets.push_back(&bet);
  if (is_bet) run_.rolls.cells.insert(run_.rolls.cells.end(), list->rolls.cells.begin(), list->rolls.cells.end());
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
  if (refusal_) {
    report.findings = {*refusal_};
    return report;
  }
  if (unrevealed_ > 0) findings_.add(code::unrevealed_bets, {{"count", unrevealed_}});
  report.checked = checker_.counts().checked + duplicates_;
  report.mismatched = checker_.counts().mismatched;
  report.unchecked = unchecked_.count();
  report.findings = findings_.list();
  report.verdict = verdict_of(checker_.proof(), rolls_shown_ + report.unchecked, findings_);
  return report;
}

}  // namespace fairdice
