#include "explain/guesses.hpp"
#include "formulas/search.hpp"
#include "read/keys.hpp"
#include "support.hpp"

namespace fairdice::testing {
namespace {

// The findings, then those that are left once the first fix is applied.
std::string slip(std::string Receipt::* field, const std::string& text) {
  Receipt receipt = long_receipt();
  receipt.*field = text;
  const Report report = verify(receipt);
  for (const Detail& detail : report.findings.at(0).fix)
    receipt.*field_named(detail.name) = detail.is_number ? decimal(detail.number) : detail.text;
  return codes(report.findings) + " > " + codes(verify(receipt).findings);
}

}  // namespace

TEST_CASE("a slip that the commitment proves is named and mended") {
  const Receipt game = long_receipt();
  CHECK(slip(&Receipt::server_seed, game.server_seed.substr(1)) == "seed-typo > ");
  CHECK(slip(&Receipt::server_seed, "Seed: " + game.server_seed + ".") == "label-copied > ");
  CHECK(slip(&Receipt::commitment, "00" + game.commitment.substr(2)) == "commitment-typo > ");
  CHECK(slip(&Receipt::commitment, game.commitment.substr(1)) == "commitment-length > ");
  CHECK(slip(&Receipt::commitment, "000" + game.commitment.substr(3)) == "commitment-differs > commitment-differs");
  CHECK(slip(&Receipt::commitment, game.commitment.substr(0, 40)).starts_with("commitment-other-hash"));
  CHECK(slip(&Receipt::server_seed, "Not yet revealed").starts_with("no-server-seed"));
  CHECK(slip(&Receipt::server_seed, "caf\uFFFD").starts_with("not-utf8"));
}

TEST_CASE("a slip that the rolls show is named and mended") {
  CHECK(slip(&Receipt::client_seed, "Lucky-7") == "client-seed-form > ");
  CHECK(slip(&Receipt::rolls, "45 64 62 64 11") == "one-players-rolls > ");
  CHECK(slip(&Receipt::rolls, "62 26 64 54 11 51") == "last-rolls late-start > late-start");
  CHECK(slip(&Receipt::rolls, "5. 62\n6. 26") == "numbered-excerpt late-start > late-start");
  CHECK(slip(&Receipt::rolls, "54 15 46 61 62 26") == "mixed-order > ");
  CHECK(slip(&Receipt::rolls, "45 15 64 61 62 26 64 54 51") == "later-ties-left-out > ");
  CHECK(slip(&Receipt::rolls, "66. 45").starts_with("numbers-disagree"));
}

TEST_CASE("with one die, no edit is invented for unrelated rolls") {
  Seeded random;
  Receipt receipt = long_receipt();
  receipt.dice = "1";
  for (int game = 0; game < 50; ++game) {
    receipt.rolls.clear();
    for (int roll = 0; roll < 60; ++roll) receipt.rolls += decimal(1 + random.below(6)) + " ";
    REQUIRE(codes(verify(receipt).findings) == "rolls-unrelated");
  }
}

TEST_CASE("the rolls needed to rule out chance are as documented") {
  CHECK(rolls_to_rule_out_chance(two_dice, false, most_guesses) == 4);
  CHECK(rolls_to_rule_out_chance(two_dice, true, most_guesses) == 5);
  CHECK(rolls_to_rule_out_chance(decimal_result, false, most_guesses) == 2);
  CHECK(rolls_to_rule_out_chance(two_dice, false, most_other_formulas) == 3);
  CHECK(rolls_to_rule_out_chance(decimal_result, false, most_other_formulas) == 1);
}

// Nothing cuts the search short, so a new kind of guess can make this fail.
TEST_CASE("the widest search stays within the number of guesses that its odds assume") {
  Receipt receipt;
  receipt.server_seed = " 0xAB CD ";
  receipt.client_seed = " \"x: a B c d e f)\"\u200b";
  receipt.client_seed2 = " d";
  const Reading reading = read_claim({receipt, {}, {}}, {}).value();
  const Normalizer all_different = [](std::string_view text, const char* form) { return std::string(text) + form; };
  for (const Shape shape : {two_dice, decimal_result}) {
    const std::size_t guesses = guess_slips(reading, shape, all_different).size();
    CHECK(guesses > most_guesses / 8);
    CHECK(guesses <= most_guesses);
  }
}

TEST_CASE("the searches of one check hash a bounded number of bytes") {
  // Each roll hashes this seed about a hundred times.
  Receipt receipt = long_receipt();
  receipt.client_seed = "a b c d " + std::string(4000, 'x');
  receipt.formula = R"({"digest":[{"hash":"sha512","message":"{serverSeed}:{clientSeed}:{index}:{counter}"}],
                        "read":{"digits":2,"below":4},"result":{"mod":"sides","add":1}})";
  receipt.dice = "100";
  receipt.sides = "2";
  receipt.rolls = std::string(100, '1');
  const auto bytes_for = [&receipt](bool diagnose) {
    const std::uint64_t before = bytes_hashed;
    CHECK(verify(receipt, {.diagnose = diagnose}).verdict == Verdict::mismatch);
    return bytes_hashed - before;
  };
  const std::uint64_t with_searches = bytes_for(true);
  const std::uint64_t without = bytes_for(false);
  CHECK(without < Search::most_bytes / 2);
  CHECK(with_searches >= Search::most_bytes);
  CHECK(with_searches - without < Search::most_bytes * 5 / 4);
}

}  // namespace fairdice::testing
