#pragma once

#include "../kernel/link.hpp"
#include "../report/finding.hpp"

namespace fairdice {

// What a contract's events may leave out.
enum class Lack : std::uint8_t { seed_event, chain_no, active_from, index, roll_id, operator_seed, dice, degraded };
// Their names, in that order.
inline constexpr auto lackable = std::to_array<std::string_view>(
    {"ClientSeedSet", "chainNo", "activeFrom", "index", "rollId", "operatorSeed", "dice", "degraded"});

constexpr std::uint8_t bit_of(Lack lack) { return static_cast<std::uint8_t>(1U << static_cast<unsigned>(lack)); }

// The points on which deployments of the on-chain protocol may differ. A choice is held as its place in the list.
struct Rules {
  enum Encoding : std::uint8_t { standard, packed };
  enum Dice : std::uint8_t { divide, bytes, rejection };
  enum DegradedSeed : std::uint8_t { zero, omitted };

  std::uint64_t encoding = standard;
  std::uint64_t dice = divide;
  std::uint64_t degraded_seed = zero;
  std::uint64_t nonce_reset = 1;
  std::uint64_t target_offset = 3;
  std::uint64_t degrade_after_blocks = 120;
  std::uint64_t rotation_notice_blocks = 50400;
  // One bit for each Lack.
  std::uint64_t lacks = 0;

  [[nodiscard]] bool lack(Lack what) const { return (lacks & bit_of(what)) != 0; }
};

// Rules by name and value, as a file writes them.
using StatedRules = std::vector<Entry>;

Expected<Rules> apply_rules(Rules rules, const StatedRules& stated);
// Every rule by name and value, but for those that are the same in `except`.
std::vector<Detail> spelt_out(const Rules& rules, const std::optional<Rules>& except = std::nullopt);
// Names every rule that is not the default. Some hold back the verdict unless the user vouches for them.
void report_rules(const Rules& rules, const StatedRules& vouched, bool confirmed, Findings& findings);

}  // namespace fairdice
