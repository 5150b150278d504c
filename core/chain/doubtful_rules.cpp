#include <utility>

#include "../slips/chance.hpp"
#include "roll_audit.hpp"

namespace fairdice {
namespace {

// Arbitrum One, Nova and Sepolia, and Polygon zkEVM. Other such chains show it in their blocks.
constexpr auto parent_block_chains = std::to_array<std::uint64_t>({42161, 42170, 421614, 1101});

constexpr std::array rests_on_blocks{code::dice_mismatch,  code::reveal_too_early,        code::not_earliest,
                                     code::degraded_early, code::degraded_despite_reveal, code::outside_hash_window,
                                     code::inactive_chain, code::rotation_notice,         code::never_resolved,
                                     code::late_reveal};

constexpr std::size_t many_rolls = 20;
// Some 200 sets of rules are tried, and each gets a roll right 1 time in 36, or its total up to 1 time in 6.
constexpr std::size_t enough_to_name_rules = 4;
constexpr std::uint64_t furthest_target = 16;
constexpr std::ptrdiff_t sample_size = 200;

bool reproduces(const AuditedRoll& roll, const Ledger& ledger, const Rules& rules) {
  const auto block_hash = ledger.block_hash(roll.commit->at.block + rules.target_offset);
  return block_hash && roll.resolve->shows(faces_of(roll_seed(roll.inputs(*block_hash), rules), rules));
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

// Whether more rolls recompute than wrong inputs would explain.
bool reproduce_beyond_chance(std::span<const AuditedRoll> rolls) {
  const auto only_total = [](const AuditedRoll& roll) { return roll.recomputed && roll.resolve->lacks(Lack::dice); };
  const double by_chance = std::ranges::any_of(rolls, only_total) ? 1.0 / 6 : 1.0 / 36;
  const auto checked = static_cast<std::size_t>(std::ranges::count_if(rolls, &AuditedRoll::recomputed));
  const auto fitting = static_cast<std::size_t>(std::ranges::count_if(rolls, &AuditedRoll::reproduces));
  return binomial_tail(checked, by_chance, fitting, Side::at_least) < 1e-4;
}

}  // namespace

std::optional<Finding> suspect_profile(std::span<const AuditedRoll> rolls, const Ledger& ledger) {
  auto recomputed = std::views::filter(rolls, &AuditedRoll::recomputed);
  const auto checked = static_cast<std::size_t>(std::ranges::distance(recomputed));
  const auto reproduced = static_cast<std::size_t>(std::ranges::count_if(rolls, &AuditedRoll::reproduces));
  if (checked - reproduced < enough_to_name_rules * (ledger.rules().lack(Lack::dice) ? 2 : 1)) return std::nullopt;

  Finding finding{code::profile_suspect, {{"checked", checked}, {"reproduced", reproduced}}};
  const std::vector<Rules> variants = variants_of(ledger.rules());
  auto best = std::ranges::find_if(variants, [&](const Rules& rules) {
    return std::ranges::all_of(recomputed, [&](const AuditedRoll& roll) { return reproduces(roll, ledger, rules); });
  });
  if (best == variants.end()) {
    if (checked < many_rolls || reproduce_beyond_chance(rolls)) return std::nullopt;
    // Wrong rules and some cheating as well: name the rules that fit most rolls.
    auto sample = std::views::take(recomputed, sample_size);
    const auto fitting = [&](const Rules& rules) {
      return std::ranges::count_if(sample, [&](const AuditedRoll& roll) { return reproduces(roll, ledger, rules); });
    };
    best = std::ranges::max_element(variants, {}, fitting);
    if (fitting(*best) <= std::ranges::distance(sample) / 2) return finding;
  }
  finding.fix = spelt_out(*best, ledger.rules());
  return finding;
}

Excuse excuse_for(const Evidence& evidence, std::span<const AuditedRoll> rolls, std::span<const Finding> findings,
                  bool drafted) {
  const auto applies = [findings](Excuse excuse) {
    return std::ranges::any_of(
        findings, [excuse](const Finding& finding) { return excused(finding, excuse).code != finding.code; });
  };
  const bool has_parent = evidence.parent_blocks || std::ranges::count(parent_block_chains, evidence.chain_id) > 0;
  if (drafted && applies(Excuse::drafted_profile)) return Excuse::drafted_profile;
  // Dice that fit beyond chance show that the contract asks for the chain's own blocks.
  if (has_parent && applies(Excuse::parent_blocks) && !reproduce_beyond_chance(rolls)) return Excuse::parent_blocks;
  return Excuse::none;
}

Finding excused(Finding finding, Excuse excuse) {
  if (excuse == Excuse::drafted_profile && finding.code.severity == Severity::violation)
    return finding.with({{"cause", std::exchange(finding.code, code::draft_unchecked).name}});
  // Rules that fit every roll are worth naming anywhere.
  const bool doubts_profile = finding.code == code::profile_suspect && finding.fix.empty();
  const bool may_be_parents = doubts_profile || std::ranges::contains(rests_on_blocks, finding.code);
  return excuse == Excuse::parent_blocks && may_be_parents ? code::parent_blocks : finding;
}

}  // namespace fairdice
