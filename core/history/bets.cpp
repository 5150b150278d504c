#include "bets.hpp"

#include <sys/random.h>
#include <unistd.h>

#include <utility>

#include "../read/commitment.hpp"
#include "../read/settings.hpp"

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

Pair::Pair(const Row& row)
    : names_formula(!is_blank(row.cells[Column::scheme]) || is_description(row.cells[Column::formula])) {
  std::size_t length = shared_columns.size();
  for (const Column column : shared_columns) length += row.cells[column].size();
  text.reserve(length);
  for (const Column column : shared_columns) text.append(row.cells[column]).push_back(field_end);
  const auto hash = read_commitment(row.cells[Column::commitment]);
  const std::string_view client = row.cells[Column::client_seed];
  const std::string_view second = row.cells[Column::client_seed2];
  identity = {.server = hash ? fingerprint(*hash) : fingerprint(unwrap(row.cells[Column::server_seed]), 1),
              .client = fingerprint(cleaned(second), fingerprint(cleaned(client))),
              .spelling = fingerprint(second, fingerprint(client))};
}

ByColumn<std::string_view> Pair::cells() const {
  ByColumn<std::string_view> found{};
  std::string_view rest = text;
  for (const Column column : shared_columns) {
    found[column] = rest.substr(0, find_byte(rest, field_end));
    rest.remove_prefix(found[column].size() + 1);
  }
  return found;
}

std::string Pair::commitment() const { return read_commitment(cells()[Column::commitment]).value_or(""); }

Receipt Pair::receipt() const {
  ByColumn<std::string_view> shown = cells();
  shown[Column::server_seed] = revealed_seed();
  return receipt_of(shown);
}

void Pair::commit_to_own_seed() {
  static_assert(shared_columns.front() == Column::commitment);
  const std::string hash = sha256_hex(unwrap(own_seed()));
  text.replace(0, text.find(field_end), hash);
  identity.server = fingerprint(hash);
  opens_itself = true;
}

std::uint32_t BetTable::pair_of(const Row& row) {
  // Most rows share their pair with the row before.
  if (!pairs.empty() && has_cells(pairs[last_pair_].text, row)) return last_pair_;
  std::uint64_t print = 0;
  for (const Column column : shared_columns) print = fingerprint(row.cells[column], print);
  const auto [entry, is_new] = pair_numbers_.try_emplace(print, static_cast<std::uint32_t>(pairs.size()));
  if (is_new) seed_bytes_ += pairs.emplace_back(row).text.size();
  return last_pair_ = entry->second;
}

void BetTable::add_bet(const Row& row) {
  const bool dated = !row.cells[Column::revealed_at].empty();
  if (dated && (listed_seeds.empty() || listed_seeds.back().own_seed() != row.cells[Column::server_seed]))
    add_seed(row);
  const std::string_view id = row.cells[Column::id].substr(0, 64);
  const std::string_view index = unwrap(row.cells[Column::first_index]).substr(0, UINT8_MAX);
  const std::string_view rolls = row.cells[Column::rolls];
  const auto first_digit = std::ranges::find_if(index, is_digit);
  const std::string_view digits(first_digit,
                                std::find_if(first_digit, index.end(), [](char c) { return c == '.' || c == ','; }));
  // Opening rolls are counted apart from turns.
  const std::uint64_t apart = index.starts_with('o') || index.starts_with('O') ? 2 * limit::index : 0;
  bets.push_back({apart + read_number(digits, limit::index).value_or(0), row.others, row.line, pair_of(row),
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
  if (!is_known(time) && !unread_time && (column == Column::time ? !is_blank(text) : has_digit(text)))
    unread_time = {code::times_unread, {{"line", row.line}, {"text", excerpt(text)}}};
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
  Pair& listed = listed_seeds.emplace_back(row);
  listed.is_listed = true;
  listed.revealed_at = read_time(row.cells[Column::revealed_at]);
  seed_bytes_ += listed.text.size();
  note_time(row, Column::revealed_at, listed.revealed_at);
  add_promise(row.cells[Column::commitment], row.cells[Column::next_commitment]);
}

void BetTable::sort() {
  // For each pair, the first that has its server seed, and the first that also has its client seed.
  std::vector<std::array<std::uint32_t, 2>> firsts(pairs.size());
  for (const std::size_t clients : {0U, 1U}) {
    pair_numbers_.clear();
    for (std::uint32_t number = 0; number < pairs.size(); ++number) {
      const Identity& own = pairs[number].identity;
      firsts[number][clients] = pair_numbers_.try_emplace(own.server + (clients * own.client), number).first->second;
    }
  }
  const auto place = [&firsts](const Bet& bet) {
    return std::tuple{firsts[bet.pair][0], firsts[bet.pair][1], bet.nonce, bet.line};
  };
  if (!std::ranges::is_sorted(bets, {}, place)) std::ranges::sort(bets, {}, place);
}

}  // namespace fairdice
