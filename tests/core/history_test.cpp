#include "history/history.hpp"

#include "support.hpp"

namespace fairdice::testing {
namespace {

// "H" stands for the header, and "*" for the seeds of the independent script's game: 45 15 64 61 62.
std::string check(std::initializer_list<std::string> rows, bool confirmed = false) {
  const Receipt game = long_receipt();
  History history({.confirmed = confirmed});
  for (std::string row : rows) {
    if (row.starts_with('H')) row.replace(0, 1, "commitment,serverSeed,clientSeed,nonce,result");
    if (row.starts_with('*')) row.replace(0, 1, game.commitment + "," + game.server_seed + "," + game.client_seed);
    if (row.starts_with('?')) row.replace(0, 1, game.commitment);
    history.read(row + '\n', false);
  }
  history.read("", true);
  const HistoryReport report = history.finish();
  return name_of(report.verdict) + ":" + codes(report.findings) + " " + decimal(report.checked) + "/" +
         decimal(report.mismatched) + "/" + decimal(report.unchecked);
}

}  // namespace

TEST_CASE("a history passes only if every row is proved") {
  CHECK(check({"My bets", "H", "*,1,15", "", "*,0,45", "Total,,,,60"}) == "verified: 2/0/0");
  CHECK(check({"H", "*,0,45 15 64"}) == "verified: 1/0/0");
  CHECK(check({"H", "*,0,45", "*,1,16"}) == "mismatch:roll-differs 2/1/0");
  CHECK(check({"H", "*,0,45", "*,1"}) == "inconclusive:unreadable-row 1/0/1");
  CHECK(check({"*,1,66", "H", "*,0,45"}) == "inconclusive:unreadable-row 1/0/1");
  CHECK(check({"H", "?,hidden,lucky-7,0,45"}) == "inconclusive:unrevealed-bets 0/0/1");
  CHECK(check({"H"}) == "invalid:no-bets 0/0/0");
}

TEST_CASE("nothing in a history is dropped for something else") {
  CHECK(check({"H", "*,0,66", "H,id", "*,1,15,b"}) == "mismatch:roll-differs 2/1/0");
  CHECK(check({"H,roll", "*,0,66,45"}) == "inconclusive:unreadable-row 0/0/1");
  CHECK(check({"H,roll", "*,0,won,45"}) == "verified: 1/0/0");
  CHECK(
      check({"H", "*,0,45", "?," + std::string(64, '1') + ",lucky-7,1,15"}).starts_with("mismatch:commitment-differs"));
  CHECK(check({"H", "*,0,45", "?,,lucky-7,1,15"}) == "verified: 2/0/0");
}

TEST_CASE("rows are one bet only if they are equal in every cell") {
  CHECK(check({"H,amount", "*,0,45,1", "*,0,45,1"}) == "verified:duplicate-row 2/0/0");
  CHECK(check({"H,amount", "*,0,45,1", "*,0,45,2"}).starts_with("mismatch:nonce-repeated"));
  CHECK(check({"H", "*,0,45", "* ,0,45"}).starts_with("mismatch:nonce-repeated"));
  CHECK(check({"H", "*,0,45", "H,id", "*,0,45,a"}).starts_with("inconclusive:nonce-in-two-tables"));
}

TEST_CASE("nonces follow the order of play") {
  CHECK(check({"H", "*,2,64", "*,1,15", "*,0,45"}) == "verified: 3/0/0");
  CHECK(check({"H", "*,0,45", "*,2,64", "*,1,15"}) == "inconclusive:bets-out-of-order 3/0/0");
}

TEST_CASE("in a game of dice, each start after a gap needs the player's word") {
  CHECK(check({"H", "*,0,45", "*,3,61"}) == "inconclusive:late-start nonce-gap 2/0/0");
  CHECK(check({"H", "*,0,45", "*,3,61"}, true) == "verified: 2/0/0");
  CHECK(check({"H,dice", "*,0,45,2", "*,1,1,1"}) == "inconclusive:settings-vary 2/0/0");
}

}  // namespace fairdice::testing
