#include <utility>

#include "seed_chains.hpp"

namespace fairdice {
namespace {

using enum Event::Kind;

// With no index to go by, this many lost reveals in a row can be bridged.
constexpr std::uint64_t most_links_searched = 1000;

// A seed that never reaches the tip is taken for the next link, and then fails as that.
std::uint64_t steps_between(Word link, const Word& tip, std::uint64_t& hashes_left) {
  for (std::uint64_t steps = 0; steps <= most_links_searched; ++steps, link = keccak256(link)) {
    if (link == tip) return steps;
    if (steps > 0 && hashes_left == 0) break;
    if (steps > 0) --hashes_left;
  }
  return 1;
}

}  // namespace

void complete_chains(Evidence& evidence, const Ledger& ledger) {
  // The last seed of each chain, and its index.
  std::map<std::uint64_t, std::pair<Word, std::uint64_t>> tips;
  const Events& announcements = ledger.of(chain_announced);
  for (std::size_t nth = 0; nth < announcements.size(); ++nth) {
    Event& announcement = evidence.events[ledger.number_of(announcements[nth])];
    if (announcement.lacks(Lack::chain_no)) announcement.chain_no = nth;
    if (announcement.lacks(Lack::active_from)) announcement.number = announcement.at.block;
    tips.try_emplace(announcement.chain_no, announcement.seed, 0);
  }

  std::size_t active = 0;
  std::uint64_t hashes_left = most_hidden_links;
  for (const Event* event : ledger.of(seed_revealed)) {
    Event& reveal = evidence.events[ledger.number_of(event)];
    if (reveal.lacks(Lack::chain_no)) {
      const auto has_begun = [&](const Event* next) {
        return reveal.at >= next->at && reveal.at.block >= next->number;
      };
      while (active + 1 < announcements.size() && has_begun(announcements[active + 1])) ++active;
      reveal.chain_no = announcements.empty() ? 0 : announcements[active]->chain_no;
    }
    const auto [tip, tip_index] = tips[reveal.chain_no];
    if (reveal.lacks(Lack::index)) reveal.number = tip_index + steps_between(reveal.seed, tip, hashes_left);
    tips[reveal.chain_no] = {reveal.seed, reveal.number};
  }
}

void complete_rolls(Evidence& evidence, const Ledger& ledger) {
  Word next_id;
  const auto fresh_id = [&next_id] { return std::exchange(next_id, successor(next_id)); };
  std::map<Word, const Event*> by_id;
  std::map<std::pair<Word, Word>, Events> by_key;
  for (const Event* event : ledger.of(roll_committed)) {
    Event& commit = evidence.events[ledger.number_of(event)];
    if (commit.lacks(Lack::roll_id)) commit.roll_id = fresh_id();
    next_id = std::max(next_id, successor(commit.roll_id));
    by_id.try_emplace(commit.roll_id, &commit);
    by_key[{commit.player, commit.nonce}].push_back(&commit);
  }

  for (const Event* event : ledger.of(roll_resolved)) {
    Event& resolve = evidence.events[ledger.number_of(event)];
    if (resolve.lacks(Lack::roll_id)) {
      // A nonce may start again, and the contract then holds the newest roll under it.
      const Events& commits = by_key[{resolve.player, resolve.nonce}];
      const auto after = std::ranges::lower_bound(commits, resolve.at, {}, &Event::at);
      resolve.roll_id = after == commits.begin() ? fresh_id() : (*std::prev(after))->roll_id;
    }
    const auto commit = by_id.find(resolve.roll_id);
    if (resolve.lacks(Lack::operator_seed) && commit != by_id.end()) {
      // The rules allow one seed only: the earliest after the target block.
      const Event* earliest = ledger.earliest_reveal_after(ledger.target_of(*commit->second));
      resolve.seed = earliest != nullptr && earliest->at < resolve.at ? earliest->seed : Word{};
    }
    if (resolve.lacks(Lack::degraded)) resolve.degraded = resolve.seed.is_zero();
  }
}

}  // namespace fairdice
