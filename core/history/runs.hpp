#pragma once

// Rows become claims: a whole game, or a run of bets whose nonces follow one another.

#include "../check/steps.hpp"
#include "settings_used.hpp"
#include "sheets.hpp"

namespace fairdice {

struct Run {
  // The seeds and settings, with the first row's nonce. A whole game keeps its list as it was written.
  Receipt receipt;
  std::vector<const Bet*> bets;
  // One for each bet; empty for a whole game.
  Rolls rolls;
  // Of bets: what the receipt says, with every seed as it is written.
  std::optional<Derivation> as_written;
};

struct RowCounts {
  // Rows compared with their seeds, and those of them that failed.
  std::size_t checked = 0;
  std::size_t mismatched = 0;
};

// Gives each run to the proof, and explains those that have none row by row.
class RunChecker {
 public:
  RunChecker(const BetTable& table, VerifyOptions options, Unchecked& unchecked, Findings& findings)
      : table_(&table), options_(std::move(options)), unchecked_(&unchecked), findings_(&findings) {}

  void check(Run run);
  void finish();
  // For a formula that was found by search. The finding that offers it withholds the pass.
  void trust(std::string formula) { options_.formula = std::move(formula); }

  [[nodiscard]] const RowCounts& counts() const { return counts_; }
  // Over all the runs that were proved.
  [[nodiscard]] const std::optional<Proof>& proof() const { return proof_; }
  [[nodiscard]] const SettingsUsed& settings() const { return settings_; }

 private:
  void count_proved(const Proof& proof, const Run& run, const Derivation& used);
  void explain_run(const Run& run);
  void compare_rows(const Run& run, const Derivation& derivation, bool unordered);
  void add_at(const Bet& bet, Finding finding);

  const BetTable* table_;
  VerifyOptions options_;
  Unchecked* unchecked_;
  Findings* findings_;
  RowCounts counts_;
  std::optional<Proof> proof_;
  SettingsUsed settings_;
  bool bias_told_ = false;
  std::size_t uncommitted_ = 0;
  std::size_t fruitless_searches_ = 0;
  // What was last said about a pair of seeds, and need not be said for each of its runs.
  std::map<std::string_view, std::uint32_t> told_;
  // Of single rolls: whether some fit only in another order, and whether any is low first or high first.
  bool order_ignored_ = false;
  bool any_rising_ = false;
  bool any_falling_ = false;
};

}  // namespace fairdice
