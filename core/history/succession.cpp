#include "succession.hpp"

#include <set>

#include "../read/commitment.hpp"
#include "../report/codes.hpp"
#include "../text/unicode.hpp"

namespace fairdice {
namespace {

std::string commitment_in(const BetTable& table, std::uint32_t pair) {
  return read_commitment(table.cells_of(pair)[Column::commitment]).value_or("");
}

// The first bet of each pair, in the file's order.
std::vector<const Bet*> first_bets(const BetTable& table) {
  std::vector<const Bet*> firsts(table.pair_count());
  for (const Bet& bet : table.bets()) {
    if (firsts[bet.pair] == nullptr || bet.line < firsts[bet.pair]->line) firsts[bet.pair] = &bet;
  }
  return firsts;
}

// A link gives away all those before it, so they must have been used in the chain's order.
std::optional<Finding> out_of_order(std::span<const Bet* const> chain) {
  const bool is_newest_first = chain.back()->line < chain.front()->line;
  for (std::size_t at = 1; at < chain.size(); ++at) {
    const Bet& before = *chain[at - 1];
    const Bet& bet = *chain[at];
    const bool has_times = before.time > 0 && bet.time > 0;
    if (has_times ? bet.time < before.time : (bet.line < before.line) != is_newest_first)
      return Finding{code::bets_out_of_order, {{"line", bet.line}, {"otherLine", before.line}}};
  }
  return std::nullopt;
}

}  // namespace

bool follow_seed_chains(BetTable& table, const SeedIndex& seeds, bool confirmed, Findings& findings) {
  // By the stated commitment and the seed's hash.
  std::multimap<std::pair<std::string, std::string>, std::uint32_t> strays;
  for (std::uint32_t pair = 0; pair < table.pair_count(); ++pair) {
    const std::string_view seed = seeds.opens_itself(pair) ? "" : unwrap(table.cells_of(pair)[Column::server_seed]);
    if (seed.size() == 64)
      strays.emplace(std::pair{commitment_in(table, pair), commitment_of(seed, {}).value_or("")}, pair);
  }
  if (strays.empty()) return false;
  const std::vector<const Bet*> firsts = first_bets(table);
  std::size_t links = 0;
  for (std::uint32_t start = 0; start < table.pair_count(); ++start) {
    if (!seeds.opens_itself(start)) continue;
    std::vector<const Bet*> chain{firsts[start]};
    const std::string root = commitment_in(table, start);
    for (;;) {
      const std::string link(unwrap(table.cells_of(chain.back()->pair)[Column::server_seed]));
      const auto [first, last] = strays.equal_range({root, link});
      if (first == last) break;
      chain.push_back(firsts[first->second]);
      for (auto next = first; next != last; ++next) table.replace_commitment(next->second, link);
      strays.erase(first, last);
    }
    links += chain.size() > 1 ? chain.size() : 0;
    if (const auto fault = out_of_order(chain)) findings.add(unless_confirmed(*fault, confirmed));
  }
  if (links > 0) findings.add(code::seed_chain, {{"count", links}});
  return links > 0;
}

void check_promises(const BetTable& table, bool confirmed, Findings& findings) {
  if (table.promises().empty()) return;
  const std::vector<const Bet*> firsts = first_bets(table);
  std::map<std::string, const Bet*> used;
  for (std::uint32_t pair = 0; pair < table.pair_count(); ++pair)
    used.emplace(commitment_in(table, pair), firsts[pair]);
  std::map<std::string, std::set<std::string>> promisers;
  for (const auto& [pair, next] : table.promises()) {
    if (const auto hash = read_commitment(next)) promisers[*hash].insert(commitment_in(table, pair));
  }
  // One commitment came first, and nobody promised it. Any other took the place of one that was promised.
  std::vector<const Bet*> unpromised;
  for (const auto& [commitment, bet] : used) {
    if (!promisers.contains(commitment)) unpromised.push_back(bet);
  }
  if (unpromised.size() < 2) return;
  for (const auto& [next, from] : promisers) {
    // A hash that stands beside several seeds is what the site had next on the day of the export.
    if (used.contains(next) || from.size() > 1) continue;
    const Bet& promiser = *used[*from.begin()];
    const auto could_follow = [&promiser](const Bet* bet) {
      return bet != &promiser && (bet->time == 0 || bet->time >= promiser.time);
    };
    if (std::ranges::none_of(unpromised, could_follow)) continue;
    findings.add(unless_confirmed({code::next_commitment_differs, {{"line", promiser.line}, {"text", excerpt(next)}}},
                                  confirmed));
    return;
  }
}

}  // namespace fairdice
