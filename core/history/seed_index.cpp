#include "seed_index.hpp"

#include <unordered_set>

#include "../read/commitment.hpp"
#include "../read/settings.hpp"
#include "../text/unicode.hpp"

namespace fairdice {
namespace {

// In a column of seeds, a short word in any language says that the seed is still to come.
bool is_absent(std::string_view seed) {
  return is_placeholder(seed) || (seed.size() <= 20 && !has_digit(seed) && !is_hex(seed) && !is_undecodable(seed));
}

}  // namespace

SeedIndex::SeedIndex(const BetTable& table, const Terms& stated)
    : table_(&table), stray_(table.pair_count() + table.listed_seeds().size()) {
  std::vector<Terms> rules(2);
  rules.back().commit_over = Form::bytes;
  if (!formula_of(stated).commits_plainly()) rules.push_back(stated);
  for (std::uint32_t number = 0; number < stray_.size(); ++number) {
    const ListedSeed listed = source(number);
    const std::string commitment = read_commitment(listed.commitment).value_or("");
    stray_[number] =
        std::ranges::none_of(rules, [&](const Terms& rule) { return opens(commitment, listed.seed, rule); });
  }
  // Most files have each seed beside its commitment, and need no index.
  if (!table.listed_seeds().empty() || std::ranges::count(stray_, true) > 0) index_by_hash(rules);
}

void SeedIndex::index_by_hash(std::span<const Terms> rules) {
  std::unordered_set<std::uint64_t> commitments(2 * stray_.size());
  opened_.reserve(stray_.size());
  std::vector<std::uint64_t> misplaced;
  for (std::uint32_t number = 0; number < stray_.size(); ++number) {
    const ListedSeed listed = source(number);
    const std::string commitment = read_commitment(listed.commitment).value_or("");
    const std::uint64_t key = fingerprint(commitment);
    commitments.insert(key);
    if (!stray_[number]) {
      opened_[key] = number;
      continue;
    }
    const bool absent = is_absent(listed.seed) || read_commitment(listed.seed).value_or("?") == commitment;
    if (!absent && !commitment.empty()) claimed_.emplace(key, number);
    for (const std::string& spelling : spellings(listed.seed)) {
      for (const Terms& rule : rules) {
        const auto hash = commitment_of(spelling, rule);
        if (hash) opened_.emplace(fingerprint(*hash), number);
        if (hash && !commitment.empty()) misplaced.push_back(fingerprint(*hash));
      }
    }
  }
  shifted_ = std::ranges::any_of(misplaced, [&commitments](std::uint64_t key) { return commitments.contains(key); });
}

ListedSeed SeedIndex::source(std::uint32_t number) const {
  if (number >= table_->pair_count()) return table_->listed_seeds()[number - table_->pair_count()];
  const auto cells = table_->cells_of(number);
  return {cells[Column::commitment], cells[Column::server_seed]};
}

ListedSeed SeedIndex::join(std::uint32_t pair_number) const {
  const ListedSeed own = source(pair_number);
  if (!stray_[pair_number] && table_->listed_seeds().empty()) return own;
  const auto commitment = read_commitment(own.commitment);
  if (!commitment) return {own.commitment, is_absent(own.seed) ? "" : own.seed};
  const std::uint64_t key = fingerprint(*commitment);
  // A false seed beside a commitment is not dropped because another row has the true one.
  const auto claimed = claimed_.find(key);
  if (claimed != claimed_.end() && !shifted_ && (stray_[pair_number] || claimed->second >= table_->pair_count()))
    return source(claimed->second);
  const auto opened = opened_.find(key);
  ListedSeed listed = opened == opened_.end() ? ListedSeed{} : source(opened->second);
  // In a shifted file the time beside a seed belongs to the next one.
  if (shifted_) listed.revealed_at = {};
  return listed;
}

}  // namespace fairdice
