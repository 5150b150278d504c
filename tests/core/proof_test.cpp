#include <sys/wait.h>
#include <unistd.h>

#include "formulas/description.hpp"
#include "formulas/self_test.hpp"
#include "kernel/prove.hpp"
#include "support.hpp"

namespace fairdice::testing {
namespace {

// From the independent script: 45 15 64 61 62 26 64 54 11 51.
Claim honest_claim() { return read_claim({long_receipt(), {}, {}}, {}).value().claim; }

// The rolls are whatever these inputs give, so that only the inputs can stand in the way.
Claim derived_claim(const std::function<void(Derivation&)>& change) {
  Claim claim = honest_claim();
  change(claim.derivation);
  claim.shown.rolls = Roller(claim.derivation).rolls(0, 5);
  return claim;
}

Vouched word() { return {{}, true}; }

}  // namespace

TEST_CASE("the proof needs each of its conditions") {
  REQUIRE(prove(honest_claim(), {}).has_value());
  const std::vector<std::function<void(Claim&)>> faults{
      [](Claim& claim) { claim.unread = 1; },
      [](Claim& claim) { claim.shown.rolls.cells.clear(); },
      [](Claim& claim) { claim.shown.rolls.shape.sides = 8; },
      [](Claim& claim) { claim.commitment.back() ^= 1; },
      [](Claim& claim) { claim.commitment.clear(); },
      [](Claim& claim) { claim.derivation.commit_over = Form::bytes; },
      [](Claim& claim) { claim.shown.rolls.cells.front() ^= 1U; },
      [](Claim& claim) { claim.shown.rolls.cells.back() ^= 1U; },
      [](Claim& claim) { std::swap(claim.shown.rolls.cells[0], claim.shown.rolls.cells[1]); },
      [](Claim& claim) {
        claim.shown.unordered = true;
        claim.shown.rolls.cells[0] = claim.shown.rolls.cells[1];
      },
  };
  for (std::size_t i = 0; i < faults.size(); ++i) {
    Claim claim = honest_claim();
    faults[i](claim);
    CAPTURE(i);
    CHECK(!prove(claim, word()));
  }
}

// In a child process, since a failed self-test cannot be taken back.
TEST_CASE("nothing is proved once a known answer has failed") {
  const Claim claim = honest_claim();
  const pid_t child = fork();
  if (child == 0) {
    record_answer({"SHA-256", "abc", "expected", "computed"}, 0);
    _exit(prove(claim, {}) ? 1 : 0);
  }
  int status = 1;
  waitpid(child, &status, 0);
  CHECK(status == 0);
}

TEST_CASE("an input with many values needs a pin or the player's word") {
  const std::vector<std::function<void(Derivation&)>> choices{
      [](Derivation& d) { d.first.number = 2; },
      [](Derivation& d) { d.first_turn = 3; },
      [](Derivation& d) { d.client_seed = ""; },
      [](Derivation& d) { d.client_seed = "a\u200b"; },
      [](Derivation& d) { d.client_seed = "m\u0430ple"; },
      [](Derivation& d) { d.client_seed = "a\u2010b"; },
      [](Derivation& d) { d.client_seed2 = "unused"; },
      [](Derivation& d) {
        d.formula = find_formula("durust-tavla");
        d.client_seed2 = "oak";
      },
  };
  for (std::size_t i = 0; i < choices.size(); ++i) {
    const Claim claim = derived_claim(choices[i]);
    CAPTURE(i);
    CHECK(!prove(claim, {}));
    CHECK(prove(claim, word()).has_value());
    CHECK(prove(claim, {spell_out(claim.derivation)}).has_value() == !claim.derivation.client_seed.empty());
  }
  CHECK(prove(derived_claim([](Derivation& d) { d.first.number = 1; }), {}).has_value());
  CHECK(prove(derived_claim([](Derivation& d) { d.client_seed = "клён maple"; }), {}).has_value());
  const auto casino_bet = [](Derivation& d) {
    d.formula = find_formula("stake");
    d.shape = d.formula->shape();
    d.first.number = 37;
  };
  CHECK(prove(derived_claim(casino_bet), {}).has_value());
}

TEST_CASE("no word outweighs a pin") {
  for (const Input& input : inputs_of(honest_claim())) {
    Vouched vouched = word();
    vouched.pinned.*input.field = input.value + "1";
    CAPTURE(key_of(input.field));
    CHECK(!prove(honest_claim(), vouched));
  }
}

TEST_CASE("bytes have one spelling that can be proved") {
  const auto spelt = [](const char* seed) {
    Claim claim = derived_claim([seed](Derivation& d) { d.server_seed = seed; });
    claim.derivation.commit_over = Form::bytes;
    // FIPS 180-4's "abc".
    claim.commitment = "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad";
    return prove(claim, {}).has_value();
  };
  CHECK(spelt("616263"));
  CHECK(!spelt("0x616263"));
  Derivation over_bytes;
  over_bytes.commit_over = Form::bytes;
  CHECK(commitment_of("ab", over_bytes).has_value());
  CHECK(!commitment_of("AB", over_bytes));
}

TEST_CASE("a described formula, and what its commitment leaves loose, need vouching") {
  const auto claim_under = [](const std::string& commitment, const std::string& seed,
                              const char* read = R"({"digits":8})") {
    Receipt receipt{.server_seed = seed, .client_seed = "c", .salt = "s"};
    receipt.formula = R"({"commitment":[{"hash":"sha256",)" + commitment + R"(}],"result":{"mod":2},"read":)" + read +
                      R"(,"digest":[{"hash":"sha256","message":"{serverSeed}{clientSeed}{index}"}]})";
    const Derivation d = read_derivation(receipt).value();
    return Claim{commitment_of(seed, d).value_or(""), d, {Roller(d).rolls(0, 3)}};
  };
  const auto holds_with_formula_pinned = [](const Claim& claim) {
    return prove(claim, {{.formula = describe(*claim.derivation.formula)}}).has_value();
  };
  const Claim bound = claim_under(R"("message":"{serverSeed}:{salt}")", "ab");
  CHECK(!prove(bound, {}));
  CHECK(holds_with_formula_pinned(bound));
  CHECK(!holds_with_formula_pinned(claim_under(R"("message":"{serverSeed}{salt}")", "ab")));
  CHECK(holds_with_formula_pinned(claim_under(R"("key":"{serverSeed:bytes}","message":"x")", "ab")));
  CHECK(!holds_with_formula_pinned(claim_under(R"("key":"{serverSeed:bytes}","message":"x")", "ab00")));
  CHECK(!prove(claim_under(R"("message":"{serverSeed}")", "ab", R"({"digits":16,"below":2})"), word()));
}

TEST_CASE("doubles are skipped only where a game is known to start") {
  Claim claim = honest_claim();
  claim.shown.rolls = read_rolls("45 15 64 61 62 26 64 54 51", two_dice).value();
  CHECK(!prove(claim, word()));
  claim.shown.game_starts = {8};
  CHECK(prove(claim, {}).transform([](const Proof& proof) { return proof.ties(); }) == std::vector<std::size_t>{8});
  claim.shown.unsure_starts = {8};
  CHECK(!prove(claim, {}));
  CHECK(prove(claim, word()).has_value());
}

TEST_CASE("only a proof of every roll, with nothing against it, is a pass") {
  const auto proof = prove(honest_claim(), {});
  Findings findings;
  findings.add(code::nonce_gap);
  CHECK(verdict_of(proof, 120, findings) == Verdict::verified);
  CHECK(verdict_of(proof, 121, findings) == Verdict::inconclusive);
  CHECK(verdict_of(std::nullopt, 0, findings) == Verdict::inconclusive);
  findings.add(code::match_unread);
  CHECK(verdict_of(proof, 120, findings) == Verdict::inconclusive);
}

}  // namespace fairdice::testing
