#pragma once

// Rows become claims: a whole game, or a run of bets whose nonces follow one another.

#include <set>

#include "../check/verify.hpp"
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
};

// Gives each run to the proof, and explains those that have none row by row.
class RunChecker {
 public:
  RunChecker(const BetTable& table, VerifyOptions options, Outcome& outcome)
      : table_(&table), options_(std::move(options)), outcome_(&outcome) {}

  void check(Run run);
  void finish();
  // For a formula that was found by search. The finding that offers it withholds the pass.
  void trust(std::string formula) { options_.formula = std::move(formula); }

  // Over all the runs that were proved.
  [[nodiscard]] const std::optional<Proof>& proof() const { return proof_; }
  // Each formula and setting of those was one of a few that the operator could have picked, so a pass names them.
  [[nodiscard]] const std::vector<Finding>& settings() const { return settings_; }

 private:
  void count_proved(const Proof& proof, const Run& run, const Terms& used);
  void name_settings(const Terms& used, bool of_bets);
  void explain_run(const Run& run, const Report& report);
  void compare_rows(const Run& run, const Terms& terms, bool unordered);
  void add_at(const Bet& bet, Finding finding);

  const BetTable* table_;
  VerifyOptions options_;
  Outcome* outcome_;
  std::optional<Proof> proof_;
  std::vector<Finding> settings_;
  std::set<std::string> named_once_;
  // For each formula: the dice, sides, form of commitment and start that it was used with.
  std::map<std::string, std::set<std::tuple<std::size_t, unsigned, Form, std::uint64_t>>> used_;
  bool bias_told_ = false;
  std::size_t uncommitted_ = 0;
  std::size_t fruitless_searches_ = 0;
  // The last pair whose seed does not open its commitment. Its other bets need no explaining.
  std::optional<std::uint32_t> broken_pair_;
  // What was last said about a pair of seeds, and need not be said for each of its runs.
  std::map<std::string_view, std::uint32_t> told_;
  // Of single rolls: whether some fit only in another order, and whether any is low first or high first.
  bool order_ignored_ = false;
  bool any_rising_ = false;
  bool any_falling_ = false;
};

}  // namespace fairdice
