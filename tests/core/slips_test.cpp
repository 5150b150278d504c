#include <set>

#include "formulas/scheme.hpp"
#include "formulas/search.hpp"
#include "kernel/derive.hpp"
#include "read/keys.hpp"
#include "slips/chance.hpp"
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

// A formula that notes each different set of terms that it is asked to roll under.
class NotingScheme : public Scheme {
 public:
  NotingScheme(const Scheme& real, std::set<std::string>& tried) : Scheme(real), real_(&real), tried_(&tried) {}

  [[nodiscard]] Rolls rolls(const Terms& terms, Shape kind, std::uint64_t position, std::size_t count) const override {
    tried_->insert(link_pairs(write_terms(terms.with_defaults())));
    return real_->rolls(terms, kind, position, count);
  }

 private:
  const Scheme* real_;
  std::set<std::string>* tried_;
};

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
  std::set<std::string> tried;
  std::vector<std::shared_ptr<const Scheme>> schemes;
  for (const auto& real : built_in_schemes()) schemes.push_back(std::make_shared<NotingScheme>(*real, tried));
  const Normalizer all_different = [](std::string_view text, const char* form) { return std::string(text) + form; };
  Terms terms{.server_seed = "abcd", .client_seed = " \"x: a B c d e f)\"\u200b", .client_seed2 = " d"};
  for (const Shape shape : {two_dice, decimal_result}) {
    terms.name_scheme(*std::ranges::find(schemes, shape, &Scheme::shape));
    const Shown unrelated{{shape, derive_plainly("other", "seeds", two_dice, 0, 32).cells}};
    tried.clear();
    Search::renew();
    closest_terms(terms, unrelated, {true, all_different, schemes, "pinned"});
    CHECK(Search().may_go_on());
    CHECK(tried.size() > most_guesses / 8);
    CHECK(tried.size() <= most_guesses);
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
