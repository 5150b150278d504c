#pragma once

// A betting history, held compactly: a million bets share a few thousand seed pairs. It also declares how their times
// are read, in timestamp.cpp, and how their seeds are joined, in seeds.cpp.

#include <deque>
#include <set>
#include <unordered_map>

#include "columns.hpp"

namespace fairdice {

// A keyed 64-bit hash. The key is drawn afresh for each run, so that no file can be made to collide under it.
std::uint64_t fingerprint(std::string_view text, std::uint64_t so_far = 0);

// Seconds since 1970, with the day first and with the month first, as 03/04/2026 may be meant. 0 if it cannot be.
using Timestamp = std::array<std::uint32_t, 2>;

inline constexpr std::uint32_t seconds_a_day = 86'400;

inline bool is_known(Timestamp time) { return time != Timestamp{}; }
// Unix time, or a date with or without a time of day. A word that we do not know could change it, so it is not read.
Timestamp read_time(std::string_view text);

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

// Fingerprints of what a pair comes to, however it was written.
struct Identity {
  // Of the commitment, or else of the server seed.
  std::uint64_t server = 0;
  std::uint64_t client = 0;
  // Of the client seeds exactly as they stand.
  std::uint64_t spelling = 0;
  // Known only once the history's formula is.
  std::uint64_t settings = 0;

  bool operator==(const Identity&) const = default;
};

// The seeds and settings that some bets share, or that a row lists without a bet.
struct Pair {
  explicit Pair(const Row& row);

  [[nodiscard]] ByColumn<std::string_view> cells() const;
  // Empty if it cannot be read.
  [[nodiscard]] std::string commitment() const;
  [[nodiscard]] std::string_view own_seed() const { return cells()[Column::server_seed]; }
  [[nodiscard]] std::string_view revealed_seed() const { return revealed == nullptr ? "" : revealed->own_seed(); }
  // With the revealed seed.
  [[nodiscard]] Receipt receipt() const;
  void commit_to_own_seed();

  std::string text;
  Identity identity;
  // Where the file gives a seed for its commitment, which need not open it.
  const Pair* revealed = nullptr;
  Timestamp revealed_at{};
  bool names_formula;
  bool is_listed = false;
  bool opens_itself = false;
};

class BetTable {
 public:
  void add_bet(const Row& row);
  void add_seed(const Row& row);
  // The site's word for the commitment that is to follow another.
  void add_promise(std::string_view commitment, std::string_view next);
  // After the last row. Server seeds stay in the order in which the file first shows them, and so do the client seeds
  // of each. Their bets go by nonce.
  void sort();

  [[nodiscard]] bool has_promises() const { return !promises_.empty(); }
  // Commitments are given by their fingerprints.
  [[nodiscard]] std::vector<std::uint64_t> promised_by(std::uint64_t commitment) const;
  [[nodiscard]] std::string_view id_of(const Bet& bet) const { return text(bet.text_at, bet.id_length); }
  [[nodiscard]] std::string_view index_of(const Bet& bet) const {
    return text(bet.text_at + bet.id_length, bet.index_length);
  }
  [[nodiscard]] std::string_view rolls_of(const Bet& bet) const {
    return text(bet.text_at + bet.id_length + bet.index_length, bet.rolls_length);
  }
  // Roughly what is held, for the limit.
  [[nodiscard]] std::size_t bytes() const { return text_.size() + seed_bytes_; }

  std::deque<Bet> bets;
  std::deque<Pair> pairs;
  std::deque<Pair> listed_seeds;
  // The first that is written and cannot be read.
  std::optional<Finding> unread_time;

 private:
  [[nodiscard]] std::string_view text(std::size_t at, std::size_t length) const {
    return std::string_view(text_).substr(at, length);
  }
  std::uint32_t pair_of(const Row& row);
  void note_time(const Row& row, Column column, Timestamp time);

  std::string text_;
  std::size_t seed_bytes_ = 0;
  std::unordered_map<std::uint64_t, std::uint32_t> pair_numbers_;
  std::uint32_t last_pair_ = 0;
  std::uint64_t last_promise_ = 0;
  std::set<std::pair<std::uint64_t, std::uint64_t>> promises_;
  std::unordered_map<std::uint64_t, std::size_t> promiser_counts_;
};

// The commitments that any spelling of these seeds could have: the usual SHA-256 of its text or bytes, or that of the
// `stated` formula.
SeedsByHash hashes_of(std::span<const std::string> seeds, const Terms& stated);
// Adds the seeds that were given apart from the file, one a line.
SeedsByHash list_seeds(std::string_view lines, const Terms& stated, BetTable& table);
// Names those of the same lines that open no pair's commitment.
std::optional<Finding> unmatched_seeds(std::string_view lines, const Terms& stated, const BetTable& table);
// Tells each pair where its seed is `revealed`.
void join_seeds(BetTable& table, const Terms& stated, bool confirmed, Findings& findings);

}  // namespace fairdice
