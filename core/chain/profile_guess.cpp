#include "profile_guess.hpp"

#include <algorithm>

#include "../explain/tails.hpp"
#include "../report/codes.hpp"

namespace fairdice {
namespace {

constexpr std::size_t many_rolls = 20;
// Some 200 sets of rules are tried, and each gets a roll right 1 time in 36, or its total up to 1 time in 6.
constexpr std::size_t enough_to_name_rules = 4;
constexpr std::uint64_t furthest_target = 16;
constexpr std::size_t sample_size = 200;

bool reproduces(const AuditedRoll& roll, const Ledger& ledger, const Rules& rules) {
  const Word* block_hash = ledger.block_hash(roll.commit->at.block + rules.target_offset);
  if (block_hash == nullptr || !roll.recomputed) return false;
  return roll.resolve->shows(faces_of(roll_seed(roll.inputs(*block_hash), rules), rules));
}

// The stated rules first, so that the fewest are changed.
std::vector<Rules> variants_of(const Rules& stated) {
  std::vector<Rules> variants{stated};
  const auto vary = [&variants, &stated](std::uint64_t Rules::* rule, std::uint64_t least, std::uint64_t most) {
    const std::size_t known = variants.size();
    for (std::uint64_t value = least; value <= most; ++value) {
      for (std::size_t i = 0; i < known && value != stated.*rule; ++i) {
        variants.push_back(variants[i]);
        variants.back().*rule = value;
      }
    }
  };
  vary(&Rules::encoding, Rules::standard, Rules::packed);
  vary(&Rules::dice, Rules::divide, Rules::rejection);
  vary(&Rules::degraded_seed, Rules::zero, Rules::omitted);
  vary(&Rules::target_offset, 1, furthest_target);
  return variants;
}

}  // namespace

bool reproduce_beyond_chance(std::span<const AuditedRoll> rolls) {
  const auto only_total = [](const AuditedRoll& roll) { return roll.recomputed && roll.resolve->lacks(Lack::dice); };
  const double by_chance = std::ranges::any_of(rolls, only_total) ? 1.0 / 6 : 1.0 / 36;
  const auto checked = static_cast<std::size_t>(std::ranges::count_if(rolls, &AuditedRoll::recomputed));
  const auto fitting = static_cast<std::size_t>(std::ranges::count_if(rolls, &AuditedRoll::reproduces));
  return binomial_tail(checked, by_chance, fitting, Side::at_least) < 1e-4;
}

std::optional<Finding> suspect_profile(std::span<const AuditedRoll> rolls, const Ledger& ledger) {
  std::vector<const AuditedRoll*> sample;
  std::size_t checked = 0;
  std::size_t failed = 0;
  for (const AuditedRoll& roll : rolls) {
    if (!roll.recomputed) continue;
    ++checked;
    failed += roll.reproduces() ? 0 : 1;
    if (sample.size() < sample_size) sample.push_back(&roll);
  }
  if (failed < enough_to_name_rules * (ledger.rules().lack(Lack::dice) ? 2 : 1)) return std::nullopt;

  Finding finding{code::profile_suspect, {{"checked", checked}, {"reproduced", checked - failed}}};
  const std::vector<Rules> variants = variants_of(ledger.rules());
  for (const Rules& rules : variants) {
    if (!std::ranges::all_of(
            rolls, [&](const AuditedRoll& roll) { return !roll.recomputed || reproduces(roll, ledger, rules); }))
      continue;
    finding.fix = differing_rules(rules, ledger.rules());
    return finding;
  }
  if (checked < many_rolls || reproduce_beyond_chance(rolls)) return std::nullopt;

  // Wrong rules and some cheating as well: name the rules that fit most rolls.
  std::ptrdiff_t most = std::ssize(sample) / 2;
  for (const Rules& rules : variants) {
    const std::ptrdiff_t fitting =
        std::ranges::count_if(sample, [&](const AuditedRoll* roll) { return reproduces(*roll, ledger, rules); });
    if (fitting <= most) continue;
    most = fitting;
    finding.fix = differing_rules(rules, ledger.rules());
  }
  return finding;
}

}  // namespace fairdice
