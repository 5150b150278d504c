#pragma once

#include <span>

#include "../report/finding.hpp"

namespace fairdice {

// The points on which deployments of the on-chain protocol may differ. A choice is held as its place in `choices`.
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
};

struct RuleField {
  const char* key;
  std::uint64_t Rules::* value;
  // Empty for a number of blocks.
  std::span<const std::string_view> choices;
  // A shorter one would excuse the operator.
  bool is_period = false;
};

// Rules by name and value, as a file writes them.
using StatedRules = std::vector<std::pair<std::string, std::string>>;

std::span<const RuleField> rule_fields();
Expected<Rules> apply_rules(Rules rules, const StatedRules& stated);
// The rules that differ from `base`.
std::vector<Detail> differing_rules(const Rules& rules, const Rules& base = {});
// Names every rule that is not the default. A short period holds back the verdict unless the user vouches for it.
void report_rules(const Rules& rules, const StatedRules& vouched, bool confirmed, Findings& findings);

}  // namespace fairdice
