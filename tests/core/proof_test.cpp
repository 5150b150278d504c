#include <sys/wait.h>
#include <unistd.h>

#include "formulas/description.hpp"
#include "formulas/self_test.hpp"
#include "kernel/pool.hpp"
#include "kernel/strict_reader.hpp"
#include "read/link.hpp"
#include "read/roll_list.hpp"
#include "support.hpp"

namespace fairdice::testing {
namespace {

// From the independent script: 45 15 64 61 62 26 64 54 11 51.
Account honest_account() {
  return read_strictly(write_link(long_receipt(), "").value().substr(1)).value_or(WrittenLink{}).account;
}

Shown list_of(const char* rolls) { return {read_rolls(rolls, two_dice).value()}; }

Account listing(const char* rolls) { return {.lists = {list_of(rolls)}}; }

bool holds(const std::vector<Account>& accounts, bool confirmed = false) {
  const auto dice = own_dice(accounts.front().terms);
  return dice && prove(accounts, *dice, confirmed);
}

// The rolls are whatever these inputs give, so that only the inputs can stand in the way.
bool holds_under(const Derivation& derivation, bool confirmed, const Receipt& pinned = {}, bool vouches = true) {
  Account receipt = account_of(spell_out(derivation), {}, Roller(derivation).rolls(0, 3));
  receipt.terms.commitment = commitment_of(derivation.server_seed, derivation).value_or("");
  return prove(std::array{receipt, Account{.terms = pinned, .vouches = vouches}}, dice_of(derivation), confirmed)
      .has_value();
}

Derivation honest_but(const std::function<void(Derivation&)>& change) {
  Derivation derivation = read_derivation(long_receipt()).value();
  change(derivation);
  return derivation;
}

void use_formula(Derivation& derivation, const char* name) {
  derivation.formula = find_formula(name);
  derivation.shape = derivation.formula->shape();
}

}  // namespace

TEST_CASE("the proof needs each of its conditions") {
  REQUIRE(holds({honest_account()}));
  const std::vector<std::function<void(Account&)>> faults{
      [](Account& a) { a.unread = 1; },
      [](Account& a) { a.lists.clear(); },
      [](Account& a) { a.terms.sides = "8"; },
      [](Account& a) { a.lists[0].seat = 1; },
      [](Account& a) { a.terms.commitment.back() ^= 1; },
      [](Account& a) { a.terms.commitment.clear(); },
      [](Account& a) { a.terms.commit_over = "bytes"; },
      [](Account& a) { a.lists[0].rolls.cells.front() ^= 1U; },
      [](Account& a) { a.lists[0].rolls.cells.back() ^= 1U; },
      [](Account& a) { std::swap(a.lists[0].rolls.cells[0], a.lists[0].rolls.cells[1]); },
      [](Account& a) {
        a.lists[0].unordered = true;
        a.lists[0].rolls.cells[0] = a.lists[0].rolls.cells[1];
      },
  };
  for (std::size_t i = 0; i < faults.size(); ++i) {
    Account account = honest_account();
    faults[i](account);
    CAPTURE(i);
    CHECK(!holds({account}, true));
  }
  CHECK(!holds_under(honest_but([](Derivation& d) { d.server_seed = ""; }), true));
}

// In a child process, since a failed self-test cannot be taken back.
TEST_CASE("nothing is proved once a known answer has failed") {
  const Account account = honest_account();
  const pid_t child = fork();
  if (child == 0) {
    record_answer({"SHA-256", "abc", "expected", "computed"});
    _exit(holds({account}) ? 1 : 0);
  }
  int status = 1;
  waitpid(child, &status, 0);
  CHECK(status == 0);
}

TEST_CASE("every account's rolls are held to the seeds, at that account's own precision") {
  Account totals = honest_account();
  keep_totals(totals.lists[0].rolls);
  CHECK(holds({totals, listing("45 15 64")}));
  CHECK(pool(std::array{totals, listing("45 15 55")}).empty());
  CHECK(!holds({totals, listing("45 15 55")}, true));
  CHECK(!holds({totals, listing("54")}, true));
  CHECK(!holds({honest_account(), Account{.unread = 1}}, true));
}

TEST_CASE("an account with every roll is no shorter than another") {
  Account first_three = listing("45 15 64");
  CHECK(holds({honest_account(), first_three}));
  first_three.has_every_roll = true;
  CHECK(!holds({honest_account(), first_three}, true));
  CHECK(!pool(std::array{honest_account(), Account{.has_every_roll = true}}).empty());
  CHECK(pool(std::array{listing("45 15"), listing("45 16 64")}).front().key == "rolls");
}

TEST_CASE("a term with many values needs a pin or the player's word") {
  const std::vector<std::function<void(Derivation&)>> choices{
      [](Derivation& d) { d.first.number = 2; },
      [](Derivation& d) { d.client_seed = ""; },
      [](Derivation& d) { d.client_seed = "a\u200b"; },
      [](Derivation& d) { d.client_seed = "m\u0430ple"; },
      [](Derivation& d) { d.client_seed = "a\u2010b"; },
      [](Derivation& d) { d.client_seed = "maple \u0441\u043e\u0440"; },
      [](Derivation& d) { d.client_seed2 = "unused"; },
      [](Derivation& d) {
        use_formula(d, "durust-tavla");
        d.client_seed2 = "oak";
      },
      [](Derivation& d) {
        use_formula(d, "dicecity");
        d.shape = two_dice;
        d.first.number = 2;
      },
  };
  for (std::size_t i = 0; i < choices.size(); ++i) {
    const Derivation derivation = honest_but(choices[i]);
    Receipt pinned = spell_out(derivation);
    pinned.server_seed.clear();
    CAPTURE(i);
    CHECK(!holds_under(derivation, false));
    CHECK(holds_under(derivation, true));
    CHECK(holds_under(derivation, false, pinned) == !derivation.client_seed.empty());
    CHECK(!holds_under(derivation, false, pinned, false));
  }
  CHECK(holds_under(honest_but([](Derivation& d) { d.first.number = 1; }), false));
  CHECK(holds_under(honest_but([](Derivation& d) { d.client_seed = "клён maple"; }), false));
  for (const char* site : {"stake", "dicecity"}) {
    Derivation bet = honest_but([site](Derivation& d) { use_formula(d, site); });
    bet.first.number = 37;
    CHECK(holds_under(bet, false));
  }
}

TEST_CASE("no word outweighs what another account states") {
  for (const auto& [key, term] : receipt_fields) {
    Account pin;
    pin.terms.*term = honest_account().terms.*term + "1";
    CAPTURE(key);
    CHECK(!holds({honest_account(), pin}, true));
  }
  CHECK(!holds({honest_account(), Account{.terms = {.seats = "2"}}}, true));
  CHECK(holds({honest_account(), Account{}}));
}

TEST_CASE("bytes have one spelling that can be proved") {
  Receipt terms = honest_account().terms;
  terms.commit_over = "bytes";
  const auto commitment_with = [&terms](const char* seed) {
    terms.server_seed = seed;
    return own_dice(terms).value_or(Dice{}).commitment;
  };
  // FIPS 180-4's "abc".
  CHECK(commitment_with("616263") == "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");
  CHECK(commitment_with("0x616263").empty());
  CHECK(commitment_with("AB").empty());
  Derivation over_bytes;
  over_bytes.commit_over = Form::bytes;
  CHECK(commitment_of("ab", over_bytes).has_value());
  CHECK(!commitment_of("AB", over_bytes));
}

TEST_CASE("a described formula, and what its commitment leaves loose, need vouching") {
  const auto described = [](const std::string& commitment, const std::string& seed,
                            const char* read = R"({"digits":8})") {
    Receipt receipt{.server_seed = seed, .client_seed = "c", .salt = "s"};
    receipt.formula = R"({"commitment":[{"hash":"sha256",)" + commitment + R"(}],"result":{"mod":2},"read":)" + read +
                      R"(,"digest":[{"hash":"sha256","message":"{serverSeed}{clientSeed}{index}"}]})";
    return read_derivation(receipt).value();
  };
  const auto holds_with_formula_pinned = [](const Derivation& d) {
    return holds_under(d, false, {.formula = describe(*d.formula)});
  };
  Derivation bound = described(R"("message":"{serverSeed}:{salt}")", "ab");
  CHECK(!holds_under(bound, false));
  CHECK(holds_with_formula_pinned(bound));
  bound.first.number = 37;
  CHECK(!holds_with_formula_pinned(bound));
  CHECK(!holds_with_formula_pinned(described(R"("message":"{serverSeed}{salt}")", "ab")));
  const std::string keyed = R"("key":"{serverSeed:bytes}","message":"x")";
  CHECK(holds_with_formula_pinned(described(keyed, std::string(128, 'a'))));
  CHECK(!holds_with_formula_pinned(described(keyed, std::string(130, 'a'))));
  CHECK(!holds_with_formula_pinned(described(keyed, "ab00")));
  CHECK(!holds_under(described(R"("message":"{serverSeed}")", "ab", R"({"digits":16,"below":2})"), true));
}

TEST_CASE("doubles are skipped only where a game is known to start") {
  Account account = honest_account();
  Shown& list = account.lists[0] = list_of("45 15 64 61 62 26 64 54 51");
  CHECK(!holds({account}, true));
  list.game_starts = {8};
  CHECK(follow(list, account, own_dice(account.terms).value_or(Dice{}), false) == std::vector<std::size_t>{8});
  CHECK(holds({account, listing("45 15 64 61 62 26 64 54 11 51")}));
  CHECK(!holds({account, listing("45 15 64 61 62 26 64 54 11 51 11")}));
  list.unsure_starts = {8};
  CHECK(!holds({account}));
  CHECK(holds({account}, true));
}

TEST_CASE("only a proof of every roll, with nothing against it, is a pass") {
  const Account account = honest_account();
  const auto proof = prove({&account, 1}, own_dice(account.terms).value_or(Dice{}), false);
  Findings findings;
  findings.add(code::nonce_gap);
  CHECK(verdict_of(proof, 120, findings) == Verdict::verified);
  CHECK(verdict_of(proof, 121, findings) == Verdict::inconclusive);
  CHECK(verdict_of(std::nullopt, 0, findings) == Verdict::inconclusive);
  findings.add(code::match_unread);
  CHECK(verdict_of(proof, 120, findings) == Verdict::inconclusive);
}

TEST_CASE("the strict reader takes a link as we write it, and nothing else") {
  const std::string written = write_link(long_receipt(), "").value().substr(1);
  const std::string unchecked = written.substr(written.find('&') + 1);
  CHECK(read_strictly(written).value_or(WrittenLink{}).intact);
  for (const std::string& text : {unchecked, written + "&typed=1"}) {
    const WrittenLink link = read_strictly(text).value_or(WrittenLink{});
    CHECK(link.account.rolls() == 120);
    CHECK(!link.intact);
  }
  CHECK(!read_strictly(written.substr(0, written.size() - 2)));
  for (const char* more : {"4", "47", "+45", ".", "&", "&rolls=45", "&Rolls=45", "&x=1", "&dice=02", "&scheme=stake"}) {
    CAPTURE(more);
    CHECK(!read_strictly(unchecked + more));
  }
}

}  // namespace fairdice::testing
