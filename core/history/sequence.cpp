#include "sequence.hpp"

#include "../report/codes.hpp"

namespace fairdice {

// Rows are one bet listed twice only if they are equal in every cell. Across tables, the cells cannot be compared.
const Code& Sequence::overlap(const Bet& bet, const Identity& identity) const {
  if (bet.nonce != last_->nonce || identity != identity_ || table_->rolls_of(bet) != table_->rolls_of(*last_))
    return code::nonce_repeated;
  if (bet.table != last_->table) return code::nonce_in_two_tables;
  return bet.others == last_->others ? code::duplicate_row : code::nonce_repeated;
}

bool Sequence::add(const Bet& bet, const Identity& identity, std::uint64_t first, std::size_t count) {
  const bool same_server = last_ != nullptr && identity.server == identity_.server;
  // A formula or a shape is one of a few values only while it stays the same. Chosen bet by bet, it picks the results.
  if (same_server && identity.settings != identity_.settings && !findings_->count_if_full(code::settings_vary))
    findings_->add(code::settings_vary, {{"line", bet.line}, {"otherLine", last_->line}});

  // The nonces of opening rolls lie far above all others.
  const bool continues = same_server && identity.client == identity_.client && bet.nonce - first <= last_->nonce;
  bool is_new = true;
  if (!continues) {
    if (first > 1) findings_->add(code::nonce_late, {{"line", bet.line}, {"nonce", first}});
    // A whole game ends with its reveal, so a second game on that seed was played with it known.
    if (same_server && last_count_ > 1 && count > 1)
      findings_->add(code::seed_reused, {{"line", bet.line}, {"otherLine", last_->line}});
  } else if (first > next_) {
    if (!findings_->count_if_full(code::nonce_gap))
      findings_->add(code::nonce_gap, {{"line", bet.line}, {"nonce", next_}, {"count", first - next_}});
  } else if (first < next_) {
    const Code& code = overlap(bet, identity);
    findings_->add(code, {{"line", bet.line}, {"otherLine", last_->line}, {"nonce", first}});
    is_new = code != code::duplicate_row;
    if (first + count < next_) return is_new;
  }
  last_ = &bet;
  identity_ = identity;
  next_ = first + count;
  last_count_ = count;
  return is_new;
}

}  // namespace fairdice
