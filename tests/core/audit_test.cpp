#include "chain/audit.hpp"

#include "chain/chain_proof.hpp"
#include "chain/refetch_plan.hpp"
#include "hash/keccak.hpp"
#include "support.hpp"

namespace fairdice::testing {
namespace {

using enum Event::Kind;

Word repeated(std::uint8_t byte, std::size_t length = 32) {
  Word word;
  std::fill_n(word.rbegin(), length, byte);
  return word;
}

// A player's second roll, on the published example's inputs, which give 4-1. The first is still pending.
Evidence one_roll() {
  Evidence evidence;
  evidence.range = {0, 30};
  evidence.block_hashes = {{13, repeated(0x22)}};
  const Word player = repeated(0x44, 20);
  const Word one = repeated(1, 1);
  evidence.events = {
      {.at = {1, 0}, .seed = keccak256(repeated(0x11)), .number = 1, .kind = chain_announced},
      {.at = {2, 0}, .seed = repeated(0x33), .player = player, .kind = client_seed_set},
      {.at = {9, 0}, .seed = repeated(0x33), .player = player, .kind = roll_committed},
      {.at = {10, 0}, .seed = repeated(0x33), .player = player, .roll_id = one, .nonce = one, .kind = roll_committed},
      {.at = {14, 0}, .seed = repeated(0x11), .number = 1, .kind = seed_revealed},
      {.at = {15, 0}, .seed = repeated(0x11), .roll_id = one, .faces = {4, 1}, .kind = roll_resolved},
  };
  return evidence;
}

std::string audited(const std::function<void(Evidence&)>& change) {
  Evidence evidence = one_roll();
  change(evidence);
  return outline(audit(evidence));
}

}  // namespace

TEST_CASE("an audit passes an honest history, and names each rule that is broken") {
  CHECK(audited([](Evidence&) {}) == "verified:");
  CHECK(audited([](Evidence& e) { e.events[5].faces = {4, 2}; }) == "mismatch:dice-mismatch");
  CHECK(audited([](Evidence& e) { e.events[0].seed = repeated(5); }) == "mismatch:chain-link");
  CHECK(audited([](Evidence& e) { e.events[4].at.block = 13; }) == "mismatch:reveal-too-early");
  CHECK(audited([](Evidence& e) { e.events[1].seed = repeated(5); }) == "mismatch:client-seed-swap client-seed-swap");
  CHECK(audited([](Evidence& e) { e.events.erase(e.events.begin() + 2); }) == "mismatch:nonce-sequence");
  CHECK(audited([](Evidence& e) { e.block_hashes.clear(); }) == "inconclusive:missing-block-hash");
  CHECK(audited([](Evidence& e) { e.events.pop_back(); }) == "inconclusive:no-resolved-roll");
  CHECK(audited([](Evidence& e) { e.range.to = 300; }) == "verified:never-resolved");
  CHECK(audited([](Evidence& e) { e.rules = {{"degradeAfterBlocks", "5"}}; }) == "inconclusive:short-period");
}

TEST_CASE("the audit's proof does not rest on the findings") {
  Evidence evidence = one_roll();
  const Ledger ledger = Ledger::open(evidence, {}).value();
  const AuditedRoll sound = audit(evidence).rolls.at(1);
  REQUIRE(prove(std::array{sound}, ledger).has_value());
  Event late = *sound.resolve;
  late.at.block = 13 + 257;
  Event hasty = *sound.resolve;
  hasty.degraded = true;
  const std::vector<std::function<void(AuditedRoll&)>> faults{
      [](AuditedRoll& roll) { roll.derived = {1, 4}; },        [](AuditedRoll& roll) { roll.recomputed = false; },
      [](AuditedRoll& roll) { roll.reveal = roll.commit; },    [](AuditedRoll& roll) { roll.resolve = nullptr; },
      [](AuditedRoll& roll) { roll.gravest = Severity::gap; }, [&](AuditedRoll& roll) { roll.resolve = &late; },
      [&](AuditedRoll& roll) { roll.resolve = &hasty; },
  };
  for (const auto& fault : faults) {
    AuditedRoll roll = sound;
    fault(roll);
    CHECK(!prove(std::array{roll}, ledger));
  }
}

TEST_CASE("one on-chain roll is recomputed from its inputs") {
  RollClaim claim{{"rolls", "4-1"},
                  {"operatorSeed", hex_of(repeated(0x11))},
                  {"blockHash", hex_of(repeated(0x22))},
                  {"clientSeed", hex_of(repeated(0x33))},
                  {"player", std::string(40, '4')},
                  {"nonce", "1"}};
  CHECK(outline(check_roll(claim)) == "inconclusive:no-root");
  claim.push_back({"root", hex_of(keccak256(repeated(0x11)))});
  CHECK(outline(check_roll(claim)) == "verified:");
  claim.front().text = "1-4";
  CHECK(outline(check_roll(claim)) == "mismatch:dice-mismatch");
  claim.front().text = "66. 41";
  CHECK(outline(check_roll(claim)) == "invalid:roll-numbering");
}

TEST_CASE("blocks that an accusation rests on are read again first, and are unconfirmed until then") {
  Rereading so_far{.range = {0, 50'000}, .doubts = {{{7, 7}, false}, {{3, 4}, true}, {{0, 30'000}, true}}};
  const RereadingPlan plan = plan_rereading(so_far);
  REQUIRE(plan.blocks.size() == 3 + 33);
  CHECK(std::vector(plan.blocks.begin(), plan.blocks.begin() + 4) == std::vector<std::uint64_t>{3, 4, 7, 49'968});
  CHECK(plan.unconfirmed.size() == 2);

  so_far.done = plan.blocks;
  CHECK(plan_rereading(so_far).blocks.empty());
  REQUIRE(plan_rereading(so_far).unconfirmed.size() == 1);
  CHECK(plan_rereading(so_far).unconfirmed[0].to == 30'000);
  so_far.cross_checked = true;
  CHECK(plan_rereading(so_far).unconfirmed.empty());

  // One lost log puts the whole range in doubt, whatever a second node said.
  so_far.found_more = true;
  REQUIRE(plan_rereading(so_far).unconfirmed.size() == 1);
  CHECK(plan_rereading(so_far).unconfirmed[0].to == 50'000);
}

}  // namespace fairdice::testing
