#pragma once

// A betting history, held compactly: a million bets share a few thousand seed pairs.

#include <deque>
#include <set>
#include <unordered_map>

#include "../text/bytes.hpp"
#include "columns.hpp"
#include "timestamp.hpp"

namespace fairdice {

// A keyed 64-bit hash. The key is drawn afresh for each run, so that no file can be made to collide under it.
std::uint64_t fingerprint(std::string_view text, std::uint64_t so_far = 0);

struct Row {
  std::uint32_t line = 0;
  std::uint16_t sheet = 0;
  ByColumn<std::string_view> cells{};
  // The fingerprint of the cells that are no part of a receipt.
  std::uint64_t others = 0;
  Timestamp time{};
};

struct Bet {
  // The number in its nonce, for ordering.
  std::uint64_t nonce;
  std::uint64_t others;
  std::uint32_t line;
  std::uint32_t pair;
  // Where its id, nonce and rolls lie in BetTable's text.
  std::uint32_t text_at;
  std::uint32_t rolls_length;
  std::uint8_t id_length;
  std::uint8_t index_length;
  std::uint16_t sheet;
  Timestamp time;
};

// A server seed as some row gives it, beside the commitment in that row.
struct ListedSeed {
  std::string_view commitment;
  std::string_view seed;
  Timestamp revealed_at{};
};

class BetTable {
 public:
  void add_bet(const Row& row);
  void add_seed(const Row& row);
  // The site's word for the commitment that is to follow another.
  void add_promise(std::string_view commitment, std::string_view next);
  void replace_commitment(std::uint32_t pair_number, std::string_view commitment);

  [[nodiscard]] std::deque<Bet>& bets() { return bets_; }
  [[nodiscard]] const std::deque<Bet>& bets() const { return bets_; }
  [[nodiscard]] const std::vector<ListedSeed>& listed_seeds() const { return seeds_; }
  [[nodiscard]] bool has_promises() const { return !promises_.empty(); }
  // Commitments are given by their fingerprints.
  [[nodiscard]] std::vector<std::uint64_t> promised_by(std::uint64_t commitment) const;
  // The first that is written and cannot be read.
  [[nodiscard]] const std::optional<Finding>& unread_time() const { return unread_time_; }
  [[nodiscard]] std::size_t pair_count() const { return pairs_.size(); }
  // The seeds and settings that the bets of a pair share.
  [[nodiscard]] ByColumn<std::string_view> cells_of(std::uint32_t pair_number) const;
  [[nodiscard]] std::string commitment_of(std::uint32_t pair_number) const;
  [[nodiscard]] std::string_view id_of(const Bet& bet) const { return text(bet.text_at, bet.id_length); }
  [[nodiscard]] std::string_view index_of(const Bet& bet) const {
    return text(bet.text_at + bet.id_length, bet.index_length);
  }
  [[nodiscard]] std::string_view rolls_of(const Bet& bet) const {
    return text(bet.text_at + bet.id_length + bet.index_length, bet.rolls_length);
  }
  // Roughly what is held, for the limit.
  [[nodiscard]] std::size_t bytes() const { return text_.size() + seed_bytes_; }

 private:
  [[nodiscard]] std::string_view text(std::size_t at, std::size_t length) const {
    return std::string_view(text_).substr(at, length);
  }
  std::uint32_t pair_of(const Row& row);
  void note_time(const Row& row, Column column, Timestamp time);

  std::deque<Bet> bets_;
  std::string text_;
  std::deque<std::string> pairs_;
  std::unordered_map<std::uint64_t, std::uint32_t> pair_numbers_;
  std::uint32_t last_pair_ = 0;
  std::uint64_t last_promise_ = 0;
  std::set<std::pair<std::uint64_t, std::uint64_t>> promises_;
  std::unordered_map<std::uint64_t, std::size_t> promiser_counts_;
  std::optional<Finding> unread_time_;
  std::vector<ListedSeed> seeds_;
  // What those point to.
  std::deque<std::string> seed_texts_;
  std::size_t seed_bytes_ = 0;
};

}  // namespace fairdice
