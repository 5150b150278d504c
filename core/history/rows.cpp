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
constexpr std::uint8_t field_end = 0xff;

std::uint64_t read_time(std::string_view text) { return read_number(text, limit::index).value_or(0); }

}  // namespace

std::uint32_t BetTable::pair_of(const HistoryRow& row) {
  const std::array fields{row.commitment, row.server_seed, row.client_seed, row.client_seed2,
                          row.scheme,     row.commit_over, row.dice,        row.sides};
  // Most rows share their pair with the row before.
  Bytes last = bets_.empty() ? Bytes{} : bytes_of(*pairs_[bets_.back().pair]);
  const bool same = std::ranges::all_of(fields, [&last](std::string_view field) {
    if (last.size() <= field.size() || last[field.size()] != field_end || compare_bytes(bytes_of(field), last) != 0)
      return false;
    last = last.subspan(field.size() + 1);
    return true;
  });
  if (same) return bets_.back().pair;

  std::string key;
  for (const std::string_view field : fields) key.append(field).push_back(static_cast<char>(field_end));
  const auto [entry, is_new] = pair_numbers_.try_emplace(key, static_cast<std::uint32_t>(pairs_.size()));
  if (is_new) {
    pairs_.push_back(&entry->first);
    key_bytes_ += key.size();
  }
  return entry->second;
}

void BetTable::add_bet(const HistoryRow& row) {
  const std::uint32_t pair = pair_of(row);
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
    receipt.*field = key.substr(0, key.find(static_cast<char>(field_end)));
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
