#include "excuses.hpp"

#include "../report/codes.hpp"
#include "profile_guess.hpp"

namespace fairdice {
namespace {

// Arbitrum One, Nova and Sepolia, and Polygon zkEVM. Other such chains show it in their blocks.
constexpr auto parent_block_chains = std::to_array<std::uint64_t>({42161, 42170, 421614, 1101});

constexpr std::array rests_on_blocks{code::dice_mismatch,  code::reveal_too_early,        code::not_earliest,
                                     code::degraded_early, code::degraded_despite_reveal, code::outside_hash_window,
                                     code::inactive_chain, code::rotation_notice,         code::never_resolved,
                                     code::late_reveal};

bool is_excused(const Finding& finding, Excuse excuse) {
  if (excuse == Excuse::drafted_profile) return finding.code.severity == Severity::violation;
  // Rules that fit every roll are worth naming anywhere.
  const bool doubts_profile = finding.code == code::profile_suspect && finding.fix.empty();
  return excuse == Excuse::parent_blocks && (doubts_profile || std::ranges::count(rests_on_blocks, finding.code) > 0);
}

}  // namespace

Excuse excuse_for(const Evidence& evidence, std::span<const AuditedRoll> rolls, std::span<const Finding> findings,
                  bool drafted) {
  const auto applies = [findings](Excuse excuse) {
    return std::ranges::any_of(findings, [excuse](const Finding& finding) { return is_excused(finding, excuse); });
  };
  const bool has_parent = evidence.parent_blocks || std::ranges::count(parent_block_chains, evidence.chain_id) > 0;
  if (drafted && applies(Excuse::drafted_profile)) return Excuse::drafted_profile;
  // Dice that fit beyond chance show that the contract asks for the chain's own blocks.
  if (has_parent && applies(Excuse::parent_blocks) && !reproduce_beyond_chance(rolls)) return Excuse::parent_blocks;
  return Excuse::none;
}

Finding excused(const Finding& finding, Excuse excuse) {
  if (!is_excused(finding, excuse)) return finding;
  if (excuse == Excuse::parent_blocks) return {code::parent_blocks};
  Finding doubt = finding;
  doubt.code = code::draft_unchecked;
  return doubt.with({{"cause", finding.code.name}});
}

}  // namespace fairdice
