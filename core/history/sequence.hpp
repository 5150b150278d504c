#pragma once

// What no single claim can see: a nonce that is used twice, settings that change within a seed, and the order of play.

#include "bets.hpp"

namespace fairdice {

// The bets of one seed pair, in the order of their nonces.
struct Stretch {
  const Pair* pair;
  std::uint64_t first_nonce;
  // That of the first bet after a gap, or else of the first bet.
  std::uint32_t line;
  // Among all the bets that were played.
  std::size_t begin;
  std::size_t end = 0;
  // The nonces between two bets that no bet has.
  std::uint64_t missing_within = 0;
  bool of_whole_games = true;
};

// Takes the bets in the order of server seed, client seed and nonce.
class Sequence {
 public:
  Sequence(const BetTable& table, Findings& findings) : table_(table), findings_(findings) {}

  // The bet used `count` indexes from `first`. False if the row only repeats an earlier one.
  bool add(const Bet& bet, const Identity& identity, const Terms& terms, std::uint64_t first, std::size_t count) {
    const bool same_server = last_ != nullptr && identity.server == identity_.server;
    // A formula or a shape is one of a few values only while it stays the same. Chosen bet by bet, it picks results.
    if (same_server && identity.settings != identity_.settings && !findings_.count_if_full(code::settings_vary))
      findings_.add(code::settings_vary, {{"line", bet.line}, {"otherLine", last_->line}});

    // The nonces of opening rolls lie far above all others.
    const bool continues = same_server && identity.client == identity_.client && bet.nonce - first <= last_->nonce;
    // A whole game ends with its reveal, so a second game on that seed was played with it known.
    if (!continues && same_server && last_count_ > 1 && count > 1)
      findings_.add(code::seed_reused, {{"line", bet.line}, {"otherLine", last_->line}});
    bool is_new = true;
    // Under a formula that takes no nonce, every bet on one pair has the same.
    if (continues && (first < next_ || !terms.scheme->takes_index)) {
      const Code& code = overlap(bet, identity);
      findings_.add(code, {{"line", bet.line}, {"otherLine", last_->line}, {"nonce", first}});
      is_new = code != code::duplicate_row;
      if (first + count < next_) return is_new;
    } else if (bet.nonce <= limit::index) {
      add_to_play(bet, continues, count);
    }
    last_ = &bet;
    identity_ = identity;
    next_ = first + count;
    last_count_ = count;
    return is_new;
  }

  std::deque<const Bet*> played;
  std::deque<Stretch> stretches;

 private:
  // Rows are one bet listed twice only if they are equal in every cell. Across sheets, the cells cannot be compared.
  [[nodiscard]] const Code& overlap(const Bet& bet, const Identity& identity) const {
    if (bet.nonce != last_->nonce || identity != identity_ || table_.rolls_of(bet) != table_.rolls_of(*last_))
      return code::nonce_repeated;
    if (bet.sheet != last_->sheet) return code::nonce_in_two_tables;
    if (bet.others == last_->others) return code::duplicate_row;
    // Two exports that overlap may number or price one bet differently.
    const bool may_be_one = bet.id_length > 0 && table_.id_of(bet) == table_.id_of(*last_) && is_known(bet.time);
    return may_be_one && bet.time == last_->time ? code::nonce_in_two_tables : code::nonce_repeated;
  }

  void add_to_play(const Bet& bet, bool continues, std::size_t count) {
    if (!continues) stretches.push_back({&table_.pairs[bet.pair], bet.nonce, bet.line, played.size()});
    Stretch& stretch = stretches.back();
    if (continues && bet.nonce > next_) {
      if (stretch.missing_within == 0) stretch.line = bet.line;
      stretch.missing_within += bet.nonce - next_;
    }
    played.push_back(&bet);
    stretch.end = played.size();
    stretch.of_whole_games &= count > 1;
  }

  const BetTable& table_;
  Findings& findings_;
  // The bet that reaches furthest so far within this pair of seeds, and the nonce after it.
  const Bet* last_ = nullptr;
  Identity identity_;
  std::uint64_t next_ = 0;
  std::size_t last_count_ = 0;
};

// Each way in which the order of play is broken, once for the whole history.
std::vector<Finding> breaks_of_order(const Sequence& sequence, const BetTable& table);

}  // namespace fairdice
