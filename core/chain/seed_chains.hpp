#pragma once

// The operator's side: announcements, rotations and the links of each hash chain.

#include <ranges>

#include "ledger.hpp"

namespace fairdice {

// All the hashing that an audit spends on links that were never revealed.
inline constexpr std::uint64_t most_hidden_links = 250'000;

class SeedChains {
  using enum Event::Kind;

 public:
  SeedChains(const Ledger& ledger, Findings& findings) : ledger_(ledger), findings_(findings) {
    for (const Event* reveal : ledger.of(seed_revealed)) chains_.try_emplace(reveal->chain_no);
    read_announcements();
    for (const Event* reveal : ledger.of(seed_revealed)) check_reveal(*reveal);
    check_publicity();

    const Events& commits = ledger.of(roll_committed);
    if (chains_.empty() && !commits.empty())
      findings_.add(code::missing_root,
                    {{"chainNo", std::uint64_t{0}}, {"from", std::uint64_t{0}}, {"to", commits.front()->at.block}});
  }

  // A right guess in `likely` spares the search.
  [[nodiscard]] const Event* first_reveal_of(const Word& seed, const Event* likely = nullptr) const {
    if (likely != nullptr && likely->seed == seed && !seeds_repeat_) return likely;
    const auto found = std::ranges::lower_bound(reveals_by_seed_, seed, {}, &Event::seed);
    return found != reveals_by_seed_.end() && (*found)->seed == seed ? *found : nullptr;
  }

  // The blocks before `reveal` in which the reveals of skipped indexes could lie, if its index skips any.
  [[nodiscard]] std::optional<BlockSpan> gap_before(const Event* reveal) const { return value_at(gaps_, reveal); }
  // The reveal whose index skipped this link, if any.
  [[nodiscard]] const Event* skipped_by(const Word& seed) const { return value_at(skipped_, seed).value_or(nullptr); }
  // Whether the reveal is tied to an announced root.
  [[nodiscard]] bool is_anchored(const Event& reveal) const { return chains_.find(reveal.chain_no)->second.anchored; }
  // The announcement of a later chain that took over after block `after`, up to block `until`.
  [[nodiscard]] const Event* rotation_within(std::uint64_t after, std::uint64_t until) const {
    const auto found = std::ranges::upper_bound(rotations_, after, {}, &Event::number);
    return found != rotations_.end() && (*found)->number <= until ? *found : nullptr;
  }

 private:
  struct Chain {
    const Event* announcement = nullptr;
    // The announcement or reveal that the next reveal must hash to, and the reveals so far by index.
    const Event* tip = nullptr;
    std::map<std::uint64_t, const Event*> revealed;
    std::uint64_t active_until = UINT64_MAX;
    bool anchored = true;
  };

  void read_announcements() {
    const Events& announcements = ledger_.of(chain_announced);
    for (const Event* announcement : announcements) chains_.try_emplace(announcement->chain_no);
    for (const Event* announcement : announcements) {
      Chain& chain = chains_[announcement->chain_no];
      if (chain.announcement != nullptr) {
        if (chain.announcement->seed != announcement->seed)
          findings_.add(about(code::root_replaced, *announcement, chain.announcement));
        continue;
      }
      chain.announcement = chain.tip = announcement;
      // Contracts count their chains from 0 or from 1.
      const bool is_first = announcement == announcements.front() && announcement->chain_no == chains_.begin()->first &&
                            announcement->chain_no <= 1;
      const Events& commits = ledger_.of(roll_committed);
      if (is_first && !commits.empty() && commits.front()->at < announcement->at) {
        findings_.add(ledger_.resting_on_absence(about(code::root_late, *announcement, commits.front()),
                                                 {0, commits.front()->at.block}));
      }
      if (!is_first) rotations_.push_back(announcement);
      // Chain 1 is the first only if no chain 0 can be missing.
      const bool exempt = is_first && (announcement->chain_no == 0 || ledger_.whole());
      const std::uint64_t notice = ledger_.rules().rotation_notice_blocks;
      if (exempt || announcement->number >= announcement->at.block + notice) continue;
      const Finding hasty = about(code::rotation_notice, *announcement, nullptr,
                                  {{"activeFrom", announcement->number}, {"notice", notice}});
      findings_.add(is_first ? ledger_.resting_on_absence(hasty, {0, announcement->at.block}) : hasty);
    }

    std::uint64_t next_start = UINT64_MAX;
    for (auto& [number, chain] : std::views::reverse(chains_)) {
      chain.active_until = next_start;
      if (chain.announcement != nullptr) next_start = std::min(next_start, chain.announcement->number);
    }
    std::ranges::stable_sort(rotations_, {}, &Event::number);
  }

