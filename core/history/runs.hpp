#pragma once

// Rows become claims: a whole game, or a run of bets whose nonces follow one another.

#include <utility>

#include "../check/verify.hpp"
#include "../read/settings.hpp"
#include "sheets.hpp"

namespace fairdice {

struct Run {
  // The seeds and settings, with the first row's nonce. A whole game keeps its list as it was written.
  Receipt receipt;
  std::vector<const Bet*> bets;
  // One for each bet; empty for a whole game.
  Rolls rolls;
  // Of bets: what the receipt says, with every seed as it is written.
  std::optional<Terms> as_written;

  [[nodiscard]] bool of_bets() const { return !rolls.cells.empty(); }
};

// Gives each run to the proof, and explains those that have none row by row.
class RunChecker {
 public:
  RunChecker(const BetTable& table, Outcome& outcome) : table_(table), outcome_(outcome) {}

  VerifyOptions options{.may_search_formulas = false};
  // Over all the runs that were proved.
  std::optional<Proof> proof;

  void check(Run run) {
    if (!run.rolls.shape.decimal) sorted_ways_ &= sorted_ways(run.rolls);
    outcome_.checked += run.bets.size();
    if (run.of_bets() && broken_pair_ == run.bets.front()->pair) {
      outcome_.mismatched += run.bets.size();
      return;
    }
    // Most rows need no cleaning, and can go straight to the proof.
    if (run.as_written) {
      Account account{{*run.as_written, {}, {{run.rolls}}}};
      account.game.terms.commitment = run.receipt.commitment;
      const Judgement judgement = judge({&account, 1}, false);
      if (judgement.proof && !judgement.lists[0][0].reordered) {
        count_proved(*judgement.proof, run, *run.as_written);
        return;
      }
      // Where the seeds are in order and slips are no longer looked for, only the rows are left to compare.
      if (judgement.faults.size() == 1 && judgement.faults[0].kind == Fault::Kind::wrong_roll &&
          is_plain(run.receipt.client_seed) && outcome_.findings.gravest() == Severity::violation &&
          fruitless_searches_ >= most_fruitless_searches) {
        compare_rows(run, *run.as_written, is_sorted(run.rolls));
        return;
      }
    }
    if (run.of_bets()) run.receipt.rolls = spaced_rolls(run.rolls);
    options.diagnose = fruitless_searches_ < most_fruitless_searches;
    const Report report = verify(run.receipt, options);
    if (!report.proof) {
      explain_run(run, report);
      return;
    }
    count_proved(*report.proof, run, terms_in(report));
    if (!report.has(code::order_unchecked)) return;
    order_ignored_ |= run.of_bets();
    add_once(code::order_unchecked);
  }

  void finish() {
    // Dice in another order are excused only if the whole file is sorted one way.
    if (order_ignored_ && sorted_ways_ == 0) outcome_.findings.add(code::mixed_order);
    if (used_.size() > 1 && !outcome_.findings.has(code::settings_vary))
      outcome_.findings.add(code::formulas_differ, {{"count", used_.size()}});
    if (uncommitted_ > 0) outcome_.findings.add(code::no_commitment, {{"count", uncommitted_}});
  }

 private:
  // A search for slips costs as much as thousands of bets. After this many in vain, the file's trouble is no slip.
  static constexpr std::size_t most_fruitless_searches = 20;

  static Terms terms_in(const Report& report) {
    return read_settings(report.rolls.terms.value_or(Receipt{})).value_or(Terms{});
  }

  void count_proved(const Proof& more, const Run& run, const Terms& used) {
    if (proof) proof->join(more);
    if (!proof) proof = more;
    // A bet shows its own nonce, but a whole game's start is a setting.
    const Index first = run.of_bets() ? used.scheme->first_index : used.start();
    if (!formula_of(used).built_in() && !std::exchange(bias_told_, true)) report_bias(used, outcome_.findings);
    auto& uses = used_[used.formula.value_or("")];
    if (!uses.emplace(used.shape().dice, used.shape().sides, used.form(), first.number).second) return;
    Terms stated = used;
    stated.first_index = first;
    for (Finding& setting : settings_to_name(stated)) {
      if (named_once_.insert(setting.detail("field")->text + "=" + setting.detail("value")->text).second)
        outcome_.settings.push_back(std::move(setting));
    }
  }

