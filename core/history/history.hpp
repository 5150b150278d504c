#pragma once

#include "formula_guess.hpp"
#include "runs.hpp"
#include "sequence.hpp"

namespace fairdice {

struct HistoryOptions {
  // For the rows that name none.
  std::string scheme;
  // For each field that the user has placed, its header.
  std::vector<Entry> columns;
  bool confirmed = false;
  Normalizer normalize = nullptr;
  // The player's own description, in the place of `scheme`.
  std::optional<std::string> formula = std::nullopt;
  // Server seeds that were revealed apart from the file, one a line.
  std::string seeds{};
};

struct HistoryReport : RowSummary {
  Verdict verdict = Verdict::invalid;
  // Columns are read by guess, and anyone can edit a file, so a mismatch accuses only with the player's word.
  bool accuses = false;
  std::vector<Finding> findings;
};

// Takes rows in any order, then checks them in steps, so that a caller can show progress and stop.
class History {
 public:
  explicit History(HistoryOptions options);

  // A file's text, cut anywhere. False once the history is refused, so that the caller can stop reading.
  bool read(std::string_view piece, bool is_last) { return !refusal_ && accept(reader_.read(piece, is_last)); }
  [[nodiscard]] const SheetReader& reader() const { return reader_; }
  // Checks up to `count` more bets, and returns how many are left.
  std::size_t step(std::size_t count);
  HistoryReport finish();

 private:
  bool accept(const auto& step) {
    if (!step) refusal_ = step.error();
    return step.has_value();
  }
  void begin();
  void check(const Bet& bet);
  void open_pair(std::uint32_t number);
  std::optional<Index> read_bet(const Bet& bet);
  void add_to_run(const Bet& bet, std::optional<Index> index);
  void end_run() {
    if (!run_.bets.empty()) runs_.check(std::exchange(run_, {}));
  }

  HistoryOptions options_;
  HistoryFormula formula_{options_.scheme, options_.formula.value_or("")};
  std::optional<Finding> refusal_;
  SearchGround ground_;
  BetTable table_;
  Outcome outcome_;
  SheetReader reader_{ground_, table_, outcome_};
  Sequence sequence_{table_, outcome_.findings};
  RunChecker runs_{table_, outcome_};
  std::size_t done_ = 0;
  // The pair of the last bet, and what it comes to.
  std::uint32_t pair_ = UINT32_MAX;
  Receipt receipt_;
  Expected<Terms> settings_;
  Shape shape_;
  Identity identity_;
  RollList list_;
  Run run_;
  // Every roll of the rows that were put to the proof.
  std::size_t rolls_shown_ = 0;
  std::size_t unrevealed_ = 0;
  bool has_begun_ = false;
};

}  // namespace fairdice
