#include "succession.hpp"

#include <set>

#include "../kernel/sha256.hpp"
#include "../read/commitment.hpp"
#include "../report/codes.hpp"
#include "../report/limits.hpp"
#include "../text/unicode.hpp"

namespace fairdice {
namespace {

std::string commitment_in(const BetTable& table, std::uint32_t pair) {
  return read_commitment(table.cells_of(pair)[Column::commitment]).value_or("");
}

// The first and the last of some bets: in the file, and by their times where they have any.
struct Extent {
  const Bet* top = nullptr;
  const Bet* bottom = nullptr;
  const Bet* earliest = nullptr;
  const Bet* latest = nullptr;

  void add(const Extent& more) {
    if (top == nullptr) *this = more;
    if (more.top->line < top->line) top = more.top;
    if (more.bottom->line > bottom->line) bottom = more.bottom;
    if (!earliest->time.is_known() || more.earliest->time.is_before(earliest->time)) earliest = more.earliest;
    if (!latest->time.is_known() || latest->time.is_before(more.latest->time)) latest = more.latest;
  }
};

std::vector<Extent> extents_of_pairs(const BetTable& table) {
  std::vector<Extent> extents(table.pair_count());
  for (const Bet& bet : table.bets()) extents[bet.pair].add({&bet, &bet, &bet, &bet});
  return extents;
}

// A link gives away all those before it, and a site that could go back to one would choose among their results.
std::optional<Finding> out_of_order(std::span<const Extent> chain) {
  const bool is_newest_first = chain.back().top->line < chain.front().top->line;
  for (std::size_t at = 1; at < chain.size(); ++at) {
    const Extent& before = chain[at - 1];
    const Extent& link = chain[at];
    const bool has_times = before.latest->time.is_known() && link.earliest->time.is_known();
    if (has_times && link.earliest->time.is_before(before.latest->time))
      return Finding{code::bets_out_of_order, {{"line", link.earliest->line}, {"otherLine", before.latest->line}}};
    const Bet& last = *(is_newest_first ? before.top : before.bottom);
    const Bet& first = *(is_newest_first ? link.bottom : link.top);
    if (!has_times && (first.line < last.line) != is_newest_first)
      return Finding{code::bets_out_of_order, {{"line", first.line}, {"otherLine", last.line}}};
  }
  return std::nullopt;
}

// The pairs of each server seed that stands beside one commitment.
using Links = std::map<std::string_view, std::vector<std::uint32_t>>;

// By commitment, for those that stand beside some seed which does not open them.
std::map<std::string, Links> possible_chains(const BetTable& table, const SeedIndex& seeds) {
  std::map<std::string, Links> chains;
  const auto seed_of = [&table](std::uint32_t pair) { return unwrap(table.cells_of(pair)[Column::server_seed]); };
  for (std::uint32_t pair = 0; pair < table.pair_count(); ++pair) {
    if (!seeds.opens_itself(pair) && seed_of(pair).size() == 64) chains.try_emplace(commitment_in(table, pair));
  }
  for (std::uint32_t pair = 0; pair < table.pair_count() && !chains.empty(); ++pair) {
    const auto chain = chains.find(commitment_in(table, pair));
    if (chain != chains.end() && seed_of(pair).size() == 64) chain->second[seed_of(pair)].push_back(pair);
  }
  return chains;
}

struct Step {
  const Links::value_type* link;
  std::size_t skipped;
};

// For the commitment and each seed, the nearest seed that hashes to it.
std::map<std::string, Step> steps_between(const std::string& root, const Links& links, std::size_t& hashes_left) {
  std::map<std::string, Step> steps;
  for (const auto& link : links) {
    std::string hash = sha256_hex(link.first);
    std::size_t skipped = 0;
    for (; hash != root && !links.contains(hash) && skipped < limit::skipped_links && hashes_left > 0;
         --hashes_left, ++skipped)
      hash = sha256_hex(hash);
    steps.emplace(std::move(hash), Step{&link, skipped});
  }
  return steps;
}

}  // namespace

bool follow_seed_chains(BetTable& table, const SeedIndex& seeds, bool confirmed, Findings& findings) {
  const std::map<std::string, Links> by_commitment = possible_chains(table, seeds);
  if (by_commitment.empty()) return false;
  const std::vector<Extent> extents = extents_of_pairs(table);
  std::size_t hashes_left = 100 * limit::skipped_links;
  std::size_t skipped = 0;
  std::size_t count = 0;
  std::vector<std::pair<std::uint32_t, std::string>> relinked;
  for (const auto& [root, links] : by_commitment) {
    const auto steps = steps_between(root, links, hashes_left);
    std::vector<Extent> chain;
    for (auto step = steps.find(root); step != steps.end(); step = steps.find(std::string(step->second.link->first))) {
      const auto& [seed, pairs] = *step->second.link;
      skipped += step->second.skipped;
      chain.emplace_back();
      for (const std::uint32_t pair : pairs) {
        chain.back().add(extents[pair]);
        if (!seeds.opens_itself(pair)) relinked.emplace_back(pair, sha256_hex(seed));
      }
    }
    if (chain.size() < 2) continue;
    count += chain.size();
    if (const auto fault = out_of_order(chain)) findings.add(unless_confirmed(*fault, confirmed));
  }
  // Last, since the links point into the table.
  for (const auto& [pair, commitment] : relinked) table.replace_commitment(pair, commitment);
  if (count > 0) findings.add(code::seed_chain, {{"count", count}});
  if (skipped > 0) findings.add(unless_confirmed({code::links_skipped, {{"count", skipped}}}, confirmed));
  return !relinked.empty();
}

void check_promises(const BetTable& table, bool confirmed, Findings& findings) {
  if (table.promises().empty()) return;
  const std::vector<Extent> extents = extents_of_pairs(table);
  std::map<std::string, Extent> used;
  for (std::uint32_t pair = 0; pair < table.pair_count(); ++pair) used[commitment_in(table, pair)].add(extents[pair]);
  std::map<std::string, std::set<std::string>> promisers;
  for (const auto& [pair, next] : table.promises()) {
    const auto hash = read_commitment(next);
    if (hash && *hash != commitment_in(table, pair)) promisers[*hash].insert(commitment_in(table, pair));
  }
  // One commitment came first, and nobody promised it. Any other took the place of one that was promised.
  std::vector<const Bet*> unpromised;
  for (const auto& [commitment, extent] : used) {
    if (!promisers.contains(commitment)) unpromised.push_back(extent.earliest);
  }
  for (const auto& [next, from] : promisers) {
    // A hash that stands beside several seeds is what the site had next on the day of the export.
    if (from.size() > 1) continue;
    const Bet& promiser = *used[*from.begin()].earliest;
    const auto could_follow = [&promiser](const Bet* bet) {
      return bet != &promiser && !bet->time.is_before(promiser.time);
    };
    const bool is_broken = used.contains(next) ? !could_follow(used[next].earliest)
                                               : unpromised.size() > 1 && std::ranges::any_of(unpromised, could_follow);
    if (!is_broken) continue;
    findings.add(unless_confirmed({code::next_commitment_differs, {{"line", promiser.line}, {"text", excerpt(next)}}},
                                  confirmed));
    return;
  }
}

}  // namespace fairdice