  void check_reveal(const Event& reveal) {
    Chain& chain = chains_[reveal.chain_no];
    const Event* announcement = chain.announcement;
    if (announcement == nullptr && chain.revealed.empty()) {
      findings_.add(about(code::missing_root, reveal, nullptr, {{"from", std::uint64_t{0}}, {"to", reveal.at.block}}));
      chain.anchored = false;
    }
    const bool early =
        announcement != nullptr && (reveal.at < announcement->at || reveal.at.block < announcement->number);
    if (early || reveal.at.block >= chain.active_until)
      findings_.add(about(code::inactive_chain, reveal, announcement, {{"when", early ? "before" : "after"}}));

    // The root is index 0, and public from its announcement.
    const auto [entry, is_new] = chain.revealed.emplace(reveal.number, &reveal);
    if (is_new && reveal.number > 0) {
      check_link(reveal, chain);
      return;
    }
    const Event* first = is_new ? announcement : entry->second;
    findings_.add(about(code::chain_reuse, reveal, first, {{"index", reveal.number}}));
    if (first != nullptr && first->seed != reveal.seed)
      findings_.add(about(code::chain_link, reveal, first, {{"index", reveal.number}}));
  }

  void check_link(const Event& reveal, Chain& chain) {
    const Event* tip = chain.tip;
    const std::uint64_t tip_index = tip == nullptr || tip->kind == chain_announced ? 0 : tip->number;
    // An index below the tip was public already: anyone could hash their way down to it.
    if (reveal.number < tip_index) {
      findings_.add(about(code::chain_link, reveal, tip, {{"index", reveal.number}}));
      return;
    }
    chain.tip = &reveal;
    const std::uint64_t skipped = reveal.number - tip_index - 1;
    if (skipped > 0) gaps_[&reveal] = {tip == nullptr ? 0 : tip->at.block, reveal.at.block};
    if (tip == nullptr) return;
    if (skipped > hashes_left_) {
      findings_.add(about(code::link_unchecked, reveal, tip, {{"index", reveal.number}, {"limit", most_hidden_links}}));
      chain.anchored = false;
      return;
    }
    hashes_left_ -= skipped;
    Word link = keccak256(reveal.seed);
    for (std::uint64_t i = 0; i < skipped; ++i, link = keccak256(link)) skipped_.emplace(link, &reveal);
    if (link == tip->seed) return;
    const Finding broken = about(code::chain_link, reveal, tip, {{"index", reveal.number}});
    // With no index or chain to go by, lost logs could lie between the two.
    const bool is_placed = !reveal.lacks(Lack::index) && !reveal.lacks(Lack::chain_no);
    findings_.add(is_placed ? broken : ledger_.resting_on_absence(broken, {tip->at.block, reveal.at.block}));
  }

  void check_publicity() const {
    const auto compare = [&](const Event& one, const Event* other) {
      if (other == nullptr || other->chain_no == one.chain_no) return;
      const bool later = other->at < one.at;
      findings_.add(about(code::seed_already_public, later ? one : *other, later ? other : &one));
    };
    const Events roots = sorted_by(ledger_.of(chain_announced), &Event::seed);
    for (const Events* events : {&roots, &reveals_by_seed_}) {
      for (std::size_t i = 0; i < events->size(); ++i) {
        const Event& event = *(*events)[i];
        if (i > 0 && (*events)[i - 1]->seed == event.seed) compare(event, (*events)[i - 1]);
        if (events == &roots) compare(event, first_reveal_of(event.seed));
        compare(event, skipped_by(event.seed));
      }
    }
  }

  const Ledger& ledger_;
  Findings& findings_;
  std::map<std::uint64_t, Chain> chains_;
  Events reveals_by_seed_ = sorted_by(ledger_.of(seed_revealed), &Event::seed);
  bool seeds_repeat_ = std::ranges::adjacent_find(reveals_by_seed_, {}, &Event::seed) != reveals_by_seed_.end();
  Events rotations_;
  std::map<const Event*, BlockSpan> gaps_;
  std::map<Word, const Event*> skipped_;
  std::uint64_t hashes_left_ = most_hidden_links;
};

}  // namespace fairdice
