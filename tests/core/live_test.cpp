#include <catch2/catch_test_macros.hpp>

#include "kernel/prove.hpp"

namespace {

// The second game of vectors/live.json, cut to its first turn. Red and Blue have devices.
fairdice::Account first_turn() {
  using fairdice::link_before;
  fairdice::Account game;
  game.terms.scheme = "live";
  game.terms.commitment = "fa60446df63b3bd83ee94a9f8863345128e5024f3b8e5bf184dffe52a988d852";
  game.terms.server_seed = link_before("2d7bb2b97cb5388c4b834914c63bb648f2c7da45b17eafc724d58a4deb6db35c");
  game.seats.resize(3);
  game.seats[0].root = "54d3177fa4df560b2ad83865ab59f223f13a0485cf596e84c3256fd61937a670";
  game.seats[0].seed = link_before("3c3ae914ad805d413717c9b14c6a87aed06d88657eca264fad1184c4915d19f9");
  game.seats[1].root = "578f12b55fdfdc11dc875c96a3dacffdf66ee7aaa1c85155ff98d950e3da938f";
  game.seats[1].seed = "3c2ad531e194f3e23f87558bfae939ac81a6701d5712d19916a166f6873585c0";
  game.turns.push_back({1, {2, 6}, {2, 5}, 0, ""});
  game.terms.end = "true";
  return game;
}

bool is_proved_live(const std::vector<fairdice::Account>& accounts, bool confirmed = false) {
  return fairdice::prove_live(accounts, confirmed).has_value();
}

// With the roll that its links give, whatever they are.
fairdice::Account rolled_again(fairdice::Account game) {
  const std::array links{game.seats[0].seed, game.seats[1].seed};
  game.turns[0].roll = fairdice::roll_turn(game.terms.server_seed, links, game.turns[0].shape).roll;
  return game;
}

}  // namespace

TEST_CASE("a live game is proved only when every link and roll holds") {
  fairdice::Account game = first_turn();
  REQUIRE(is_proved_live({game}));
  SECTION("a changed die") { game.turns[0].roll[1] = 0; }
  SECTION("the house's link of another chain") {
    game.terms.server_seed = game.seats[0].seed;
    game = rolled_again(game);
  }
  SECTION("a seat's link of another chain") {
    game.seats[1].seed = game.seats[0].seed;
    game = rolled_again(game);
  }
  SECTION("no player") {
    game.seats.assign(3, {});
    game = rolled_again(game);
  }
  SECTION("no turn") {
    game.turns.clear();
    game.terms.server_seed = game.seats[0].seed = game.seats[1].seed = "";
  }
  SECTION("a value that was not read") { game.unread = 1; }
  CHECK_FALSE(is_proved_live({game}, true));
}

TEST_CASE("a live game is held to every other account of it") {
  fairdice::Account pin = first_turn();
  pin.terms.end = "";
  REQUIRE(is_proved_live({first_turn(), pin}));
  fairdice::Account game = first_turn();
  SECTION("another seat's turn") { pin.turns[0].seat = 2; }
  SECTION("another root") { pin.seats[1].root = pin.terms.commitment; }
  SECTION("a turn that the receipt lacks") {
    pin.turns.push_back(pin.turns[0]);
    game.terms.end = "";
  }
  CHECK_FALSE(is_proved_live({game, pin}, true));
}

TEST_CASE("a seat left out of a live game, or an ask left open, needs the player's word") {
  fairdice::Account game = first_turn();
  SECTION("a seat left out") {
    game.turns[0].without = fairdice::seat_bit(2);
    game.seats[1].seed = "";
    game = rolled_again(game);
  }
  SECTION("an ask left open") { game.ask = fairdice::LiveTurn{1, {2, 6}, {}, 0, ""}; }
  CHECK_FALSE(is_proved_live({game}));
  CHECK(is_proved_live({game}, true));
}
