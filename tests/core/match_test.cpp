#include <catch2/matchers/catch_matchers_floating_point.hpp>

#include "stats/stats.hpp"
#include "support.hpp"

namespace fairdice::testing {
namespace {

// Each roll as side, dice and move: "L62@1".
std::string turns(std::string_view file) {
  const auto match = read_match(file);
  if (!match) return std::string(match.error().code.name);
  std::string text;
  for (const Game& game : match->games) {
    text += game.players[0] + "/" + game.players[1] + ":";
    for (const Turn& turn : game.turns)
      text += (turn.player == 0 ? " L" : " R") + format_roll(turn.dice, two_dice) + "@" + decimal(turn.move);
    text += ";";
  }
  return text;
}

}  // namespace

TEST_CASE("a .mat file gives each roll its player and move") {
  CHECK(turns(R"(; [Player 1 "Right"]
 3 point match

 Game 1
 1989,1529 : 0                  Two Words : 0
  1)                             52: 13/8 24/22
  2) 64: Cannot Move 33: ????
  3)  Doubles => 2                Takes
  4) 61: 13/7 8/7                 Doubles => 4
  5)  Takes                      43:
  6)
      Wins 4 points

 Game 2
 1989,1529 : 4                  Two Words : 0
      Wins 1 point
)") == "1989,1529/Two Words: R52@1 L64@2 R33@2 L61@4 R43@5;1989,1529/Two Words:;");
}

TEST_CASE("an .sgf file gives its main line only") {
  CHECK(
      turns(
          R"((;FF[4]GM[6]PW[a\]b]PB[c]C[;B[66\] (];B[42qusu];W[34];B[double];W[take](;B[11]A[1][2];PL[W]DI[51])(;B[22]))
(;GM[6]PW[d]PB[e];PL[W]DI[21];W[12ab]))") == "a]b/c: R42@1 L34@2 R11@3 L51@4;d/e: L21@1;");
}

TEST_CASE("a file that is damaged or no match is refused") {
  CHECK(turns("Game 1\nA : 0  B : 0\n 1) 31: 8/5  42: 8/4\n 3) 51: 13/8") == "match-damaged");
  CHECK(turns("Game 1\nA : 0  B : 0\n 1) 37: 8/5") == "match-damaged");
  CHECK(turns("(;GM[6];B[42qusu];W[3") == "match-damaged");
  CHECK(turns("(;GM[6];B[42qusu];W 34];B[11])") == "match-damaged");
  CHECK(turns("(;GM[1];B[qd])") == "match-unknown");
  CHECK(turns("Dear support") == "match-unknown");
  CHECK(turns(std::string("RGMH\1\0\0\0", 8)) == "match-binary");
  CHECK(turns("(;GM[6]" + std::string(500'000, '(')) == "match-damaged");
}

TEST_CASE("tail probabilities equal exact fractions") {
  for (Record& vector : vectors("tails")) {
    const std::size_t n = std::stoul(vector["rolls"]);
    const std::size_t k = std::stoul(vector["value"]);
    const Side side = vector["side"] == "at-least" ? Side::at_least : Side::at_most;
    double chance = 0;
    if (vector["measure"] == "doubles") chance = binomial_tail(n, 1.0 / 6, k, side);
    if (vector["measure"] == "run") chance = run_tail(n, k);
    if (vector["measure"] == "pips") chance = pips_tail(n, k, side);
    CAPTURE(vector);
    CHECK_THAT(chance, Catch::Matchers::WithinRel(std::stod(vector["chance"]), 1e-11));
  }
}

}  // namespace fairdice::testing
