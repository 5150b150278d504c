#include <utility>

#include "../hash/keccak.hpp"
#include "seed_chains.hpp"

namespace fairdice {
namespace {

// With no index to go by, this many lost reveals in a row can be bridged.
constexpr std::uint64_t most_links_searched = 1000;

class Completer {
 public:
  Completer(Evidence& evidence, const Rules& rules) : rules_(rules) {
    for (Event& event : evidence.events) events_.push_back(&event);
    std::ranges::stable_sort(events_, {}, &Event::at);
  }

  void run() {
    each(Event::Kind::chain_announced, &Completer::number_chain);
    each(Event::Kind::seed_revealed, &Completer::place_reveal);
    each(Event::Kind::roll_committed, &Completer::number_roll);
    each(Event::Kind::roll_resolved, &Completer::fill_result);
  }

 private:
  struct Tip {
    Word seed;
    std::uint64_t index = 0;
  };

  // An event that is listed twice gets the same values twice, and counts once.
  void each(Event::Kind kind, void (Completer::*complete)(Event&)) {
    const Event* previous = nullptr;
    Event as_read;
    for (Event* event : events_) {
      if (event->kind != kind) continue;
      if (previous != nullptr && *event == as_read) {
        *event = *previous;
        continue;
      }
      as_read = *event;
      (this->*complete)(*event);
      previous = event;
    }
  }

  void number_chain(Event& announcement) {
    if (announcement.lacks(Lack::chain_no)) announcement.chain_no = announcements_.size();
    if (announcement.lacks(Lack::active_from)) announcement.number = announcement.at.block;
    announcements_.push_back(&announcement);
    tips_.try_emplace(announcement.chain_no, announcement.seed);
  }

  void place_reveal(Event& reveal) {
    reveals_.push_back(&reveal);
    if (reveal.lacks(Lack::chain_no)) {
      for (; active_ + 1 < announcements_.size(); ++active_) {
        const Event& next = *announcements_[active_ + 1];
        if (reveal.at < next.at || reveal.at.block < next.number) break;
      }
      reveal.chain_no = announcements_.empty() ? 0 : announcements_[active_]->chain_no;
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
      const Event* earliest = first_after(reveals_, commit->second->at.block + rules_.target_offset);
      resolve.seed = earliest != nullptr && earliest->at < resolve.at ? earliest->seed : Word{};
    }
    if (resolve.lacks(Lack::degraded)) resolve.degraded = resolve.seed.is_zero();
  }

  const Rules& rules_;
  std::vector<Event*> events_;
  Events announcements_;
  std::size_t active_ = 0;
  std::map<std::uint64_t, Tip> tips_;
  std::uint64_t hashes_left_ = most_hidden_links;
  Events reveals_;
  Word next_id_;
  std::map<Word, const Event*> by_id_;
  std::map<std::pair<Word, Word>, Events> by_key_;
};

}  // namespace

Expected<void> complete_events(Evidence& evidence, const Rules& rules) {
  for (std::size_t number = 0; number < evidence.events.size(); ++number) {
    const Event& event = evidence.events[number];
    if (event.kind == Event::Kind::client_seed_set && rules.lack(Lack::seed_event))
      return std::unexpected(wrong_in_event(number, "event", "ClientSeedSet", "lacked"));
    if ((event.absent & ~rules.lacks) != 0) return std::unexpected(missing_in_event(number, event, rules));
  }
  if (rules.lacks != 0) Completer(evidence, rules).run();
  return {};
}

}  // namespace fairdice
