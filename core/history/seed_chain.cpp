#include "seed_index.hpp"

#include "../kernel/sha256.hpp"
#include "../read/commitment.hpp"
#include "../report/codes.hpp"
#include "../report/limits.hpp"
#include "../text/unicode.hpp"

namespace fairdice {
namespace {

// The pairs of each server seed that stands beside one commitment.
using ChainValues = std::map<std::string, std::vector<std::uint32_t>>;

// By commitment, for those that stand beside some seed which does not open them.
std::map<std::string, ChainValues> possible_chains(const BetTable& table, const SeedIndex& seeds) {
  std::map<std::string, ChainValues> chains;
  for (std::uint32_t pair = 0; pair < table.pair_count(); ++pair) {
    if (!seeds.opens_itself(pair)) chains.try_emplace(table.commitment_of(pair));
  }
  for (std::uint32_t pair = 0; pair < table.pair_count() && !chains.empty(); ++pair) {
    const std::string_view seed = unwrap(table.cells_of(pair)[Column::server_seed]);
    const auto chain = seed.size() == 64 ? chains.find(table.commitment_of(pair)) : chains.end();
    if (chain != chains.end()) chain->second[std::string(seed)].push_back(pair);
  }
  return chains;
}

}  // namespace

bool follow_seed_chains(BetTable& table, const SeedIndex& seeds, bool confirmed, Findings& findings) {
  std::size_t hashes_left = 100 * limit::skipped_links;
  std::size_t skipped = 0;
  std::size_t count = 0;
  for (const auto& [root, values] : possible_chains(table, seeds)) {
    // For the commitment and each seed, the nearest seed that hashes to it, and how many lie between.
    std::map<std::string, std::pair<std::string, std::size_t>> steps;
    for (const auto& [seed, pairs] : values) {
      std::string hash = sha256_hex(seed);
      std::size_t between = 0;
      for (; hash != root && !values.contains(hash) && between < limit::skipped_links && hashes_left > 0;
           --hashes_left, ++between)
        hash = sha256_hex(hash);
      steps.try_emplace(hash, seed, between);
    }
    for (auto step = steps.find(root); step != steps.end(); step = steps.find(step->second.first)) {
      const auto& [seed, between] = step->second;
      for (const std::uint32_t pair : values.at(seed)) table.replace_commitment(pair, sha256_hex(seed));
      if (step->first != root) table.add_promise(sha256_hex(step->first), sha256_hex(seed));
      skipped += between;
      ++count;
    }
  }
  if (count > 1) findings.add(code::seed_chain, {{"count", count}});
  if (skipped > 0) findings.add(unless_confirmed({code::links_skipped, {{"count", skipped}}}, confirmed));
  return count > 0;
}

}  // namespace fairdice
