#include "rows.hpp"

#include <algorithm>

#include "../report/limits.hpp"
#include "../text/bytes.hpp"
#include "../text/unicode.hpp"

namespace fairdice {
namespace {

constexpr std::array shared_fields{&Receipt::commitment,   &Receipt::server_seed, &Receipt::client_seed,
                                   &Receipt::client_seed2, &Receipt::scheme,      &Receipt::commit_over,
                                   &Receipt::dice,         &Receipt::sides};
// Never a byte of UTF-8.
constexpr char field_end = '\xff';

std::uint64_t read_time(std::string_view text) { return read_number(text, limit::index).value_or(0); }

}  // namespace

void BetTable::add_bet(const HistoryRow& row) {
  key_.clear();
  for (const std::string_view field : {row.commitment, row.server_seed, row.client_seed, row.client_seed2, row.scheme,
                                       row.commit_over, row.dice, row.sides}) {
    key_.append(field).push_back(field_end);
  }
  std::uint32_t pair = bets_.empty() ? 0 : bets_.back().pair;
  if (bets_.empty() || *pairs_[pair] != key_) {
    const auto [entry, is_new] = pair_numbers_.try_emplace(key_, static_cast<std::uint32_t>(pairs_.size()));
    if (is_new) {
      pairs_.push_back(&entry->first);
      key_bytes_ += key_.size();
    }
    pair = entry->second;
  }
  if (!row.revealed_at.empty() && (seeds_.empty() || seeds_.back().seed != row.server_seed)) add_seed(row);
  const auto narrow = [](std::size_t number) { return static_cast<std::uint32_t>(number); };
  bets_.push_back({row.line, pair, narrow(text_.size()), narrow(row.first_index.size()), narrow(row.rolls.size()),
                   narrow(std::hash<std::string_view>{}(row.identity)), read_time(row.time)});
  text_.append(row.first_index).append(row.rolls);
}

void BetTable::add_seed(const HistoryRow& row) {
  seeds_.push_back({row.line, std::string(row.commitment), std::string(row.server_seed), read_time(row.revealed_at)});
  key_bytes_ += row.commitment.size() + row.server_seed.size();
}

Receipt BetTable::pair(std::uint32_t number) const {
  Receipt receipt;
  std::string_view key = *pairs_[number];
  for (const auto field : shared_fields) {
    receipt.*field = key.substr(0, key.find(field_end));
    key.remove_prefix((receipt.*field).size() + 1);
  }
  return receipt;
}

bool is_placeholder(std::string_view seed) {
  constexpr auto words = std::to_array<std::string_view>(
      {"n/a", "na", "null", "none", "hidden", "active", "pending", "unrevealed", "not revealed", "—", "–"});
  seed = unwrap(seed);
  if (seed.find_first_not_of("-?*.") == std::string_view::npos) return true;
  return seed.size() <= 12 && std::ranges::find(words, lower_case(seed)) != words.end();
}

}  // namespace fairdice
