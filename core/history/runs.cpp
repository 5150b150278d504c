#include "runs.hpp"

#include <utility>

#include "../read/settings.hpp"
#include "../report/codes.hpp"
#include "../text/unicode.hpp"

namespace fairdice {
namespace {

// A search for slips costs as much as thousands of bets. After this many in vain, the file's trouble is no slip.
constexpr std::size_t most_fruitless_searches = 20;

// The findings that name rolls by their place in a list, where a history names rows.
bool is_about_rolls(const Finding& finding) {
  return finding.detail("row") != nullptr || finding.code == code::more_findings;
}

Terms terms_in(const Report& report) { return read_settings(report.rolls.terms.value_or(Receipt{})).value_or(Terms{}); }

Judgement judge_as_written(const Run& run, const Terms& written) {
  Account account{{written, {}, {{run.rolls}}}};
  account.game.terms.commitment = run.receipt.commitment;
  return judge({&account, 1}, false);
}

}  // namespace

void RunChecker::check(Run run) {
  const bool of_bets = run.rolls.size() > 0;
  for (std::size_t i = 0; i < run.rolls.size() && !run.rolls.shape.decimal; ++i) {
    any_rising_ |= !std::ranges::is_sorted(run.rolls[i], std::greater{});
    any_falling_ |= !std::ranges::is_sorted(run.rolls[i]);
  }
  if (of_bets && broken_pair_ == run.bets.front()->pair) {
    outcome_->checked += run.bets.size();
    outcome_->mismatched += run.bets.size();
    return;
  }
  // Most rows need no cleaning, and can go straight to the proof.
  if (run.as_written) {
    const Judgement judgement = judge_as_written(run, *run.as_written);
    if (judgement.proof && !judgement.lists[0][0].reordered) {
      count_proved(*judgement.proof, run, *run.as_written);
      return;
    }
    // Where the seeds are in order and slips are no longer looked for, only the rows are left to compare.
    if (judgement.faults.size() == 1 && judgement.faults[0].kind == Fault::Kind::wrong_roll &&
        is_plain(run.receipt.client_seed) && outcome_->findings.gravest() == Severity::violation &&
        fruitless_searches_ >= most_fruitless_searches) {
      outcome_->checked += run.bets.size();
      compare_rows(run, *run.as_written, is_sorted(run.rolls));
      return;
    }
  }
  if (of_bets) run.receipt.rolls = spaced_rolls(run.rolls);
  options_.diagnose = fruitless_searches_ < most_fruitless_searches;
  const Report report = verify(run.receipt, options_);
  if (!report.proof) {
    explain_run(run, report);
    return;
  }
  count_proved(*report.proof, run, terms_in(report));
  if (!report.has(code::order_unchecked)) return;
  order_ignored_ |= of_bets;
  if (!outcome_->findings.has(code::order_unchecked)) outcome_->findings.add(code::order_unchecked);
}

void RunChecker::count_proved(const Proof& proof, const Run& run, const Terms& used) {
  if (proof_) proof_->join(proof);
  if (!proof_) proof_ = proof;
  outcome_->checked += run.bets.size();
  name_settings(used, run.rolls.size() > 0);
  if (!formula_of(used).built_in() && !std::exchange(bias_told_, true)) report_bias(used, outcome_->findings);
}

// A bet shows its own nonce, but a whole game's start is a setting.
void RunChecker::name_settings(const Terms& used, bool of_bets) {
  const Index first = of_bets ? used.scheme->first_index : used.start();
  if (!used_[used.formula.value_or("")]
           .insert({used.shape().dice, used.shape().sides, used.form(), first.number})
           .second)
    return;
  Terms stated = used;
  stated.first_index = first;
  for (Finding& setting : settings_to_name(stated)) {
    if (named_once_.insert(setting.detail("field")->text + "=" + setting.detail("value")->text).second)
      settings_.push_back(std::move(setting));
  }
}

void RunChecker::explain_run(const Run& run, const Report& report) {
  const bool of_bets = run.rolls.size() > 0;
  const Bet& first = *run.bets.front();
  if (report.verdict == Verdict::invalid || (report.checked == 0 && report.verdict != Verdict::mismatch)) {
    for (const Bet* bet : run.bets) outcome_->add_unchecked(bet->line, report.findings.front());
    return;
  }
  outcome_->checked += run.bets.size();
  const bool fails = report.verdict == Verdict::mismatch;
  fruitless_searches_ += fails ? 1 : 0;
  if (fails && (!of_bets || report.commitment == Commitment::mismatch)) {
    outcome_->mismatched += run.bets.size();
    if (of_bets) broken_pair_ = first.pair;
  } else if (fails && report.rolls.terms && report.rolls.shown.shape == run.rolls.shape) {
    compare_rows(run, terms_in(report), report.has(code::order_unchecked) || is_sorted(run.rolls));
  }

  for (const Finding& finding : report.findings) {
    if (finding.code == code::no_commitment) {
      uncommitted_ += run.bets.size();
    } else if (finding.code == code::commitment_rule_unconfirmed || finding.code == code::biased_formula) {
      if (!outcome_->findings.has(finding.code)) outcome_->findings.add(finding);
    } else if (finding.code.severity != Severity::note && !(of_bets && is_about_rolls(finding))) {
      const auto [last, is_first] = told_.try_emplace(finding.code.name, first.pair);
      if (is_first || std::exchange(last->second, first.pair) != first.pair || !of_bets) add_at(first, finding);
    }
  }
}

void RunChecker::compare_rows(const Run& run, const Terms& terms, bool unordered) {
  const Roller roller(terms, terms.shape(), run.bets.size());
  const Rolls derived = roller.rolls(0, run.bets.size());
  for (std::size_t i = 0; i < derived.size(); ++i) {
    const bool reordered = !derived.shape.decimal && same_faces(run.rolls[i], derived[i]);
    if (same_roll(run.rolls[i], derived[i]) || (unordered && reordered) ||
        std::ranges::binary_search(derived.missing, i))
      continue;
    ++outcome_->mismatched;
    const Code& code = reordered ? code::roll_order : code::roll_differs;
    if (outcome_->findings.count_if_full(code)) continue;
    Terms of_bet = terms;
    of_bet.first_index = roller.index_at(i);
    const Receipt bet = write_terms(of_bet);
    add_at(*run.bets[i], {code,
                          {{"index", bet.first_index},
                           {"terms", fragment_of(bet)},
                           {"shown", format_roll(run.rolls[i], run.rolls.shape)},
                           {"derived", format_roll(derived[i], derived.shape)},
                           {"sides", derived.shape.sides}}});
  }
}

void RunChecker::add_at(const Bet& bet, Finding finding) {
  finding.details.emplace_back("line", bet.line);
  if (bet.id_length > 0) finding.details.emplace_back("id", excerpt(table_->id_of(bet)));
  // A fix is laid over a receipt, and a row is none.
  finding.fix.clear();
  outcome_->findings.add(finding);
}

void RunChecker::finish() {
  // Dice in another order are excused only if the whole file is sorted one way.
  if (order_ignored_ && any_rising_ && any_falling_) outcome_->findings.add(code::mixed_order);
  if (used_.size() > 1 && !outcome_->findings.has(code::settings_vary))
    outcome_->findings.add(code::formulas_differ, {{"count", used_.size()}});
  if (uncommitted_ > 0) outcome_->findings.add(code::no_commitment, {{"count", uncommitted_}});
}

}  // namespace fairdice
