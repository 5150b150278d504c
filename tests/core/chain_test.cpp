#include "chain/chain_dice.hpp"
#include "support.hpp"

namespace fairdice::testing {
namespace {

Word filled(std::uint8_t byte, std::size_t length = 32) {
  Word word;
  std::fill_n(word.rbegin(), length, byte);
  return word;
}

}  // namespace

TEST_CASE("on-chain seeds and dice match the published examples") {
  RollInputs inputs{filled(0x11), filled(0x22), filled(0x33), filled(0x44, 20), filled(1, 1)};
  const auto result = [&inputs](const Rules& rules) {
    return to_hex(roll_seed(inputs, rules)) + " " + format_faces(faces_of(roll_seed(inputs, rules), rules));
  };
  CHECK(result({}) == "2bc22bd6ecce7bf536383e6c151e18cb553566414d7117a692473253e91f212f 4-1");
  CHECK(result({.encoding = Rules::packed}) == "ffd479bf99f23eae89816ef4b490288a0837f80c742ec1c280719bb4d6951c88 5-3");
  // 0xff and 0xd4 give 4 and 3; with 0xff dropped, 0xd4 and 0x79 give 3 and 2.
  CHECK(result({.encoding = Rules::packed, .dice = Rules::bytes}).ends_with("4-3"));
  CHECK(result({.encoding = Rules::packed, .dice = Rules::rejection}).ends_with("3-2"));
  inputs.operator_seed = {};
  CHECK(result({}) == "0368d619fa014247732df9544dc8827216cbb46d789da5cd6e56a29c36c22542 1-2");
}

TEST_CASE("256-bit integers are read up to their limit") {
  const std::string largest = "115792089237316195423570985008687907853269984665640564039457584007913129639935";
  CHECK(read_integer_word(largest) == filled(0xff));
  CHECK(decimal_of(filled(0xff)) == largest);
  CHECK(!read_integer_word(largest.substr(0, 77) + "6"));
  CHECK(!read_integer_word("-1"));
  CHECK(decimal_of(successor(filled(0xff, 1))) == "256");
}

}  // namespace fairdice::testing
