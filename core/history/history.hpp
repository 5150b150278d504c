#pragma once

#include "formula_guess.hpp"
#include "pieces.hpp"
#include "runs.hpp"
#include "seed_index.hpp"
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
  std::string seeds{};  // NOLINT(*-redundant-member-init): lets a caller leave it out
};

struct HistoryReport : RowCounts {
  Verdict verdict = Verdict::invalid;
  // Columns are read by guess, and anyone can edit a file, so a mismatch accuses only with the player's word.
  bool accuses = false;
  std::vector<Finding> findings;
  // What a pass must name.
  std::vector<Finding> settings;
  // Of the first sheet.
  std::vector<std::string> headers;
  std::vector<MappedColumn> mapping;
};

// Takes rows in any order, then checks them in steps, so that a caller can show progress and stop.
class History {
 public:
  explicit History(const HistoryOptions& options);

  // A file's text, cut anywhere. False once the history is refused, so that the caller can stop reading.
  bool read(std::string_view piece, bool is_last);
  [[nodiscard]] bool counts_entries() const { return pieces_.counts_entries(); }
  // Or entries, of a JSON document.
  [[nodiscard]] std::uint32_t lines_read() const { return reader_ ? reader_->line() : 0; }
  // Checks up to `count` more bets, and returns how many are left.
  std::size_t step(std::size_t count);
  HistoryReport finish();

 private:
  bool accept(const Expected<void>& step);
  void begin();
  void list_seeds(std::string_view text, SearchGround& ground);
  [[nodiscard]] std::optional<Finding> unmatched_seed() const;
  [[nodiscard]] std::vector<Receipt> sample_bets() const;
  bool extend_run(const Bet& bet);
  [[nodiscard]] std::string rolls_of(const Bet& bet, Shape shape) const;
  [[nodiscard]] SeedPair open_pair(std::uint32_t number) const;
  void check(const Bet& bet);
  void start_run(const Bet& bet, const SeedPair& pair, std::optional<Index> index);
  void end_run();

  bool confirmed_;
  HistoryFormula formula_;
  Outcome outcome_;
  std::optional<Finding> refusal_;
  BetTable table_;
  // Each line of the seeds that were given apart, and the commitments that it could have.
  std::vector<std::pair<std::string, std::vector<std::string>>> given_seeds_;
  PieceReader pieces_;
  std::optional<SheetReader> reader_;
  std::optional<SeedIndex> seeds_;
  Sequence sequence_{table_, outcome_.findings};
  RunChecker checker_;
  std::size_t done_ = 0;
  std::optional<SeedPair> pair_;
  Run run_;
  // Every roll of the rows that were put to the proof, and the rows that only repeat another.
  std::size_t rolls_shown_ = 0;
  std::size_t duplicates_ = 0;
  std::size_t unrevealed_ = 0;
};

}  // namespace fairdice
