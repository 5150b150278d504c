#pragma once

#include <memory>

#include "../receipt/verify.hpp"
#include "seed_index.hpp"
#include "sequence.hpp"

namespace fairdice {

struct HistoryReport {
  Verdict verdict = Verdict::invalid;
  // Rows: those compared with their seeds, those of them that failed, and those that could not be compared.
  std::size_t checked = 0;
  std::size_t mismatched = 0;
  std::size_t unchecked = 0;
  std::vector<Finding> findings;
};

// Takes rows in any order, then checks them in steps, so that a caller can show progress and stop.
class History {
 public:
  // `scheme` serves the rows that name none.
  explicit History(std::string_view scheme, Normalizer normalize = nullptr);

  // False once the history is refused, so that the caller can stop reading.
  bool add(const HistoryRow& row);
  void add_unreadable(std::uint32_t line, const Finding& cause);
  // Checks up to `count` more bets, and returns how many are left.
  std::size_t step(std::size_t count);
  HistoryReport finish();

 private:
  // What the bets of one seed pair share.
  struct Pair {
    std::uint32_t number;
    Receipt receipt;
    Expected<Settings> settings;
    std::uint64_t revealed_at = 0;
    std::uint64_t server = 0;
    std::uint32_t client = 0;
    // Present when the seeds need no leniency, so that a bet that fits needs no closer look.
    std::optional<Roller> roller;
    bool reported = false;
  };

  void begin();
  [[nodiscard]] Pair open_pair(std::uint32_t number) const;
  void check(std::uint32_t bet_number, Pair& pair);
  void check_closely(const Bet& bet, Pair& pair, std::size_t roll_count);
  void add_at(const Bet& bet, Finding finding);

  std::string scheme_;
  Normalizer normalize_;
  BetTable table_;
  std::unique_ptr<SeedIndex> seeds_;
  std::vector<std::uint32_t> order_;
  std::size_t done_ = 0;
  std::optional<Pair> pair_;
  std::deque<Usage> usages_;
  Rolls derived_;

  Findings findings_;
  HistoryReport report_;
  std::size_t unrevealed_ = 0;
  std::size_t uncommitted_ = 0;
  std::size_t diagnosed_ = 0;
  // Single rolls: those that fit only in another order, and whether any is low first or high first.
  std::vector<Finding> reordered_;
  std::size_t reordered_count_ = 0;
  bool any_rising_ = false;
  bool any_falling_ = false;
};

}  // namespace fairdice
