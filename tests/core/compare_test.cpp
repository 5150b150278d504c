// Where the judge holds a second account to the first.

#include "games.hpp"

namespace fairdice::testing {
namespace {

// The faults that rest on the second account.
std::string between(const Account& first, const Account& second) {
  std::vector<Fault> faults = judge(std::array{first, second}, false).faults;
  std::erase_if(faults, [](const Fault& fault) { return fault.account == 0; });
  return spelt(faults);
}

std::string between(const Game& first, const Game& second) { return between(Account{first}, Account{second}); }

Game starting_at(std::uint64_t start, Game game = {}) {
  game.terms.first_index = Index{start};
  return game;
}

Game whole(Game game) {
  game.has_every_roll = true;
  return game;
}

Game named(Game game, const std::vector<std::string>& names) {
  for (std::size_t at = 0; at < names.size(); ++at) game.seats[at].name = names[at];
  return game;
}

Game unsealed(Game game) {
  for (Seat& seat : game.seats) seat.seal.reset();
  return game;
}

Game plus_seat(Game game, Seat seat) {
  game.seats.push_back(std::move(seat));
  return game;
}

Game asking(Turn ask, Game game = live(1)) {
  game.ask = std::move(ask);
  return game;
}

}  // namespace

TEST_CASE("no word outweighs what another account states") {
  const std::vector<std::pair<std::string, Terms>> others{
      {"commitment", {.commitment = "other"}},
      {"serverSeed", {.server_seed = "other"}},
      {"clientSeed", {.client_seed = "other"}},
      {"clientSeed2", {.client_seed2 = "other"}},
      {"salt", {.salt = "other"}},
      {"scheme", {.formula = "stake"}},
      {"firstIndex", {.first_index = Index{1}}},
      {"commitOver", {.commit_over = Form::bytes}},
      {"dice", {.dice = 3}},
      {"sides", {.sides = 8}},
  };
  Game game = one_seed();
  game.terms.salt = "salt";
  for (const auto& [key, terms] : others) CHECK(ruling({{game}, pinned({terms})}, true) == "conflict " + key);
  CHECK(ruling({{game}, pinned({})}) == "pass");
  CHECK(ruling({{game}, pinned({game.terms.with_defaults()})}) == "pass");
  // Until there are dice, no default has been used.
  CHECK(between(unrevealed(game), Game{{.dice = 3}}).empty());
}

TEST_CASE("the rolls of another game are not compared, but those of every other account are") {
  Game other = listing("66");
  other.terms.client_seed = "other";
  CHECK(between(one_seed(), other) == "conflict clientSeed");
  CHECK(ruling({{one_seed("66")}, {other}}) == "conflict clientSeed, wrong_roll rolls");
}

TEST_CASE("a seed that was only on offer is asked about") {
  const std::vector<Account> accounts{{one_seed()}, {{{.client_seed = "offered"}}, Source::offer}};
  CHECK(ruling(accounts) == "not_offered clientSeed");
  CHECK(ruling(accounts, true) == "pass");
}

TEST_CASE("two starts conflict, unless they are two bets, an excerpt, or either side of the opening ties") {
  const Game bet = starting_at(5, under([](OtherScheme& s) { s.has_bets = true; }));
  CHECK(between(signed_for(bet), pinned(starting_at(6))) == "other_bet firstIndex");
  CHECK(between(pinned(bet), signed_for(starting_at(6))) == "other_bet firstIndex");
  CHECK(between(signed_for(bet), signed_for(starting_at(6))) == "conflict firstIndex");

  Game excerpt = starting_at(2, listing("64 61"));
  excerpt.lists[0].start = Index{2};
  CHECK(between(one_seed(), excerpt) == "excerpt_of_game firstIndex");
  excerpt.lists[0].rolls = rolls_of("64 66");
  CHECK(between(one_seed(), excerpt) == "excerpt_of_game firstIndex, wrong_roll rolls");

  // Roll 8 is a double.
  const Game late = starting_at(9, one_seed("51"));
  CHECK(between(late, starting_at(8)) == "doubles_left_out firstIndex");
  CHECK(between(late, starting_at(7)) == "conflict firstIndex");
  CHECK(between(starting_at(9, unrevealed(late)), starting_at(8)) == "conflict firstIndex");
  CHECK(between(with(late, [](Game& g) { g.terms.dice = 3; }), starting_at(8)) == "conflict firstIndex");
  const Game past_opening = under([](Scheme& s) { s.first_index.opening = true; }, starting_at(8));
  CHECK(between(late, past_opening) == "conflict firstIndex");
}

TEST_CASE("a player's seed may be the first, the second or a seat's") {
  const auto seeds = [](std::optional<std::string> first, std::optional<std::string> second = std::nullopt) {
    return Game{{.client_seed = std::move(first), .client_seed2 = std::move(second)}};
  };
  CHECK(between(seeds("a", "b"), seeds("a", "b")).empty());
  CHECK(between(seeds("a", "b"), seeds("b", "a")) == "conflict clientSeed, conflict clientSeed2");
  CHECK(between(seeds("a", "b"), seeds("b")).empty());
  CHECK(between(seeds("a", "b"), seeds("c")) == "conflict clientSeed");
  CHECK(between(seeds("a"), seeds("b", "a")).empty());
  CHECK(between(seeds("a"), seeds("b", "c")) == "conflict clientSeed");
  CHECK(between(Game{}, seeds("a")).empty());

  CHECK(between(table(), seeds(table().seats[1].seed)).empty());
  CHECK(between(table(), seeds("a")) == "conflict clientSeed");
  CHECK(between(unrevealed(table()), seeds("a")).empty());
  CHECK(between(signed_for(unrevealed(table())), signed_for(seeds("a"))) == "conflict clientSeed");
  CHECK(between(live(), seeds(live().seats[0].seed)) == "conflict clientSeed");
}

TEST_CASE("a game keeps its protocol") {
  const Game opening = unrevealed(table());
  CHECK(between(one_seed(), opening) == "conflict seats");
  CHECK(between(one_seed(), unsealed(opening)).empty());
  CHECK(between(Game{}, opening).empty());
  CHECK(between(live(0), Game{.seats = live(0).seats}) == "conflict seats");
  CHECK(ruling({{one_seed()}, {asking({1, two_dice}, live(0))}}) == "conflict commitment");
  CHECK(between({opening}, witnessed({})) == "conflict seats");
  CHECK(between({one_seed()}, witnessed(one_seed())).empty());
}

TEST_CASE("no seat comes or goes once the seats are fixed") {
  const Game sealed = unrevealed(table());
  const Game open = unsealed(sealed);
  const Seat late{"Late", std::string(64, '0')};
  CHECK(between(sealed, plus_seat(sealed, late)) == "conflict seats");
  CHECK(between(plus_seat(sealed, late), sealed) == "conflict seats");
  CHECK(between(sealed, plus_seat(open, late)) == "conflict seats");
  CHECK(between(unsealed(table()), plus_seat(sealed, late)) == "conflict seats");
  CHECK(between(open, plus_seat(sealed, late)).empty());
  CHECK(between(sealed, plus_seat(sealed, {})).empty());
  CHECK(between(live(), plus_seat(live(), {"Late"})) == "conflict seats");
  CHECK(between(live(0), plus_seat(live(0), late)).empty());
  CHECK(between(Game{{.server_seed = "seed"}}, sealed).empty());
}

TEST_CASE("each seat keeps its seal, its seed and its root") {
  const auto other_seal = [](Game& g) { g.seats[1].seal = std::string(64, '0'); };
  CHECK(between(table(), with(table(), other_seal)) == "conflict seal #2");
  CHECK(between(table(), with(table(), [](Game& g) { g.seats[1].seed = "ab"; })) == "conflict seed #2");
  CHECK(between(unsealed(table()), with(table(), other_seal)) == "conflict seal #2");
  CHECK(between(unsealed(table()), table()).empty());
  CHECK(between(table(), unsealed(unrevealed(table()))).empty());
  // A seed that does not fit its seal is the fault of the first account alone.
  CHECK(between(with(table(), other_seal), with(table(), other_seal)).empty());

  const auto no_root = [](Game& g) { g.seats[1].seal.reset(); };
  CHECK(between(live(), with(live(0), other_seal)) == "conflict root #2");
  CHECK(between(with(live(), no_root), live(0)) == "conflict root #2");
  CHECK(between(live(), with(live(), no_root)) == "conflict root #2");
  CHECK(between(live(), with(live(0), no_root)).empty());
  // A chain value is not a game's one server seed.
  CHECK(between(live(), live(1)).empty());
  CHECK(between(live(), Game{{.server_seed = live(1).terms.server_seed}}).empty());
  CHECK(between(Game{{.server_seed = "seed"}}, live()) == "conflict scheme");
}

TEST_CASE("names may not move between seats, and only one may change") {
  const Game sealed = unrevealed(table());
  CHECK(between(table(), named(sealed, {"RED", "blue"})).empty());
  CHECK(between(table(), named(sealed, {"", ""})).empty());
  CHECK(between(named(table(), {"", ""}), sealed).empty());
  CHECK(between(table(), named(sealed, {"Blue", "Red"})) == "conflict name #1, conflict name #2");
  CHECK(between(unsealed(table()), named(sealed, {"Blue", "Red"})) == "conflict name #1, conflict name #2");
  CHECK(between(table(), named(unsealed(sealed), {"Blue", "Red"})).empty());
  CHECK(between(unsealed(sealed), named(sealed, {"Blue", "Red"})).empty());
  CHECK(between(table(), named(sealed, {"Ann", "Bob"})) == "renamed name #1, renamed name #2");
  CHECK(between(live(), named(live(0), {"Blue", "Red"})) == "renamed name #1, renamed name #2");

  const Game one_changed = named(sealed, {"Ann"});
  CHECK(between(table(), one_changed).empty());
  CHECK(ruling({{table()}, {one_changed}, {{}, Source::match}}) == "renamed name #1");
  CHECK(between(signed_for(table()), signed_for(one_changed)) == "conflict name #1");
  CHECK(between(signed_for(live()), signed_for(named(live(), {"Ann"}))).empty());
}

TEST_CASE("a live game's turns never change, and none follows its end") {
  const auto ends = [](Game& g) { g.has_ended = true; };
  CHECK(between(live(), with(live(), [](Game& g) { g.turns[1].seat = 1; })) == "conflict turns @2");
  CHECK(between(live(), with(live(), [](Game& g) { g.turns[1].shape.sides = 8; })) == "conflict turns @2");
  const Game absent = with(live(), [](Game& g) { g.turns[1].without = seat_bit(1); });
  CHECK(between(live(), absent) == "conflict turns @2");
  CHECK(between(absent, live()) == "conflict turns @2");
  CHECK(between(with(live(), ends), with(live(), ends)).empty());
  CHECK(between(with(live(), ends), live(2)).empty());
  CHECK(between(live(), with(live(2), ends)) == "conflict end @3");
  CHECK(between(with(live(2), ends), live()) == "conflict end @3");
  CHECK(ruling({{live(2)}, {live()}}, true) == "cut_short turns");
  CHECK(ruling({{live()}, {live(4)}}, true) == "cut_short turns");
}

TEST_CASE("a live game's rolls never change, but for an order that says nothing") {
  const auto rolling = [](std::size_t seat, const char* roll) {
    return with(live(), [=](Game& g) { g.list_of(seat, two_dice).rolls = rolls_of(roll); });
  };
  CHECK(between(live(), rolling(2, "62")) == "conflict rolls @2");
  CHECK(between(live(), rolling(1, "63")) == "conflict rolls @1");
  // With 16 in the place of 61, every roll has its low die first.
  CHECK(between(rolling(2, "16"), live()).empty());
  CHECK(between(rolling(2, "15"), live()) == "conflict rolls @2");
  CHECK(between(live(), with(rolling(1, "63"), [](Game& g) { g.lists[0].unordered = true; })).empty());

  CHECK(between(live(), listing("45")) == "conflict rolls");
  CHECK(between(live(), whole({})).empty());
  CHECK(between(live(), with({}, [](Game& g) { g.terms.name_scheme(own_scheme()); })) == "conflict scheme");
}

TEST_CASE("only a message to a witness may leave out a live game's earlier turns") {
  Game last = starting_at(2, {live().terms, live().seats});
  last.add_turn({3, two_dice}, rolls_of("26")[0]);
  CHECK(ruling(last) == "missing turns");
  CHECK(ruling({witnessed(last)}) == "pass");
  CHECK(between(starting_at(0, live()), last).empty());
}

TEST_CASE("a chain value is traced back only as far as one that was traced before") {
  const std::string value(64, '0');
  const auto is_unfit_after = [&value](std::size_t turn, const std::string& earlier) {
    Game game = live();
    game.terms.server_seed = value;
    game.traced = {{.turn = turn, .value = earlier}};
    return is_unfit(game, 0);
  };
  CHECK_FALSE(is_unfit_after(1, value_before(value, 2)));
  CHECK(is_unfit_after(1, value_before(value, 1)));
  CHECK(is_unfit_after(0, value_before(value, 3)));
  CHECK(is_unfit_after(4, value));
}

TEST_CASE("some later rolls from during the game are an excerpt of the final account") {
  const Game later = starting_at(5, listing("26 64"));
  const Game all = with(starting_at(0, one_seed()), [](Game& g) { g.lists[0].start = Index{0}; });
  CHECK(between(later, all) == "excerpt_of_game firstIndex");
  CHECK(between(later, starting_at(0, listing("45"))) == "conflict firstIndex");
  CHECK(between(starting_at(5, one_seed("26 64")), all) == "conflict firstIndex");
  CHECK(between(starting_at(5), all) == "conflict firstIndex");
}

TEST_CASE("dice that no client seed went into contradict a seed or a seat") {
  Game seedless = under([](Scheme& s) { s.takes_client_seed = false; });
  const Game with_unused_seed{seedless.terms};
  seedless.terms.client_seed.reset();
  const Game seated{.seats = {{"Red", std::nullopt, "ab"}, {"Blue"}}};
  CHECK(between(seedless, Game{{.client_seed = "mine"}}) == "conflict clientSeed");
  CHECK(between(seedless, with_unused_seed).empty());
  CHECK(between(seedless, seated) == "conflict seats");
  CHECK(between(unrevealed(one_seed()), seated) == "conflict seats");
}

TEST_CASE("an ask never changes, though its turn may leave out more seats") {
  const Game plain = asking({2, two_dice});
  const Game without = asking({2, two_dice, seat_bit(1)});
  Game played = live(2);
  CHECK(between(played, asking({1, two_dice})) == "conflict ask @2");
  CHECK(between(played, without) == "conflict ask @2");
  CHECK(between(without, played) == "conflict ask @2");
  CHECK(between(plain, without) == "conflict ask @2");
  CHECK(between(without, plain) == "conflict ask @2");
  played.turns[1].without = seat_bit(1);
  CHECK(between(played, plain).empty());
  CHECK(between(plain, played) == "cut_short turns");
}

TEST_CASE("only a witness holds an open ask to its note") {
  const Game noted = asking({2, two_dice, 0, "attack"});
  const Game changed = asking({2, two_dice, 0, "defend"});
  const Game played = with(live(2), [](Game& g) { g.turns[1].note = "defend"; });
  CHECK(between({noted}, witnessed(changed)) == "conflict ask @2");
  CHECK(between({noted}, witnessed(noted)).empty());
  CHECK(between(noted, changed).empty());
  CHECK(between({asking({2, two_dice})}, witnessed(changed)).empty());
  CHECK(between({played}, witnessed(noted)).empty());
  CHECK(between({noted}, witnessed(played)) == "cut_short turns");
}

TEST_CASE("two lists agree as far as both go, at the coarser of their precisions") {
  CHECK(between(listing("45 15"), listing("45 16 64")) == "conflict rolls @1");
  CHECK(between(listing("45 15 64"), listing("54 15 64")) == "conflict rolls");
  CHECK(between(listing("45 15 64"), with(listing("54 51 46"), [](Game& g) { g.lists[0].unordered = true; })).empty());
  CHECK(between(listing("54 51 64"), listing("45 15 64")).empty());
  const Game totals = with(listing("45 15"), [](Game& g) { keep_totals(g.lists[0].rolls); });
  CHECK(between(totals, listing("36 24")).empty());
  CHECK(between(listing("36 24"), totals).empty());
  CHECK(between(totals, listing("36 25")) == "conflict rolls @1");
  CHECK(between(one_seed(), listing("45 16")) == "conflict rolls @1, wrong_roll rolls");
}

TEST_CASE("one list may hold the opening ties that the other leaves out") {
  const auto with_start = [](const char* rolls) {
    return with(listing(rolls), [](Game& g) { g.lists[0].game_starts = {1}; });
  };
  const Game bare = with_start("45 51");
  for (const char* rolls : {"45 51", "45 11 22 51", "45 11"}) {
    CHECK(between(bare, listing(rolls)).empty());
    CHECK(between(listing(rolls), bare).empty());
  }
  CHECK(between(bare, listing("45 11 52")) == "conflict rolls @2");
  CHECK(between(bare, listing("11 45 51")) == "conflict rolls");
  CHECK(between(with_start("45 11 51"), listing("45 11 51")).empty());
  CHECK(between(with_start("45 11"), bare).empty());

  // The rolls that are cut off stay in memory, where a search for ties that ran past the end would meet them.
  std::array accounts{Account{bare}, Account{listing("45 11 11 52")}};
  accounts[1].game.lists[0].rolls.cells.resize(4);
  CHECK(spelt(judge(accounts, true).faults) == "missing commitment, missing serverSeed");
}

TEST_CASE("an account with every roll is no shorter than another") {
  const Game three = listing("45 15 64");
  CHECK(between(whole(one_seed()), three).empty());
  CHECK(between(whole(three), whole(three)).empty());
  CHECK(between(three, listing("45 15 64 61")).empty());
  CHECK(ruling({{one_seed()}, {whole(three)}}, true) == "cut_short rolls");
  CHECK(between(whole(three), listing("45 15 64 61")) == "cut_short rolls");
  CHECK(between(three, whole({})) == "cut_short rolls");
  CHECK(between(whole({}), three) == "cut_short rolls");
  CHECK(between(Game{}, three).empty());
  CHECK(between({whole({})}, {three, Source::match}).empty());
  // The operator cannot take back a roll that it signed, or showed to a witness.
  CHECK(between(signed_for(whole({})), witnessed(three)) == "conflict rolls");
  CHECK(between({whole({}), Source::receipt, Origin::link}, witnessed(three)) == "cut_short rolls");
}

}  // namespace fairdice::testing
