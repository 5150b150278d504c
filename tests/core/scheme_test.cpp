// What the real formulas tell the judge. judge_test.cpp has what the judge makes of it.

#include "formulas/scheme.hpp"

#include "support.hpp"

namespace fairdice::testing {
namespace {

// The commitment and the rolls are whatever these terms give, so that only the terms can stand in the way.
bool passes_under(const Receipt& receipt, bool confirmed = false, const Terms& pinned = {}) {
  Game game{read_terms(receipt).value()};
  game.terms.commitment = hash_for(game, 0, receipt.server_seed);
  Shown& list = game.list_of(0, game.terms.shape());
  list.rolls = Dice(game).rolls(list, 0, 3);
  return judge(std::array{Account{game}, Account{.game = {pinned}, .vouches = true}}, confirmed).proof.has_value();
}

Receipt described(const std::string& commitment, const std::string& seed, const char* read = R"({"digits":8})") {
  Receipt receipt{.server_seed = seed, .client_seed = "c", .salt = "s"};
  receipt.formula = R"({"commitment":[{"hash":"sha256",)" + commitment + R"(}],"result":{"mod":2},"read":)" + read +
                    R"(,"digest":[{"hash":"sha256","message":"{serverSeed}{clientSeed}{index}"}]})";
  return receipt;
}

}  // namespace

TEST_CASE("a seed that could be taken for another, or a start that is no bet's nonce, needs a pin or a word") {
  const std::vector<Receipt> choices{
      {.client_seed = "a\u200b"},
      {.client_seed = "m\u0430ple"},
      {.client_seed = "a\u2010b"},
      {.client_seed = "maple \u0441\u043e\u0440"},
      {.client_seed = "maple", .client_seed2 = "unused"},
      {.client_seed = "maple", .client_seed2 = "oak", .scheme = "durust-tavla"},
      {.client_seed = "maple", .scheme = "dicecity", .first_index = "2", .dice = "2"},
  };
  for (Receipt receipt : choices) {
    receipt.server_seed = long_receipt().server_seed;
    CAPTURE(link_pairs(receipt));
    CHECK(!passes_under(receipt));
    CHECK(passes_under(receipt, true));
    CHECK(passes_under(receipt, false, read_terms(receipt).value()));
  }
  CHECK(passes_under({.server_seed = "ab", .client_seed = "клён maple"}));
  for (const char* site : {"stake", "dicecity"})
    CHECK(passes_under({.server_seed = "ab", .client_seed = "maple", .scheme = site, .first_index = "37"}));
}

TEST_CASE("under every formula, bytes have one spelling that can be proved") {
  Terms over_bytes;
  over_bytes.commit_over = Form::bytes;
  CHECK(commitment_of("ab", over_bytes).has_value());
  CHECK(!commitment_of("AB", over_bytes));
}

TEST_CASE("a described formula, and what its commitment leaves loose, need vouching") {
  const auto passes_with_formula_pinned = [](const Receipt& receipt) {
    return passes_under(receipt, false, {.formula = read_terms(receipt).value().formula});
  };
  Receipt bound = described(R"("message":"{serverSeed}:{salt}")", "ab");
  CHECK(!passes_under(bound));
  CHECK(passes_with_formula_pinned(bound));
  bound.first_index = "37";
  CHECK(!passes_with_formula_pinned(bound));
  CHECK(!passes_with_formula_pinned(described(R"("message":"{serverSeed}{salt}")", "ab")));
  const std::string keyed = R"("key":"{serverSeed:bytes}","message":"x")";
  CHECK(passes_with_formula_pinned(described(keyed, std::string(128, 'a'))));
  CHECK(!passes_with_formula_pinned(described(keyed, std::string(130, 'a'))));
  CHECK(!passes_with_formula_pinned(described(keyed, "ab00")));
  CHECK(!passes_under(described(R"("message":"{serverSeed}")", "ab", R"({"digits":16,"below":2})"), true));
}

}  // namespace fairdice::testing