  void explain_run(const Run& run, const Report& report) {
    const Bet& first = *run.bets.front();
    if (report.verdict == Verdict::invalid || (report.checked == 0 && report.verdict != Verdict::mismatch)) {
      for (const Bet* bet : run.bets) outcome_.add_unchecked(bet->line, report.findings.front());
      outcome_.checked -= run.bets.size();
      return;
    }
    const bool fails = report.verdict == Verdict::mismatch;
    fruitless_searches_ += fails ? 1 : 0;
    if (fails && (!run.of_bets() || report.commitment == Commitment::mismatch)) {
      outcome_.mismatched += run.bets.size();
      if (run.of_bets()) broken_pair_ = first.pair;
    } else if (fails && report.rolls.terms && report.rolls.shown.shape == run.rolls.shape) {
      compare_rows(run, terms_in(report), report.has(code::order_unchecked) || is_sorted(run.rolls));
    }

    for (const Finding& finding : report.findings) {
      // These name rolls by their place in a list, where a history names rows.
      const bool is_about_rolls = finding.detail("row") != nullptr || finding.code == code::more_findings;
      if (finding.code == code::no_commitment) {
        uncommitted_ += run.bets.size();
      } else if (finding.code == code::commitment_rule_unconfirmed || finding.code == code::biased_formula) {
        add_once(finding);
      } else if (finding.code.severity != Severity::note && !(run.of_bets() && is_about_rolls)) {
        if (told_.emplace(finding.code.name, first.pair).second || !run.of_bets()) add_at(first, finding);
      }
    }
  }

  void compare_rows(const Run& run, const Terms& terms, bool unordered) {
    const Roller roller(terms, terms.shape(), run.bets.size());
    const Rolls derived = roller.rolls(0, run.bets.size());
    for (std::size_t i = 0; i < derived.size(); ++i) {
      const bool reordered = !derived.shape.decimal && same_faces(run.rolls[i], derived[i]);
      if (same_roll(run.rolls[i], derived[i]) || (unordered && reordered) ||
          std::ranges::binary_search(derived.missing, i))
        continue;
      ++outcome_.mismatched;
      const Code& code = reordered ? code::roll_order : code::roll_differs;
      if (outcome_.findings.count_if_full(code)) continue;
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

  void add_at(const Bet& bet, Finding finding) {
    finding.details.emplace_back("line", bet.line);
    if (bet.id_length > 0) finding.details.emplace_back("id", excerpt(table_.id_of(bet)));
    // A fix is laid over a receipt, and a row is none.
    finding.fix.clear();
    outcome_.findings.add(finding);
  }

  void add_once(const Finding& finding) {
    if (!outcome_.findings.has(finding.code)) outcome_.findings.add(finding);
  }

  const BetTable& table_;
  Outcome& outcome_;
  std::set<std::string> named_once_;
  // For each formula: the dice, sides, form of commitment and start that it was used with.
  std::map<std::string, std::set<std::tuple<std::size_t, unsigned, Form, std::uint64_t>>> used_;
  bool bias_told_ = false;
  std::size_t uncommitted_ = 0;
  std::size_t fruitless_searches_ = 0;
  // The last pair whose seed does not open its commitment. Its other bets need no explaining.
  std::optional<std::uint32_t> broken_pair_;
  // What was said about a pair of seeds need not be said for each of its runs.
  std::set<std::pair<std::string_view, std::uint32_t>> told_;
  // Of single rolls: whether some fit only in another order, and the ways in which all are sorted.
  bool order_ignored_ = false;
  unsigned sorted_ways_ = either_way;
};

}  // namespace fairdice
