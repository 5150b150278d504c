#include "kernel/strict_reader.hpp"
#include "play/table_dealer.hpp"
#include "read/link.hpp"
#include "read/statement.hpp"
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

Receipt with_seats(Receipt receipt, const std::function<void(std::vector<Seat>&)>& change) {
  std::vector<Seat> seats = read_seats(receipt.seats).value();
  change(seats);
  receipt.seats = write_seats(seats);
  return receipt;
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

TEST_CASE("at a table, the proof itself checks every seal, each seat's rolls and the pinned seals") {
  const std::string link = write_link(dealt_table(), "").value();
  const Account sound = read_strictly(link.substr(1)).value_or(WrittenLink{}).account;
  const auto holds_after = [&sound](const std::function<void(Account&, Account&)>& change) {
    std::array accounts{sound, Account{.seats = sound.seats}};
    change(accounts[0], accounts[1]);
    return prove(accounts, own_dice(accounts[0].terms).value_or(Dice{}), true).has_value();
  };
  REQUIRE(holds_after([](Account&, Account&) {}));
  for (const auto part : {&Seat::seal, &Seat::seed, &Seat::name})
    CHECK(!holds_after([part](Account&, Account& pin) { pin.seats[1].*part += "0"; }));
  CHECK(!holds_after(
      [](Account& table, Account& pin) { table.seats[0].seal = pin.seats[0].seal = std::string(64, '0'); }));
  CHECK(!holds_after([](Account& table, Account&) { table.lists.back().seat = 1; }));

  // With rolls that do follow from them.
  const auto roll_again = [](Account& table) {
    const Dice dice = own_dice(table.terms).value_or(Dice{});
    for (Shown& list : table.lists) list.rolls = derive_for(list, table, dice, 0, 3);
  };
  CHECK(!holds_after([&](Account& table, Account& pin) {
    table.seats[0] = pin.seats[0] = {"", seal_of(table.terms.commitment, 1, "ab"), "ab"};
    roll_again(table);
  }));
  CHECK(!holds_after([&](Account& table, Account&) {
    table.terms.first_index = "1";
    roll_again(table);
  }));
}

TEST_CASE("a dealt table verifies, and each fault in it is named") {
  const Receipt receipt = dealt_table();
  CHECK(outline(verify(receipt)) == "verified:");
  CHECK(verify(receipt).checked == 20);
  const auto changed = [&](const auto& change) { return outline(verify(with_seats(receipt, change))); };
  CHECK(changed([](auto& seats) { keep_totals(seats[0].rolls.back()); }) == "verified:");
  CHECK(changed([](auto& seats) { seats[1].rolls.back().cells[0] ^= 1U; }) == "mismatch:roll-differs");
  CHECK(changed([](auto& seats) { seats[1].seal = std::string(64, '0'); }) == "mismatch:seal-differs");
  CHECK(changed([](auto& seats) { seats[1].seal.clear(); }) == "inconclusive:no-seal");
  CHECK(changed([](auto& seats) { seats[1].seed.pop_back(); }) == "inconclusive:seat-typo");
  CHECK(changed([](auto& seats) { seats[1].name = "red"; }) == "invalid:seat-twice");
}

TEST_CASE("whether a signature holds is a fact handed to the core") {
  const Receipt receipt = signed_receipt(dealt_table());
  CHECK(outline(verify(receipt)) == "invalid:signature-unchecked");
  VerifyOptions options;
  options.signature_holds = [](auto, auto message, auto signature) { return signature == mock_signature(message); };
  CHECK(verify(receipt, options).signed_by == receipt.operator_key);
  const Receipt renamed = with_seats(receipt, [](auto& seats) { seats[0].name = "Blue"; });
  CHECK(outline(verify(renamed, options)) == "invalid:signature-fails");
  options.pin = Pin{signed_receipt(renamed)};
  CHECK(outline(verify(receipt, options)) == "mismatch:statements-conflict");
}

}  // namespace fairdice::testing
