#pragma once

// A betting history, held compactly: a million bets share a few thousand seed pairs.

#include <deque>
#include <map>
#include <optional>

#include "../receipt/receipt.hpp"
#include "../report/finding.hpp"

namespace fairdice {

// One row of a history, as text. Times are milliseconds since 1970. A row with no rolls only lists a seed.
struct HistoryRow {
  std::uint32_t line = 0;
  std::string_view commitment;
  std::string_view server_seed;
  std::string_view client_seed;
  std::string_view client_seed2;
  std::string_view scheme;
  std::string_view commit_over;
  std::string_view dice;
  std::string_view sides;
  std::string_view first_index;
  std::string_view rolls;
  // Whatever tells two bets apart: an id, or else a time and an amount.
  std::string_view identity;
  std::string_view time;
  std::string_view revealed_at;
};

struct Bet {
  std::uint32_t line;
  std::uint32_t pair;
  // Its index and rolls, in BetTable's text.
  std::uint32_t text_at;
  std::uint32_t index_length;
  std::uint32_t rolls_length;
  std::uint32_t identity;
  std::uint64_t time;
};

// A server seed as some row gives it, beside the commitment in that row.
struct ListedSeed {
  std::uint32_t line;
  std::string commitment;
  std::string seed;
  std::uint64_t revealed_at;
};

class BetTable {
 public:
  void add_bet(const HistoryRow& row);
  void add_seed(const HistoryRow& row);

  [[nodiscard]] const std::deque<Bet>& bets() const { return bets_; }
  [[nodiscard]] const std::vector<ListedSeed>& listed_seeds() const { return seeds_; }
  [[nodiscard]] std::size_t pair_count() const { return pairs_.size(); }
  // The seeds and settings that the bets of a pair share.
  [[nodiscard]] Receipt pair(std::uint32_t number) const;
  [[nodiscard]] std::string_view index_of(const Bet& bet) const {
    return std::string_view(text_).substr(bet.text_at, bet.index_length);
  }
  [[nodiscard]] std::string_view rolls_of(const Bet& bet) const {
    return std::string_view(text_).substr(bet.text_at + bet.index_length, bet.rolls_length);
  }
  // Roughly what is held, for the limit.
  [[nodiscard]] std::size_t bytes() const { return text_.size() + key_bytes_; }

 private:
  std::uint32_t pair_of(const HistoryRow& row);

  std::deque<Bet> bets_;
  std::string text_;
  std::map<std::string, std::uint32_t> pair_numbers_;
  std::vector<const std::string*> pairs_;
  std::vector<ListedSeed> seeds_;
  std::size_t key_bytes_ = 0;
};

// What sites write where a seed is not revealed yet.
bool is_placeholder(std::string_view seed);

}  // namespace fairdice
