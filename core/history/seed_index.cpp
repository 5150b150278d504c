#include "seed_index.hpp"

#include "../receipt/commitment.hpp"

namespace fairdice {
namespace {

std::optional<Bytes32> key_of(std::string_view commitment) {
  Bytes32 key{};
  return decode_hex(read_commitment(commitment).value_or(""), key) ? std::optional(key) : std::nullopt;
}

// The commitments that a seed can open, the likeliest first. Stops at `wanted`.
std::vector<Bytes32> hashes_of(std::string_view seed, const std::optional<Bytes32>& wanted) {
  std::vector<Bytes32> hashes;
  for (const std::string& spelling : spellings(seed)) {
    hashes.push_back(sha256(bytes_of(spelling)));
    if (hashes.back() == wanted) break;
    if (const auto raw = decode_hex(without_0x(spelling))) hashes.push_back(sha256(bytes_of(*raw)));
    if (hashes.back() == wanted) break;
  }
  return hashes;
}

}  // namespace

SeedIndex::SeedIndex(const BetTable& table) : table_(table) {
  const std::size_t sources = table.pair_count() + table.listed_seeds().size();
  std::map<Bytes32, std::uint32_t> strays;
  for (std::uint32_t number = 0; number < sources; ++number) {
    const ListedSeed listed = source(number);
    const auto commitment = key_of(listed.commitment);
    if (is_placeholder(listed.seed) || (commitment && key_of(listed.seed) == commitment)) continue;
    const std::vector<Bytes32> hashes = hashes_of(listed.seed, commitment);
    if (commitment && hashes.back() == *commitment) {
      opened_[*commitment] = number;
      continue;
    }
    if (commitment) claimed_.emplace(*commitment, number);
    for (const Bytes32& hash : hashes) {
      opened_.emplace(hash, number);
      if (commitment) strays.emplace(hash, number);
    }
  }
  for (std::uint32_t number = 0; number < sources && !shifted_ && !strays.empty(); ++number) {
    const auto commitment = key_of(source(number).commitment);
    shifted_ = commitment && strays.contains(*commitment);
  }
}

ListedSeed SeedIndex::source(std::uint32_t number) const {
  if (number >= table_.pair_count()) return table_.listed_seeds()[number - table_.pair_count()];
  Receipt pair = table_.pair(number);
  return {0, std::move(pair.commitment), std::move(pair.server_seed), 0};
}

SeedIndex::Joined SeedIndex::join(const Receipt& pair) const {
  const auto commitment = key_of(pair.commitment);
  if (!commitment) return {is_placeholder(pair.server_seed) ? "" : pair.server_seed};
  const auto opened = opened_.find(*commitment);
  const auto claimed = claimed_.find(*commitment);
  if (opened == opened_.end() && (shifted_ || claimed == claimed_.end())) return {};
  ListedSeed listed = source((opened != opened_.end() ? opened : claimed)->second);
  // In a shifted file the time beside a seed belongs to the next one.
  return {std::move(listed.seed), shifted_ ? 0 : listed.revealed_at};
}

}  // namespace fairdice
