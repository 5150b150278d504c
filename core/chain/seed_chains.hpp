#pragma once

// The operator's side: announcements, rotations and the links of each hash chain.

#include "ledger.hpp"

namespace fairdice {

// All the hashing that an audit spends on links that were never revealed.
inline constexpr std::uint64_t most_hidden_links = 250'000;

class SeedChains {
 public:
  SeedChains(const Ledger& ledger, Findings& findings);

  // A right guess in `likely` spares the search.
  [[nodiscard]] const Event* first_reveal_of(const Word& seed, const Event* likely = nullptr) const;
  // The blocks before `reveal` in which the reveals of skipped indexes could lie, if its index skips any.
  [[nodiscard]] std::optional<BlockSpan> gap_before(const Event* reveal) const { return value_at(gaps_, reveal); }
  // The reveal whose index skipped this link, if any.
  [[nodiscard]] const Event* skipped_by(const Word& seed) const { return value_at(skipped_, seed).value_or(nullptr); }
  // Whether the reveal is tied to an announced root.
  [[nodiscard]] bool is_anchored(const Event& reveal) const { return chains_.find(reveal.chain_no)->second.anchored; }
  // The announcement of a later chain that took over after block `after`, up to block `until`.
  [[nodiscard]] const Event* rotation_within(std::uint64_t after, std::uint64_t until) const;

 private:
  struct Chain {
    const Event* announcement = nullptr;
    // The announcement or reveal that the next reveal must hash to, and the reveals so far by index.
    const Event* tip = nullptr;
    std::map<std::uint64_t, const Event*> revealed;
    std::uint64_t active_until = UINT64_MAX;
    bool anchored = true;
  };

  void read_announcements(Findings& findings);
  void check_reveal(const Event& reveal, Findings& findings);
  void check_link(const Event& reveal, Chain& chain, Findings& findings);
  void check_publicity(Findings& findings) const;

  const Ledger& ledger_;
  std::map<std::uint64_t, Chain> chains_;
  Events reveals_by_seed_ = sorted_by(ledger_.of(Event::Kind::seed_revealed), &Event::seed);
  bool seeds_repeat_ = std::ranges::adjacent_find(reveals_by_seed_, {}, &Event::seed) != reveals_by_seed_.end();
  Events rotations_;
  std::map<const Event*, BlockSpan> gaps_;
  std::map<Word, const Event*> skipped_;
  std::uint64_t hashes_left_ = most_hidden_links;
};

}  // namespace fairdice
