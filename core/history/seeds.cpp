// Joins revealed seeds to commitments by hashing, never by the row that they stand in.

#include <unordered_set>

#include "../read/commitment.hpp"
#include "../read/settings.hpp"
#include "../slips/slips.hpp"
#include "bets.hpp"

namespace fairdice {
namespace {

std::vector<Terms> rules_with(const Terms& stated) {
  std::vector<Terms> rules{{}, {.commit_over = Form::bytes}};
  if (!formula_of(stated).commits_plainly()) rules.push_back(stated);
  return rules;
}

std::string_view take_seed_line(std::string_view& lines) { return trim(take_line(lines).substr(0, limit::seed_bytes)); }

// In a column of seeds, a short word in any language says that the seed is still to come.
bool is_absent(std::string_view seed) {
  return is_placeholder(seed) || (seed.size() <= 20 && !has_digit(seed) && !is_hex(seed) && !is_undecodable(seed));
}

// The pairs of each server seed that stands beside one commitment.
using ChainValues = std::map<std::string, std::vector<Pair*>>;

// By commitment, for those that stand beside some seed which does not open them.
std::map<std::string, ChainValues> possible_chains(std::deque<Pair>& pairs) {
  std::map<std::string, ChainValues> chains;
  for (const Pair& pair : pairs) {
    if (!pair.opens_itself) chains.try_emplace(pair.commitment());
  }
  if (chains.empty()) return chains;
  for (Pair& pair : pairs) {
    const std::string_view seed = unwrap(pair.own_seed());
    const auto chain = seed.size() == 64 ? chains.find(pair.commitment()) : chains.end();
    if (chain != chains.end()) chain->second[std::string(seed)].push_back(&pair);
  }
  return chains;
}

// Some sites commit once, to the end of a hash chain, and use its values as server seeds. Each then gets a commitment
// of its own, and promises the next.
void follow_chains(BetTable& table, bool confirmed, Findings& findings) {
  std::size_t hashes_left = 100 * limit::skipped_links;
  std::size_t skipped = 0;
  std::size_t count = 0;
  for (const auto& [root, values] : possible_chains(table.pairs)) {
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
      for (Pair* pair : values.at(seed)) pair->commit_to_own_seed();
      if (step->first != root) table.add_promise(sha256_hex(step->first), sha256_hex(seed));
      skipped += between;
      ++count;
    }
  }
  if (count > 1) findings.add(code::seed_chain, {{"count", count}});
  if (skipped > 0) findings.add(unless_confirmed({code::links_skipped, {{"count", skipped}}}, confirmed));
}

// By the fingerprints of commitments.
struct SeedIndex {
  std::unordered_map<std::uint64_t, const Pair*> opened;
  // The first seed that stands beside each, and does not open it.
  std::unordered_map<std::uint64_t, const Pair*> claimed;
  // Those of the seeds that stand beside another commitment.
  std::unordered_set<std::uint64_t> misplaced;

  void add(const Pair& source, const Terms& stated) {
    if (source.opens_itself) {
      opened[source.identity.server] = &source;
      return;
    }
    const std::string commitment = source.commitment();
    const std::string seed(source.own_seed());
    if (!commitment.empty() && !is_absent(seed) && read_commitment(seed) != commitment)
      claimed.emplace(source.identity.server, &source);
    for (const auto& [hash, spelling] : hashes_of({&seed, 1}, stated)) {
      opened.emplace(fingerprint(hash), &source);
      if (!commitment.empty()) misplaced.insert(fingerprint(hash));
    }
  }

  [[nodiscard]] const Pair* source_for(const Pair& pair) const {
    if (pair.commitment().empty()) return is_absent(pair.own_seed()) ? nullptr : &pair;
    // A false seed beside a commitment is not dropped because another row has the true one.
    const auto claim = claimed.find(pair.identity.server);
    if (claim != claimed.end() && (!pair.opens_itself || claim->second->is_listed)) return claim->second;
    const auto opener = opened.find(pair.identity.server);
    return opener == opened.end() ? nullptr : opener->second;
  }
};

}  // namespace

SeedsByHash hashes_of(std::span<const std::string> seeds, const Terms& stated) {
  SeedsByHash hashes;
  for (const std::string& seed : seeds) {
    for (const std::string& spelling : spellings(seed)) {
      for (const Terms& rule : rules_with(stated)) {
        if (const auto hash = commitment_of(spelling, rule)) hashes.emplace(*hash, spelling);
      }
    }
  }
  return hashes;
}

// A line that is no seed opens nothing, so it does no harm.
SeedsByHash list_seeds(std::string_view lines, const Terms& stated, BetTable& table) {
  std::vector<std::string> seeds;
  while (!lines.empty()) std::ranges::move(unlabelled(take_seed_line(lines)), std::back_inserter(seeds));
  Row row;
  for (const std::string& seed : seeds) {
    row.cells[Column::server_seed] = seed;
    if (!seed.empty()) table.add_seed(row);
  }
  return hashes_of(seeds, stated);
}

std::optional<Finding> unmatched_seeds(std::string_view lines, const Terms& stated, const BetTable& table) {
  std::unordered_set<std::uint64_t> commitments;
  for (const Pair& pair : table.pairs) commitments.insert(pair.identity.server);
  const auto is_stated = [&commitments](const auto& entry) { return commitments.contains(fingerprint(entry.first)); };
  std::vector<std::string_view> unmatched;
  while (!lines.empty()) {
    const std::string_view line = take_seed_line(lines);
    // A title has no digit.
    if (has_digit(line) && std::ranges::none_of(hashes_of(unlabelled(line), stated), is_stated))
      unmatched.push_back(line);
  }
  if (unmatched.empty()) return std::nullopt;
  return Finding{code::seed_unmatched, {{"count", unmatched.size()}, {"text", excerpt(unmatched.front())}}};
}

void join_seeds(BetTable& table, const Terms& stated, bool confirmed, Findings& findings) {
  const std::vector<Terms> rules = rules_with(stated);
  auto sources = std::views::join(std::array{std::views::all(table.pairs), std::views::all(table.listed_seeds)});
  for (Pair& source : sources) {
    source.opens_itself = std::ranges::any_of(
        rules, [&source](const Terms& rule) { return opens(source.commitment(), source.own_seed(), rule); });
    source.revealed = &source;
  }
  follow_chains(table, confirmed, findings);
  // Most files have each seed beside its commitment, and need no index.
  if (table.listed_seeds.empty() && std::ranges::all_of(table.pairs, &Pair::opens_itself)) return;

  SeedIndex index;
  for (const Pair& source : sources) index.add(source, stated);
  // Some files put each seed beside the next pair's commitment. Their rows claim nothing, and the time beside a seed
  // belongs to the next one.
  const auto is_misplaced = [&index](const Pair& one) { return index.misplaced.contains(one.identity.server); };
  if (std::ranges::any_of(table.pairs, is_misplaced) || std::ranges::any_of(table.listed_seeds, is_misplaced)) {
    index.claimed.clear();
    for (Pair& listed : table.listed_seeds) listed.revealed_at = {};
  }
  for (Pair& pair : table.pairs) {
    if (!pair.opens_itself || !table.listed_seeds.empty()) pair.revealed = index.source_for(pair);
  }
}

}  // namespace fairdice
