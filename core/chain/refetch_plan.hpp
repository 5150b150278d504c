#pragma once

// One dropped log can make an honest history look rigged. Before an absence counts, its blocks are read another way.

#include <set>

#include "audit.hpp"

namespace fairdice {

struct Rereading {
  BlockSpan range;
  // From an audit of the first reading.
  std::vector<Doubt> doubts;
  // A second node gave the same logs.
  bool cross_checked = false;
  // The blocks that have been read again, and whether any had a log that the first reading lacked.
  std::vector<std::uint64_t> done;
  bool found_more = false;
};

struct RereadingPlan {
  // Still to be read, the most needed first.
  std::vector<std::uint64_t> blocks;
  // What the evidence must mark if no more is read.
  std::vector<BlockSpan> unconfirmed;
};

inline RereadingPlan plan_rereading(const Rereading& so_far) {
  constexpr std::uint64_t most_blocks_reread = 20'000;
  constexpr std::size_t most_spans_marked = 20;
  // A lagging node loses the newest logs first.
  constexpr std::uint64_t tail_blocks = 32;

  const BlockSpan range = so_far.range;
  std::vector<Doubt> doubts = so_far.doubts;
  std::ranges::stable_partition(doubts, &Doubt::accuses);
  doubts.push_back({{range.to - std::min(range.to, tail_blocks), range.to}});
  // A node that has dropped one log may have dropped others that left no trace.
  if (so_far.found_more) doubts = {{range, true}};

  RereadingPlan plan;
  const std::set<std::uint64_t> done(so_far.done.begin(), so_far.done.end());
  std::set<std::uint64_t> planned = done;
  for (const auto& [blocks, accuses] : doubts) {
    const BlockSpan span{std::max(blocks.from, range.from), std::min(blocks.to, range.to)};
    const bool is_too_wide = span.to >= span.from + most_blocks_reread;
    bool is_read = !is_too_wide;
    std::vector<std::uint64_t> wanted;
    for (std::uint64_t block = span.from; block <= span.to && !is_too_wide; ++block) {
      is_read &= done.contains(block);
      if (!planned.contains(block)) wanted.push_back(block);
    }
    if (!is_read && accuses && (so_far.found_more || !so_far.cross_checked)) plan.unconfirmed.push_back(span);
    if (planned.size() + wanted.size() > most_blocks_reread) continue;
    planned.insert(wanted.begin(), wanted.end());
    plan.blocks.insert(plan.blocks.end(), wanted.begin(), wanted.end());
  }
  if (plan.unconfirmed.size() > most_spans_marked) plan.unconfirmed = {range};
  return plan;
}

}  // namespace fairdice
