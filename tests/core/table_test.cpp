#include "kernel/sha256.hpp"
#include "play/dealer.hpp"
#include "support.hpp"

namespace fairdice::testing {
namespace {

Receipt dealt_table() {
  TableDealer dealer = TableDealer::create().value();
  const std::string commitment = dealer.publish();
  std::vector<SealedSeed> drawn;
  for (const char* name : {"Red", "Green"}) {
    const std::size_t seat = dealer.seat(name).value();
    REQUIRE(dealer.accept_seal(seat, drawn.emplace_back(draw_seed(commitment, seat).value()).seal).has_value());
  }
  CHECK(dealer.accept_seed(1, drawn[0].seed).error().code == code::dealer_seals_unshown);
  REQUIRE(dealer.show_seals().has_value());
  for (const std::size_t seat : {1, 2}) REQUIRE(dealer.accept_seed(seat, drawn[seat - 1].seed).has_value());
  for (std::size_t turn = 0; turn < 20; ++turn) {
    dealer = TableDealer::resume(dealer.save()).value();
    REQUIRE(dealer.roll(1 + (turn % 2), turn < 16 ? "2d6" : "1d20").has_value());
  }
  dealer.reveal();
  return dealer.receipt().value();
}

Receipt changed_table(const Receipt& receipt, const std::function<void(Game&)>& change) {
  Game table = read_game(receipt).value();
  change(table);
  return write_game(table);
}

// Stands for Ed25519: the signature is the statement's hash, twice.
std::string mock_signature(std::string_view message) {
  const std::string hash = to_hex(sha256(bytes_of(message)));
  return hash + hash;
}

Receipt signed_receipt(Receipt receipt) {
  receipt.operator_key = std::string(64, 'a');
  receipt.game_id = "g";
  receipt.operator_signature = mock_signature(statement(receipt).value());
  return receipt;
}

}  // namespace

TEST_CASE("a dealt table verifies, and each fault in it is named") {
  const Receipt receipt = dealt_table();
  CHECK(outline(verify(receipt)) == "verified:");
  CHECK(verify(receipt).checked == 20);
  const auto changed = [&](const auto& change) { return outline(verify(changed_table(receipt, change))); };
  CHECK(changed([](Game& table) { keep_totals(table.list_of(1, two_dice).rolls); }) == "verified:");
  CHECK(changed([](Game& table) { table.list_of(2, two_dice).rolls.cells[0] ^= 1U; }) == "mismatch:roll-differs");
  CHECK(changed([](Game& table) { table.seats[1].seal = std::string(64, '0'); }) == "mismatch:seal-differs");
  CHECK(changed([](Game& table) { table.seats[1].seal.reset(); }) == "inconclusive:no-seal");
  CHECK(changed([](Game& table) { table.seats[1].seed->pop_back(); }) == "inconclusive:seat-typo");
  CHECK(changed([](Game& table) { table.seats[1].name = "red"; }) == "invalid:seat-twice");
}

TEST_CASE("whether a signature holds is a fact handed to the core") {
  const Receipt receipt = signed_receipt(dealt_table());
  CHECK(outline(verify(receipt)) == "invalid:signature-unchecked");
  VerifyOptions options;
  options.signature_holds = [](auto, auto message, auto signature) { return signature == mock_signature(message); };
  CHECK(verify(receipt, options).signed_by == receipt.operator_key);
  const Receipt renamed = changed_table(receipt, [](Game& table) { table.seats[0].name = "Blue"; });
  CHECK(outline(verify(renamed, options)) == "invalid:signature-fails");
  options.pin = Pin{signed_receipt(renamed)};
  CHECK(outline(verify(receipt, options)) == "mismatch:statements-conflict");
}

}  // namespace fairdice::testing
