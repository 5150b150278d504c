#include <utility>

#include "../hash/keccak.hpp"
#include "seed_chains.hpp"

namespace fairdice {
namespace {

using enum Event::Kind;

// With no index to go by, this many lost reveals in a row can be bridged.
constexpr std::uint64_t most_links_searched = 1000;

class Completer {
 public:
  Completer(Evidence& evidence, const Ledger& ledger) : evidence_(evidence), ledger_(ledger) {}

  void run() {
    for (const Event* event : ledger_.of(chain_announced)) number_chain(writable(event));
    for (const Event* event : ledger_.of(seed_revealed)) place_reveal(writable(event));
    for (const Event* event : ledger_.of(roll_committed)) number_roll(writable(event));
    for (const Event* event : ledger_.of(roll_resolved)) fill_result(writable(event));
  }

 private:
  struct Tip {
    Word seed;
    std::uint64_t index = 0;
  };

  Event& writable(const Event* event) { return evidence_.events[ledger_.number_of(event)]; }

  void number_chain(Event& announcement) {
    if (announcement.lacks(Lack::chain_no)) announcement.chain_no = announced_;
    ++announced_;
    if (announcement.lacks(Lack::active_from)) announcement.number = announcement.at.block;
    tips_.try_emplace(announcement.chain_no, announcement.seed);
  }

  void place_reveal(Event& reveal) {
    if (reveal.lacks(Lack::chain_no)) {
      const Events& announcements = ledger_.of(chain_announced);
      for (; active_ + 1 < announcements.size(); ++active_) {
        const Event& next = *announcements[active_ + 1];
        if (reveal.at < next.at || reveal.at.block < next.number) break;
      }
      reveal.chain_no = announcements.empty() ? 0 : announcements[active_]->chain_no;
    }
    Tip& tip = tips_[reveal.chain_no];
    if (reveal.lacks(Lack::index)) reveal.number = tip.index + steps_between(reveal.seed, tip.seed);
    tip = {reveal.seed, reveal.number};
  }

  // A seed that never reaches the tip is taken for the next link, and then fails as that.
  std::uint64_t steps_between(Word link, const Word& tip) {
    for (std::uint64_t steps = 0; steps <= most_links_searched; ++steps, link = keccak256(link)) {
      if (link == tip) return steps;
      if (steps > 0 && hashes_left_ == 0) break;
      if (steps > 0) --hashes_left_;
    }
    return 1;
  }

  Word fresh_id() { return std::exchange(next_id_, successor(next_id_)); }

  void number_roll(Event& commit) {
    if (commit.lacks(Lack::roll_id)) commit.roll_id = fresh_id();
    next_id_ = std::max(next_id_, successor(commit.roll_id));
    by_id_.try_emplace(commit.roll_id, &commit);
    by_key_[{commit.player, commit.nonce}].push_back(&commit);
  }

  void fill_result(Event& resolve) {
    if (resolve.lacks(Lack::roll_id)) {
      // A nonce may start again, and the contract then holds the newest roll under it.
      const Events& commits = by_key_[{resolve.player, resolve.nonce}];
      const auto after = std::ranges::lower_bound(commits, resolve.at, {}, &Event::at);
      resolve.roll_id = after == commits.begin() ? fresh_id() : (*std::prev(after))->roll_id;
    }
    const auto commit = by_id_.find(resolve.roll_id);
    if (resolve.lacks(Lack::operator_seed) && commit != by_id_.end()) {
      // The rules allow one seed only: the earliest after the target block.
      const Event* earliest = ledger_.earliest_reveal_after(ledger_.target_of(*commit->second));
      resolve.seed = earliest != nullptr && earliest->at < resolve.at ? earliest->seed : Word{};
    }
    if (resolve.lacks(Lack::degraded)) resolve.degraded = resolve.seed.is_zero();
  }

  Evidence& evidence_;
  const Ledger& ledger_;
  std::uint64_t announced_ = 0;
  std::size_t active_ = 0;
  std::map<std::uint64_t, Tip> tips_;
  std::uint64_t hashes_left_ = most_hidden_links;
  Word next_id_;
  std::map<Word, const Event*> by_id_;
  std::map<std::pair<Word, Word>, Events> by_key_;
};

}  // namespace

void complete_events(Evidence& evidence, const Ledger& ledger) { Completer(evidence, ledger).run(); }

}  // namespace fairdice
