#include "formulas/scheme.hpp"
#include "kernel/derive.hpp"
#include "support.hpp"

namespace fairdice::testing {
namespace {

DigestReader reader_of(const char* scheme) {
  const Formula& formula = *find_formula(scheme);
  return {formula.reader, formula.mapper, formula.shape()};
}

}  // namespace

TEST_CASE("of all 256 bytes, every face of every die gets an equal and greatest share") {
  for (unsigned sides = 2; sides <= 256; ++sides) {
    std::vector<unsigned> shares(sides);
    for (unsigned byte = 0; byte < 256; ++byte) {
      const std::array digest{static_cast<std::uint8_t>(byte)};
      std::array<std::uint8_t, 1> die{};
      const DigestReader reader(default_formula().reader, default_formula().mapper, {1, sides});
      const bool kept = reader.read(digest, die, false).empty();
      if (kept) ++shares.at(die[0]);
      if (sides == 6) CHECK(kept == (byte <= 251));
    }
    CHECK(shares == std::vector<unsigned>(sides, 256 / sides));
  }
}

TEST_CASE("every vector of every formula verifies") {
  VerifyOptions options;
  options.confirmed = true;
  for (const char* name : {"protocol", "sites"}) {
    for (const Record& vector : vectors(name)) {
      const Report report = verify(receipt_from(vector), options);
      CAPTURE(vector, codes(report.findings));
      CHECK(report.verdict == Verdict::verified);
      CHECK(std::ranges::none_of(report.findings, [](const Finding& f) { return f.code.name == "order-unchecked"; }));
    }
  }
}

TEST_CASE("eight lanes, one lane and the table row agree for every seed length") {
  Seeded random;
  for (std::size_t length = 0; length <= 200; ++length) {
    // The index carries into a new digit, and into one that it already has.
    for (const std::uint64_t first : {0ULL, 93ULL, 99'995ULL, 899'999'999'999'995ULL, 999'999'999'999'990ULL}) {
      const Shape shape{1 + random.below(length % 4 == 0 ? 40 : 3), 2 + static_cast<unsigned>(random.below(255))};
      const std::string seed(length, 's');
      const Roller roller({.server_seed = seed, .client_seed = "c", .first_index = Index{first}}, shape, SIZE_MAX);
      const Rolls lanes = roller.rolls(0, 17 + random.below(8));
      for (std::size_t i = 0; i < lanes.size(); ++i) {
        std::vector<std::uint8_t> scalar(shape.dice);
        std::vector<std::uint8_t> by_row(shape.dice);
        derive_roll(seed, "c", first + i, shape.sides, scalar);
        roller.roll({first + i}, by_row);
        REQUIRE(std::ranges::equal(lanes[i], scalar));
        REQUIRE(by_row == scalar);
      }
    }
  }
}

TEST_CASE("every formula gives the same rolls on the lanes as singly, for every seed length") {
  for (const Formula& formula : formulas()) {
    REQUIRE(!formula.digest.empty());
    for (std::size_t length = 1; length <= 260; length += 1 + (length % 3)) {
      const Terms terms{.server_seed = "ab",
                        .client_seed = std::string(length, 'c'),
                        .client_seed2 = "d",
                        .first_index = Index{97},
                        .scheme = scheme_of(formula)};
      const Roller roller(terms, formula.shape());
      const Rolls lanes = roller.rolls(0, 5);
      std::vector<std::uint8_t> single(lanes.shape.dice);
      for (std::size_t i = 0; i < lanes.size(); ++i)
        REQUIRE((roller.roll({97 + i}, single) && same_roll(single, lanes[i])));
    }
  }
}

TEST_CASE("a digest with no usable value falls back as each site says") {
  std::array<std::uint8_t, 64> digest{};
  digest.fill(0xff);
  digest.back() = 0x12;
  const auto result = [&digest](const char* scheme) {
    std::array<std::uint8_t, 2> roll{};
    reader_of(scheme).read(digest, roll, true);
    return format_roll(roll, decimal_result);
  };
  CHECK(result("primedice-classic") == "99.99");
  CHECK(result("duckdice") == "38.58");  // 0xf12
}

TEST_CASE("a value is dropped from exactly its bound") {
  const auto first_use = [](const char* scheme, const char* hex) {
    Bytes32 digest{};
    REQUIRE(decode_hex(hex, std::span(digest).first(4)));
    std::array<std::uint8_t, 2> roll{};
    std::vector<Step> steps;
    reader_of(scheme).read(digest, roll, true, &steps);
    return steps.front().use;
  };
  CHECK(first_use("bitsler", "f423f000") == Step::Use::kept);  // 999,999
  CHECK(first_use("bitsler", "f4240000") == Step::Use::dropped);
  CHECK(first_use("liqd", "ffffe37f") == Step::Use::kept);  // 4,294,959,999
  CHECK(first_use("liqd", "ffffe380") == Step::Use::dropped);
}

}  // namespace fairdice::testing
