#pragma once

// One dropped log can make an honest history look rigged. Before an absence counts, its blocks are read another way.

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

RereadingPlan plan_rereading(const Rereading& so_far);

}  // namespace fairdice
