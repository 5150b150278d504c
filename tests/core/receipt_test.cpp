#include "play/dealer.hpp"
#include "read/roll_list.hpp"
#include "support.hpp"

namespace fairdice::testing {
namespace {

std::string read(std::string_view text, Shape shape = two_dice) {
  const auto rolls = read_rolls(text, shape);
  return rolls ? format_rolls(*rolls)
               : std::string(rolls.error().code.name) + " at " + decimal(rolls.error().detail("position")->number);
}

Report with_rolls(const std::string& rolls) {
  Receipt receipt = long_receipt();
  receipt.rolls = rolls;
  return verify(receipt);
}

}  // namespace

TEST_CASE("roll lists are read as people write them") {
  for (const char* text : {"451564",
                           "45 15 64",
                           "4-5, 1-5, 6-4",
                           "(4,5) (1,5) (6,4)",
                           "[[4,5],[1,5],[6,4]]",
                           "45\r\n15\r\n\r\n64\r\n",
                           "1. 45\n2. 15\n3. 64",
                           "1) 4-5\n2) 1-5\n3) 6-4",
                           "1: 4 5\n2: 1 5\n3: 6 4",
                           "0\t45\n1\t15\n2\t64",
                           "1,4,5\n2,1,5\n3,6,4",
                           "#1 45\n#2 15\n#3 64",
                           "Roll 1: 45\nRoll 2: 15\nRoll 3: 64",
                           "1. 45 2. 15 3. 64",
                           "1) (4,5) 2) (1,5) 3) (6,4)",
                           "4:5\n1:5\n6:4",
                           "45\u00a015\u00a064",
                           "４５、１５，６４",
                           "⚃⚄ ⚀⚄ ⚅⚃",
                           "4–5; 1–5; 6–4."}) {
    CAPTURE(text);
    CHECK(read(text) == "451564");
  }
  CHECK(read("1 4\n2 5") == "1425");
  CHECK(read("12-9-1, 4-20-7", {3, 20}) == "12-9-1,4-20-7");
  CHECK(read("99.6 0 100.000, 7.05", decimal_result) == "99.60,0.00,100.00,7.05");
  CHECK(read("79,69; 5,5", decimal_result) == "79.69,5.50");
}

TEST_CASE("a bad roll list names the position") {
  CHECK(read("45 07") == "roll-face at 4");
  CHECK(read("⚃⚄ 17") == "roll-face at 5");
  CHECK(read("45 1x") == "roll-character at 5");
  CHECK(read("45156") == "roll-incomplete at 5");
  CHECK(read("45 1 64 6") == "roll-incomplete at 4");
  CHECK(read("2. 45\n1. 15") == "roll-numbering at 7");
  CHECK(read("1. 45\n2. 15\n7. 64") == "roll-numbering at 13");
  CHECK(read("1. 45\n2.\n3. 64") == "roll-numbering at 10");
  CHECK(read("1. 45\n2.\n") == "roll-numbering at 7");
  CHECK(read_roll_list("9. 45\n10. 15\n11. 64", two_dice).value().first_number == 9);
  CHECK(read("66: 45 15") == "roll-numbering at 1");
  CHECK(read("12-21-1", {3, 20}) == "roll-face at 4");
  CHECK(read("79.691", decimal_result) == "roll-not-result at 1");
  CHECK(read("-5.00", decimal_result) == "roll-not-result at 2");
}

TEST_CASE("any one changed die is caught, at its index") {
  const Receipt honest = long_receipt();
  REQUIRE(verify(honest).verdict == Verdict::verified);
  Seeded random;
  for (std::size_t roll = 0; roll < 120; ++roll) {
    for (std::size_t die = 0; die < 2; ++die) {
      Receipt rigged = honest;
      char& face = rigged.rolls[(3 * roll) + die];
      face = static_cast<char>('1' + ((face - '1' + 1 + random.below(5)) % 6));
      const Report report = verify(rigged);
      REQUIRE(codes(report.findings) == "roll-differs");
      REQUIRE(report.verdict == Verdict::mismatch);
      REQUIRE(report.mismatched == 1);
      REQUIRE(report.mismatches.at(0).index == decimal(roll));
    }
  }
}

TEST_CASE("a value that was not read withholds a pass, in a receipt and in a pin") {
  const std::vector<Entry> unread{{"extra", "66 66 66"}};
  CHECK(verify(long_receipt(), {.arrival = {.unused = unread}}).verdict == Verdict::inconclusive);
  Pin pin{{.commitment = long_receipt().commitment}};
  CHECK(verify(long_receipt(), {pin}).verdict == Verdict::verified);
  pin.unused = unread;
  CHECK(verify(long_receipt(), {pin}).verdict == Verdict::inconclusive);
}

TEST_CASE("an undamaged link that fails accuses nobody without the player's word") {
  Receipt rigged = long_receipt();
  rigged.rolls[30] = '6';
  const Report report = verify(rigged, {.arrival = {.intact = true}});
  CHECK(report.is_firm);
  CHECK(!report.accuses);
  CHECK(!verify(rigged).is_firm);
  CHECK(verify(rigged, {.confirmed = true}).accuses);
}

TEST_CASE("a skipped, repeated or exchanged roll is one finding") {
  CHECK(codes(with_rolls("45 15 61 62 26 64 54").findings) == "roll-skipped");
  CHECK(codes(with_rolls("45 15 64 64 61 62 26").findings) == "roll-repeated");
  CHECK(codes(with_rolls("45 15 33 64 61 62 26").findings) == "roll-extra");
  CHECK(codes(with_rolls("45 64 15 61 62 26 64").findings) == "rolls-exchanged");
  CHECK(codes(with_rolls("45 26 64 61 62 15 64").findings) == "rolls-exchanged");
  CHECK(codes(with_rolls("45 15 46 61 62 26 65").findings) == "roll-order roll-differs");
  CHECK(codes(with_rolls("12 33 21 12 33 21 12 33").findings) == "rolls-unrelated");
}

TEST_CASE("a dealer works only in order, and survives a restart") {
  auto dealer = Dealer::create();
  REQUIRE(dealer);
  CHECK(dealer->accept_client_seed("me").error().code.name == "dealer-unpublished");
  const std::string commitment = dealer->publish();
  CHECK(dealer->roll().error().code.name == "dealer-no-client-seed");
  REQUIRE(dealer->accept_client_seed("me: 🎲"));
  REQUIRE(dealer->roll());
  auto resumed = Dealer::resume(dealer->save());
  REQUIRE(resumed);
  CHECK(resumed->accept_client_seed("other").error().code.name == "dealer-seed-fixed");
  CHECK(resumed->roll().value() == dealer->roll().value());
  resumed->reveal();
  CHECK(resumed->roll().error().code.name == "dealer-revealed");
  const Receipt receipt = resumed->receipt().value();
  CHECK(receipt.commitment == commitment);
  CHECK(verify(receipt).checked == 2);
  CHECK(verify(receipt).verdict == Verdict::verified);
}

}  // namespace fairdice::testing
