#include "bets.hpp"

#include <sys/random.h>
#include <unistd.h>

#include <cstring>
#include <utility>

#include "../kernel/sha256.hpp"
#include "../read/commitment.hpp"
#include "../report/codes.hpp"
#include "../report/limits.hpp"
#include "../text/unicode.hpp"

namespace fairdice {
namespace {

constexpr std::array shared_columns{Column::commitment, Column::server_seed, Column::client_seed, Column::client_seed2,
                                    Column::scheme,     Column::commit_over, Column::dice,        Column::sides,
                                    Column::salt,       Column::formula};
// Never a byte of UTF-8.
constexpr char field_end = '\xff';

// Of equal lengths. WebAssembly's memcmp takes a byte at a time, unless its length is one word.
bool same_text(std::string_view one, std::string_view other) {
  constexpr std::size_t word = sizeof(std::uint64_t);
  std::size_t at = 0;
  for (; at + word <= one.size(); at += word) {
    if (std::memcmp(&one[at], &other[at], word) != 0) return false;
  }
  return one.substr(at) == other.substr(at);
}

bool has_cells(std::string_view pair, const Row& row) {
  for (const Column column : shared_columns) {
    const std::string_view cell = row.cells[column];
    if (pair.size() <= cell.size() || pair[cell.size()] != field_end || !same_text(pair.substr(0, cell.size()), cell))
      return false;
    pair.remove_prefix(cell.size() + 1);
  }
  return true;
}

}  // namespace

std::uint64_t fingerprint(std::string_view text, std::uint64_t so_far) {
  static const std::array<std::uint64_t, 2> key = [] {
    Bytes32 drawn{};
    if (getentropy(drawn.data(), drawn.size()) != 0) drawn = sha256({});
    return std::array{load_big_endian<std::uint64_t>(drawn.data()) | 1U,
                      load_big_endian<std::uint64_t>(&drawn[8]) | 1U};
  }();
  const auto mix = [&so_far](std::uint64_t word) {
    for (const std::uint64_t odd : key) {
      so_far = (so_far ^ word) * odd;
      so_far ^= so_far >> 32U;
      word = 0;
    }
  };
  mix(text.size() + 1);
  std::uint64_t word = 0;
  for (; text.size() >= sizeof(word); text.remove_prefix(sizeof(word))) {
    std::memcpy(&word, text.data(), sizeof(word));
    mix(word);
  }
  for (const std::uint8_t byte : bytes_of(text)) word = (word << 8U) | byte;
  if (!text.empty()) mix(word);
  return so_far;
}

std::uint32_t BetTable::pair_of(const Row& row) {
  // Most rows share their pair with the row before.
  if (!pairs_.empty() && has_cells(pairs_[last_pair_], row)) return last_pair_;
  std::uint64_t print = 0;
  for (const Column column : shared_columns) print = fingerprint(row.cells[column], print);
  const auto [entry, is_new] = pair_numbers_.try_emplace(print, static_cast<std::uint32_t>(pairs_.size()));
  if (is_new) {
    std::string& text = pairs_.emplace_back();
    std::size_t length = shared_columns.size();
    for (const Column column : shared_columns) length += row.cells[column].size();
    text.reserve(length);
    for (const Column column : shared_columns) text.append(row.cells[column]).push_back(field_end);
    seed_bytes_ += length;
  }
  last_pair_ = entry->second;
  return entry->second;
}

void BetTable::add_bet(const Row& row) {
  const bool dated = !row.cells[Column::revealed_at].empty();
  if (dated && (seeds_.empty() || seeds_.back().seed != row.cells[Column::server_seed])) add_seed(row);
  const std::string_view id = row.cells[Column::id].substr(0, 64);
  const std::string_view index = unwrap(row.cells[Column::first_index]).substr(0, UINT8_MAX);
  const std::string_view rolls = row.cells[Column::rolls];
  std::string_view digits = index.substr(std::min(index.find_first_of("0123456789"), index.size()));
  digits = digits.substr(0, digits.find_first_of(".,"));
  // Opening rolls are counted apart from turns.
  const std::uint64_t apart = index.starts_with('o') || index.starts_with('O') ? 2 * limit::index : 0;
  bets_.push_back({apart + read_number(digits, limit::index).value_or(0), row.others, row.line, pair_of(row),
                   static_cast<std::uint32_t>(text_.size()), static_cast<std::uint32_t>(rolls.size()),
                   static_cast<std::uint8_t>(id.size()), static_cast<std::uint8_t>(index.size()), row.sheet, row.time});
  text_.append(id).append(index).append(rolls);
  note_time(row, Column::time, row.time);
  // Most rows repeat the promise of the row before.
  const std::uint64_t promise = fingerprint(row.cells[Column::next_commitment], last_pair_);
  if (std::exchange(last_promise_, promise) != promise)
    add_promise(row.cells[Column::commitment], row.cells[Column::next_commitment]);
}

void BetTable::note_time(const Row& row, Column column, Timestamp time) {
  // A word in the place of `revealedAt` says that it is still to come.
  const std::string_view text = row.cells[column];
  if (!is_known(time) && !unread_time_ && (column == Column::time ? !is_blank(text) : has_digit(text)))
    unread_time_ = {code::times_unread, {{"line", row.line}, {"text", excerpt(text)}}};
}

void BetTable::add_promise(std::string_view commitment, std::string_view next) {
  if (next.empty()) return;
  const auto from = read_commitment(commitment).transform([](const std::string& hash) { return fingerprint(hash); });
  const auto to = read_commitment(next).transform([](const std::string& hash) { return fingerprint(hash); });
  if (from && to && *from != *to && promises_.emplace(*from, *to).second) ++promiser_counts_[*to];
}

std::vector<std::uint64_t> BetTable::promised_by(std::uint64_t commitment) const {
  std::vector<std::uint64_t> promised;
  for (auto at = promises_.lower_bound({commitment, 0}); at != promises_.end() && at->first == commitment; ++at) {
    // A hash that stands beside several seeds is what the site had next on the day of the export.
    if (promiser_counts_.at(at->second) == 1) promised.push_back(at->second);
  }
  return promised;
}

void BetTable::add_seed(const Row& row) {
  const std::size_t split = row.cells[Column::commitment].size();
  const std::string_view both =
      seed_texts_.emplace_back(row.cells[Column::commitment]).append(row.cells[Column::server_seed]);
  seeds_.push_back({both.substr(0, split), both.substr(split), read_time(row.cells[Column::revealed_at])});
  seed_bytes_ += both.size();
  note_time(row, Column::revealed_at, seeds_.back().revealed_at);
  add_promise(row.cells[Column::commitment], row.cells[Column::next_commitment]);
}

void BetTable::replace_commitment(std::uint32_t pair_number, std::string_view commitment) {
  static_assert(shared_columns.front() == Column::commitment);
  std::string& pair = pairs_[pair_number];
  pair.replace(0, pair.find(field_end), commitment);
}

ByColumn<std::string_view> BetTable::cells_of(std::uint32_t pair_number) const {
  ByColumn<std::string_view> cells{};
  std::string_view rest = pairs_[pair_number];
  for (const Column column : shared_columns) {
    cells[column] = rest.substr(0, find_byte(rest, field_end));
    rest.remove_prefix(cells[column].size() + 1);
  }
  return cells;
}

std::string BetTable::commitment_of(std::uint32_t pair_number) const {
  return read_commitment(cells_of(pair_number)[Column::commitment]).value_or("");
}

}  // namespace fairdice
