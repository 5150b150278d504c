#include "history.hpp"

#include <utility>

#include "../receipt/roll_list.hpp"
#include "../report/codes.hpp"
#include "../report/limits.hpp"
#include "../selftest/self_test.hpp"
#include "../text/order.hpp"
#include "../text/unicode.hpp"
#include "formula_guess.hpp"

namespace fairdice {
namespace {

constexpr std::size_t most_diagnosed = 1000;

std::uint64_t short_hash(const std::string& text) {
  return load_big_endian<std::uint64_t>(sha256(bytes_of(text)).data());
}

bool is_plain(const Formula& formula, const char* placeholder, const std::string& seed) {
  return formula.uses(placeholder) ? !seed.empty() && !has_hidden(seed) : seed.empty();
}

}  // namespace

History::History(std::string_view scheme, Normalizer normalize) : scheme_(scheme), normalize_(normalize) {
  Receipt receipt;
  receipt.scheme = scheme;
  if (const auto settings = read_settings(receipt); settings) {
    scheme_ = settings->formula->name;
  } else {
    findings_.add(settings.error());
  }
  if (!self_test_passed()) findings_.add(code::self_test_failed);
}

bool History::add(const HistoryRow& row) {
  if (findings_.gravest() == Severity::error) return false;
  if (table_.bets().size() + table_.listed_seeds().size() == limit::history_rows ||
      table_.bytes() > limit::file_bytes) {
    findings_.add(code::too_many_rows, {{"limit", limit::history_rows}, {"bytes", limit::file_bytes}});
    return false;
  }
  if (!trim(row.rolls).empty()) {
    table_.add_bet(row);
  } else if (trim(row.first_index).empty() && !(row.server_seed.empty() && row.commitment.empty())) {
    table_.add_seed(row);
  } else {
    add_unreadable(row.line, {code::missing_field, {{"field", "rolls"}}});
  }
  return true;
}

void History::add_unreadable(std::uint32_t line, const Finding& cause) {
  Finding finding{code::unreadable_row, {{"line", line}, {"cause", cause.code.name}}};
  finding.details.insert(finding.details.end(), cause.details.begin(), cause.details.end());
  findings_.add(finding);
  ++report_.unchecked;
}

void History::begin() {
  seeds_ = std::make_unique<SeedIndex>(table_);
  if (const Formula* guess = guess_formula(table_, *seeds_, *find_formula(scheme_))) {
    scheme_ = guess->name;
    Finding finding{code::other_formula, {{"scheme", scheme_}}};
    finding.fix.emplace_back("scheme", scheme_);
    findings_.add(finding);
  }
  const auto& bets = table_.bets();
  order_ = order_by(bets.size(), [&bets](std::uint32_t a, std::uint32_t b) { return bets[a].pair < bets[b].pair; });
}

std::size_t History::step(std::size_t count) {
  if (findings_.gravest() == Severity::error) return 0;
  if (!seeds_) begin();
  for (; count > 0 && done_ < order_.size(); --count, ++done_) {
    const std::uint32_t number = table_.bets()[order_[done_]].pair;
    if (!pair_ || pair_->number != number) pair_ = open_pair(number);
    check(order_[done_], *pair_);
  }
  return order_.size() - done_;
}

History::Pair History::open_pair(std::uint32_t number) const {
  Receipt receipt = table_.pair(number);
  if (unwrap(receipt.scheme).empty()) receipt.scheme = scheme_;
  SeedIndex::Joined joined = seeds_->join(receipt);
  receipt.server_seed = std::move(joined.seed);
  Pair pair{number, receipt, read_settings(receipt), joined.revealed_at, 0, 0, {}};
  if (!pair.settings) return pair;
  const auto opening = open_commitment(receipt, pair.settings->commit_over);
  if (!opening) {
    pair.settings = std::unexpected(opening.error());
    return pair;
  }
  const Formula& formula = *pair.settings->formula;
  pair.server = short_hash(opening->commitment.empty() ? opening->seed_hash : opening->commitment);
  pair.client = static_cast<std::uint32_t>(
      short_hash(receipt.client_seed + '\xff' + receipt.client_seed2 + '\xff' + std::string(formula.name)));
  const bool as_stated = opening->status != Opening::Status::mismatch && !opening->exchanged &&
                         opening->form == pair.settings->commit_over;
  const bool keyed = formula.key == Form::text || is_hex(opening->seed);
  if (as_stated && keyed && !opening->seed.empty() && is_plain(formula, "{C}", receipt.client_seed) &&
      is_plain(formula, "{D}", receipt.client_seed2)) {
    pair.roller.emplace(
        Derivation{&formula, opening->seed, receipt.client_seed, receipt.client_seed2, {}, pair.settings->shape});
  }
  return pair;
}

void History::check(std::uint32_t bet_number, Pair& pair) {
  const Bet& bet = table_.bets()[bet_number];
  if (!pair.settings) {
    add_unreadable(bet.line, pair.settings.error());
    return;
  }
  const auto index = read_index(*pair.settings->formula, table_.index_of(bet));
  const auto rolls = read_rolls(table_.rolls_of(bet), pair.settings->shape);
  const std::size_t count = rolls ? rolls->size() : 0;
  const bool lacks_nonce = count == 1 && trim(table_.index_of(bet)).empty();
  const bool has_seed = !pair.receipt.server_seed.empty();
  if (index && count > 0 && !lacks_nonce && (has_seed || !pair.receipt.commitment.empty())) {
    const auto result =
        std::hash<std::string_view>{}({reinterpret_cast<const char*>(rolls->cells.data()), rolls->cells.size()});
    usages_.push_back({index->number, static_cast<std::uint32_t>(count), bet_number, pair.server,
                       pair.client + (index->opening ? 1 : 0), static_cast<std::uint32_t>(result)});
  }
  if (!has_seed) {
    ++unrevealed_;
    ++report_.unchecked;
    return;
  }
  if (pair.revealed_at > 0 && bet.time > pair.revealed_at) findings_.add(code::seed_reused, {{"line", bet.line}});

  if (count == 1 && !rolls->shape.decimal) {
    any_rising_ |= !std::ranges::is_sorted(rolls->cells, std::greater{});
    any_falling_ |= !std::ranges::is_sorted(rolls->cells);
  }
  if (pair.roller && index && count == 1) {
    derived_.cells.resize(rolls->cells.size());
    pair.roller->roll(*index, derived_.cells);
    if (derived_.cells == rolls->cells) {
      ++report_.checked;
      uncommitted_ += unwrap(pair.receipt.commitment).empty() ? 1 : 0;
      return;
    }
  }
  if (lacks_nonce) {
    add_unreadable(bet.line, {code::missing_field, {{"field", "firstIndex"}}});
  } else {
    check_closely(bet, pair, count);
  }
}

// The same check as for a single receipt. A lone bet among others is not searched for slips: its neighbours rule them
// out.
void History::check_closely(const Bet& bet, Pair& pair, std::size_t roll_count) {
  Receipt receipt = pair.receipt;
  receipt.first_index = table_.index_of(bet);
  receipt.rolls = table_.rolls_of(bet);
  VerifyOptions options;
  options.normalize = normalize_;
  options.diagnose =
      (roll_count > 1 || !unwrap(table_.pair(pair.number).scheme).empty()) && diagnosed_ < most_diagnosed;
  const Report report = verify(std::move(receipt), options);
  if (report.verdict == Verdict::invalid) {
    add_unreadable(bet.line, report.findings.front());
    return;
  }
  ++(report.checked > 0 || report.verdict == Verdict::mismatch ? report_.checked : report_.unchecked);
  report_.mismatched += report.verdict == Verdict::mismatch ? 1 : 0;
  diagnosed_ += report.verdict == Verdict::verified ? 0 : 1;

  for (const Finding& finding : report.findings) {
    const std::string_view name = finding.code.name;
    if (name == code::no_commitment.name) {
      ++uncommitted_;
    } else if (name == code::order_unchecked.name && roll_count == 1 && report.reading &&
               report.verdict != Verdict::mismatch) {
      const Roller roller(*report.reading);
      const Finding reordered{code::roll_order,
                              {{"line", bet.line},
                               {"index", format_index(*report.reading->formula, roller.index_at(0))},
                               {"shown", format_rolls(report.shown)},
                               {"derived", format_rolls(roller.rolls(0, 1))},
                               {"sides", report.shown.shape.sides}}};
      if (++reordered_count_ <= Findings::most_per_code) reordered_.push_back(reordered);
    } else if (name == code::order_unchecked.name || name == code::commitment_rule_unconfirmed.name) {
      if (!findings_.has(finding.code)) findings_.add(finding);
    } else if (name == code::commitment_differs.name || name == code::commit_over.name) {
      if (!std::exchange(pair.reported, true)) add_at(bet, finding);
    } else if (finding.code.severity != Severity::note && (name != code::late_start.name || roll_count > 1)) {
      add_at(bet, finding);
    }
  }
}

void History::add_at(const Bet& bet, Finding finding) {
  finding.details.emplace_back("line", bet.line);
  finding.fix.clear();
  findings_.add(finding);
}

HistoryReport History::finish() {
  step(SIZE_MAX);
  if (table_.bets().empty() && report_.unchecked == 0 && findings_.gravest() != Severity::error)
    findings_.add(code::no_bets);
  check_sequence(usages_, table_, findings_);
  // Dice in another order are excused only if the whole file is sorted one way.
  if (any_rising_ && any_falling_) {
    for (const Finding& finding : reordered_) findings_.add(finding);
    report_.mismatched += reordered_count_;
  } else if (reordered_count_ > 0 && !findings_.has(code::order_unchecked)) {
    findings_.add(code::order_unchecked);
  }
  if (unrevealed_ > 0) findings_.add(code::unrevealed_bets, {{"count", unrevealed_}});
  if (uncommitted_ > 0) findings_.add(code::no_commitment, {{"count", uncommitted_}});
  report_.findings = findings_.list();
  report_.verdict = findings_.verdict(report_.checked > 0);
  return report_;
}

}  // namespace fairdice
