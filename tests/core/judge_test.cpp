// What the judge makes of a game's own seeds and rolls. compare_test.cpp holds accounts to each other.

#include <sys/wait.h>
#include <unistd.h>

#include "games.hpp"
#include "kernel/derive.hpp"
#include "kernel/self_test.hpp"

namespace fairdice::testing {

TEST_CASE("a game with one seed needs its commitment, its seeds and some rolls") {
  REQUIRE(ruling(one_seed()) == "pass");
  const auto after = [](const auto& change) { return ruling(with(one_seed(), change), true); };
  CHECK(after([](Game& g) { g.lists.clear(); }) == "missing rolls");
  CHECK(after([](Game& g) { g.terms.commitment.reset(); }) == "missing commitment");
  CHECK(after([](Game& g) { g.terms.server_seed.reset(); }) == "missing serverSeed");
  CHECK(after([](Game& g) { g.terms.server_seed = g.terms.client_seed = std::nullopt; }) == "missing serverSeed");
  CHECK(after([](Game& g) { g.terms.client_seed.reset(); }) == "missing clientSeed");
  CHECK(after([](Game& g) { g.terms.commitment = std::string(64, '0'); }) == "unfit_secret");
  CHECK(after([](Game& g) { g.terms.commit_over = Form::bytes; }) == "unfit_secret");
  CHECK(after([](Game& g) { g.terms.server_seed = "other"; }) == "unfit_secret, wrong_roll rolls");
  CHECK(after([](Game& g) { g.terms.sides = 8; }) == "conflict rolls");
  CHECK(after([](Game& g) { g.terms.dice = 3; }) == "conflict rolls");
  CHECK(after([](Game& g) { g.lists[0].seat = 1; }) == "conflict rolls");
}

TEST_CASE("a formula says which client seeds a game needs, and what its rolls look like") {
  Game game = under([](Scheme& s) { s.takes_client_seed2 = true; });
  CHECK(ruling(game, true) == "missing clientSeed2");
  game.terms.client_seed.reset();
  CHECK(ruling(game, true) == "missing clientSeed");
  CHECK(ruling(rolled_again(under([](Scheme& s) { s.takes_client_seed = false; }, game))) == "pass");
  CHECK(under([](Scheme& s) { s.shape.decimal = true; }).terms.shape().decimal);
}

// In a child process, since a failed self-test cannot be taken back.
TEST_CASE("nothing is proved once a known answer has failed") {
  const std::array accounts{Account{one_seed()}};
  const pid_t child = fork();
  if (child == 0) {
    record_answer({"SHA-256", "abc", "expected", "computed"});
    _exit(judge(accounts, true).proof ? 1 : 0);
  }
  int status = 1;
  waitpid(child, &status, 0);
  CHECK(status == 0);
}

TEST_CASE("the judge finds any one changed die") {
  const Game honest = one_seed("45 15 64 61 62 26 64 54 11 51 32 44 32 31 61 43 31 16 36 13");
  REQUIRE(ruling(honest) == "pass");
  for (const std::size_t at : {0, 1, 31, 32, 39}) {
    Game rigged = honest;
    rigged.lists[0].rolls.cells[at] ^= 1U;
    CHECK(ruling(rigged, true) == "wrong_roll rolls");
  }
}

TEST_CASE("only a contradiction breaks the rules") {
  CHECK(Fault{Fault::Kind::wrong_roll}.breaks_rules());
  CHECK(!Fault{Fault::Kind::missing}.breaks_rules());
}

TEST_CASE("the order of the dice counts, unless all like rolls are sorted or the source records none") {
  CHECK(ruling(one_seed("54 15 64")) == "wrong_roll rolls");
  CHECK(ruling(one_seed("54 51 64")) == "pass");
  CHECK(ruling(one_seed("54 51 63")) == "wrong_roll rolls");
  Game game = one_seed("54 15 64");
  game.lists[0].unordered = true;
  CHECK(judge(std::array{Account{game}}, false).lists.at(0).at(0).reordered);
  CHECK(!judge(std::array{Account{one_seed("45 15")}}, false).lists.at(0).at(0).reordered);
  game.lists[0].rolls = rolls_of("44 15 64");
  CHECK(ruling(game) == "wrong_roll rolls");

  // One list of the game is in its true order, so the site does not sort.
  CHECK(ruling({{one_seed()}, {listing("54 51 64")}}) == "conflict rolls, wrong_roll rolls");
  game = live();
  game.lists[0].rolls = rolls_of("63");
  CHECK(ruling(game) == "wrong_roll rolls #1");
  game.lists[2].rolls = rolls_of("62");
  CHECK(ruling(game) == "pass");
  // At a table, each player may have noted their own.
  CHECK(ruling(with(table(), [](Game& g) { g.lists[1].rolls = rolls_of("61 41 63 52"); })) == "pass");

  // The digits of a site's result have their order, though they may happen to be sorted.
  Shown result{rolls_of("12")};
  result.rolls.shape.decimal = true;
  CHECK(!has_no_order(result, {}));
}

TEST_CASE("every account's rolls are held to the seeds, at that account's own precision") {
  Game totals = one_seed();
  keep_totals(totals.lists[0].rolls);
  CHECK(ruling({{totals}, {listing("45 15 64")}}) == "pass");
  CHECK(ruling({{totals}, {listing("45 15 55")}}, true) == "wrong_roll rolls");
  CHECK(ruling({{totals}, {listing("54 15 64")}}, true) == "wrong_roll rolls");
}

TEST_CASE("a proof counts the rolls of the receipt, a match file or a signed statement, and no others") {
  const auto proved = [](const Account& other) {
    const auto proof = judge(std::array{Account{one_seed("45")}, other}, false).proof;
    return proof ? proof->rolls() : 0;
  };
  CHECK(proved(pinned(listing("45 15"))) == 1);
  CHECK(proved({listing("45 15"), Source::match}) == 2);
  CHECK(proved(signed_for(listing("45 15"))) == 2);
}

TEST_CASE("a roll that the formula does not give is neither proved nor wrong") {
  const auto lacks_second = [](OtherScheme& s) { s.gives_nothing_at = {1}; };
  CHECK(ruling(under(lacks_second, one_seed("45 66 64")), true) == "missing result");
}

TEST_CASE("doubles are skipped only where a game is known to start") {
  Game game = one_seed("45 15 64 61 62 26 64 54 51");
  CHECK(ruling(game, true) == "wrong_roll rolls");
  Shown& list = game.lists[0];
  list.game_starts = {8};
  CHECK(follow(list, Dice(game), false).ties == std::vector<std::size_t>{8});
  CHECK(ruling(game) == "pass");
  list.unsure_starts = {8};
  CHECK(ruling(game) == "unsure_ties @8");
  CHECK(ruling(game, true) == "pass");

  const Game endless = under([](OtherScheme& s) { s.always_ties = true; });
  CHECK(Dice(endless).ties(list, 0) == most_ties);
}

TEST_CASE("a term with many values needs a pin or the player's word") {
  Game game = one_seed();
  std::string key = "clientSeed";
  SECTION("a late start") {
    game.terms.first_index = Index{2};
    key = "firstIndex";
  }
  SECTION("an empty seed") { game.terms.client_seed = ""; }
  SECTION("a hidden character") { game.terms.client_seed = "a\u200b"; }
  SECTION("a seed that the formula ignores") {
    game = under([](Scheme& s) { s.takes_client_seed = false; });
  }
  SECTION("an unused second seed") {
    game.terms.client_seed2 = "unused";
    key = "clientSeed2";
  }
  SECTION("a loose salt") {
    game = under([](OtherScheme& s) { s.is_salt_bound = false; });
    game.terms.salt = key = "salt";
  }
  SECTION("a described formula") {
    game = under([](Scheme& s) { s.description = "{}"; });
    game.terms.name_scheme(game.terms.scheme);
    CHECK(game.terms.formula == "{}");
    key = "formula";
  }
  game = rolled_again(game);
  CHECK(ruling(game) == "open_choice " + key);
  CHECK(ruling(game, true) == "pass");
  CHECK(ruling({{game}, pinned(unrevealed(game))}) == "pass");
  CHECK(ruling({{game}, {unrevealed(game)}}) == "open_choice " + key);
  CHECK(ruling({{game}, pinned({})}) == "open_choice " + key);
}

TEST_CASE("a start of 1, a formula's own start and a bet's nonce need no word") {
  const auto from = [](std::uint64_t start, Game game) {
    game.terms.first_index = Index{start};
    return ruling(rolled_again(game));
  };
  CHECK(ruling(with(one_seed("15 64 61"), [](Game& g) { g.terms.first_index = Index{1}; })) == "pass");
  CHECK(from(5, under([](Scheme& s) { s.first_index = {5}; })) == "pass");
  CHECK(from(37, under([](OtherScheme& s) { s.has_bets = true; })) == "pass");
}

TEST_CASE("no pin vouches for a loose server seed, or for the other player's seed") {
  const Game loose = under([](OtherScheme& s) { s.is_seed_bound = false; });
  CHECK(ruling({{loose}, pinned(loose)}) == "open_choice serverSeed");
  Game two = under([](Scheme& s) { s.takes_client_seed2 = true; });
  two.terms.client_seed2 = "oak";
  CHECK(ruling({{two}, pinned({{.client_seed = "oak"}})}) == "open_choice clientSeed");
  CHECK(ruling({{two}, pinned({{.client_seed = "lucky-7"}})}) == "open_choice clientSeed2");
}

TEST_CASE("plain text is ASCII, with no space and no quotes") {
  CHECK(is_plain("!lucky-7~"));
  for (const char* text : {"a b", "a\x7f", "a\"", "a'", "a`"}) CHECK(!is_plain(text));
}

TEST_CASE("bytes have one spelling that can be proved") {
  const Game game{{.commit_over = Form::bytes}};
  // FIPS 180-4's "abc".
  CHECK(hash_for(game, 0, "616263") == "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");
  CHECK(!hash_for(game, 0, "0x616263"));
  CHECK(!hash_for(game, 0, "AB"));
}

TEST_CASE("at a table, the judge checks every seal and each seat's rolls") {
  REQUIRE(ruling(table()) == "pass");
  const auto after = [](const auto& change) { return ruling(with(table(), change), true); };
  CHECK(after([](Game& g) { g.seats[1].seal = std::string(64, '0'); }) == "unfit_secret #2");
  CHECK(after([](Game& g) { g.seats[1].seal.reset(); }) == "missing seal #2");
  CHECK(after([](Game& g) { g.seats[1].seed.reset(); }) == "missing seed #2");
  CHECK(after([](Game& g) { g.seats[0].seed.reset(), g.seats[1].seal = "0"; }) == "missing seed #1, unfit_secret #2");
  CHECK(after([](Game& g) { g.terms.commitment.reset(); }) == "missing commitment");
  CHECK(after([](Game& g) { g = unrevealed(g); }) == "missing serverSeed");
  CHECK(after([](Game& g) { g.lists.clear(); }) == "missing rolls");
  CHECK(after([](Game& g) { std::swap(g.lists[1].rolls, g.lists[2].rolls); }) ==
        "wrong_roll rolls #1, wrong_roll rolls #2");
  CHECK(after([](Game& g) { g.lists[2].seat = 3; }) == "conflict rolls");
  CHECK(after([](Game& g) { g.lists[2].rolls.shape.decimal = true; }) == "conflict rolls");
}

TEST_CASE("a seat's seed is 32 to 128 hex digits, whatever its seal") {
  const auto sealing = [](const std::string& seed) {
    Game game = table();
    game.seats[0] = {"Red", seal_of(game.terms.commitment.value_or(""), 1, seed), seed};
    return ruling(rolled_again(game), true);
  };
  for (const std::size_t length : {32, 128}) CHECK(sealing(std::string(length, 'a')) == "pass");
  for (const std::size_t length : {31, 129}) CHECK(sealing(std::string(length, 'a')) == "unfit_secret #1");
  CHECK(sealing(std::string(32, 'a') + ":") == "unfit_secret #1");
}

TEST_CASE("a table leaves nothing to set but the form of its commitment") {
  const auto after = [](const auto& change) { return ruling(rolled_again(with(table(), change))); };
  CHECK(after([](Game& g) { g.terms = g.terms.with_defaults(); }) == "pass");
  CHECK(after([](Game& g) { g.terms.first_index = Index{2}; }) == "not_for_table firstIndex");
  CHECK(after([](Game& g) { g.terms.client_seed = "a"; }) == "not_for_table clientSeed");
  CHECK(after([](Game& g) { g.terms.client_seed2 = "a"; }) == "not_for_table clientSeed2");
  CHECK(after([](Game& g) { g.lists[0].seat = 0; }) == "not_for_table rolls, conflict rolls");
  CHECK(after([](Game& g) { g.terms.commit_over = Form::bytes; }) == "unfit_secret");
}

TEST_CASE("a table's pin without the seals needs the player's word") {
  const Account commitment = pinned({{table().terms.commitment}});
  CHECK(ruling({{table()}, commitment}) == "open_choice seats");
  CHECK(ruling({{table()}, pinned(unrevealed(table()))}) == "pass");
  CHECK(ruling({{table()}, {commitment.game, Source::pin}}) == "pass");
  CHECK(ruling({{table()}, {commitment.game, Source::addition, Origin::typed, true}}) == "pass");
}

TEST_CASE("a live game is proved only when every chain value and roll holds") {
  REQUIRE(ruling(live(4)) == "pass");
  const auto after = [](const auto& change) { return ruling(with(live(), change), true); };
  CHECK(after([](Game& g) { g.lists[1].rolls.cells[1] = 3; }) == "wrong_roll rolls #2");
  CHECK(after([](Game& g) { g.terms.server_seed = g.seats[0].seed; }) == "unfit_secret");
  CHECK(after([](Game& g) { g.seats[1].seed = g.seats[0].seed; }) == "unfit_secret #2");
  CHECK(after([](Game& g) { g.seats[1].seed.reset(); }) == "missing seed #2");
  CHECK(after([](Game& g) { g.terms.commitment.reset(); }) == "missing commitment");
  CHECK(after([](Game& g) { g.seats.assign(3, {}), g = rolled_again(g); }) == "missing root");
  CHECK(ruling(live(0), true) == "missing rolls");
  CHECK(ruling(with(live(0), [](Game& g) { g.seats.assign(3, {}); })) == "missing rolls");
  // Before the first turn, not even the root is a value to show.
  CHECK(ruling(with(live(0), [](Game& g) { g.seats[0].seed = g.seats[0].seal; })) == "unfit_secret #1");
  CHECK(!hash_for(live(), 1, std::string(62, 'a')));
  CHECK(!hash_for(live(), 1, std::string(64, 'A')));
  CHECK(!live().terms.with_defaults().dice);
}

TEST_CASE("a seat left out of a live game, or an ask left open, needs the player's word") {
  for (const std::size_t absent : {1, 2}) {
    for (const std::size_t turn : {2, 3}) {
      const Game then = live(turn);
      Game game = live();
      game.turns[turn - 1].without = seat_bit(absent);
      if (turn == 3) game.secret_of(absent) = live(2).secret_of(absent);
      game.lists[turn - 1].rolls =
          derive_plainly(then.secret_of(0).value_or(""), then.secret_of(3 - absent).value_or(""), two_dice, 0, 1);
      CHECK(ruling(game) == "absence @1");
      CHECK(ruling(game, true) == "pass");
      CHECK(ruling({witnessed(game)}) == "pass");
    }
  }
  const auto asks = [](Game& g) { g.ask = Turn{1, two_dice}; };
  CHECK(ruling(with(live(), asks)) == "open_ask @4");
  CHECK(ruling({{live()}, pinned(with(live(), asks))}) == "open_ask @4");
  CHECK(ruling({{live(4)}, pinned(with(live(), asks))}) == "pass");
}

}  // namespace fairdice::testing
