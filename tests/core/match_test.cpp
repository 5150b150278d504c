#include <catch2/matchers/catch_matchers_floating_point.hpp>

#include "season/season.hpp"
#include "support.hpp"

namespace fairdice::testing {
namespace {

// Each roll as side, dice and move: "L62@1".
std::string turns(std::string_view file) {
  const auto match = read_match(file);
  if (!match) return std::string(match.error().code.name);
  std::string text;
  for (const MatchGame& game : match->games) {
    text += game.players[0] + "/" + game.players[1] + ":";
    for (const MatchTurn& turn : game.turns)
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

// The seeds give 45 15 64 61 62 26 64 54 11 51.
TEST_CASE("a match is compared game by game, and accounts for every line") {
  const auto check = [](const std::string& ending, const std::string& second, const std::string& listed = "",
                        bool confirmed = false) {
    const std::string file =
        "Game 1\nA : 0  B : 0\n 1) 54: 13/8 13/9  51: 13/8 24/23\n 2) 64: 13/7 13/9  61: 13/7 8/7\n"
        " 3) 62: 13/7 8/6  62: 13/7 8/6\n 4) 64: 9/3 7/3  54: 13/8 13/9\n" +
        ending + "\nGame 2\nA : 1  B : 0\n" + second;
    Receipt receipt = long_receipt();
    receipt.rolls = listed;
    return outline(verify(receipt, {.confirmed = confirmed, .match = file}));
  };
  CHECK(check("Wins 1 point", " 1) 51: 13/8 6/5") == "verified:");
  CHECK(check("Wins 1 point", " 1) 52: 13/8 13/11") == "inconclusive:one-game");
  CHECK(check("Wins 1 point", " 1) 51: 13/7 13/7") == "inconclusive:moves-differ");
  CHECK(check(" 5) 21: 8/6 8/7\nWins 1 point", "") == "mismatch:roll-differs");
  CHECK(check("", " 1) 51: 13/8 6/5") == "inconclusive:game-unfinished");
  CHECK(check("", " 1) 51: 13/8 6/5", "", true) == "verified:");
  CHECK(check("Wins 1 point", " 1) 51: 13/8 6/5\n 2) 66 : 13/7") == "inconclusive:match-unread");
  CHECK(check("Wins 1 point", " 1) 51: 13/8 6/5\n 2) 32: 13/8") == "inconclusive:turns-out-of-order");
  CHECK(check("Wins 1 point", " 1) 51: 13/8 6/5", "45 15 64 61 62 26 64 54 11 51") == "verified:");
  CHECK(check("Wins 1 point", " 1) 51: 13/8 6/5", "45 15 64 61 62 26 64 54 51") == "verified:");
  CHECK(check("Wins 1 point", " 1) 51: 13/8 6/5", "45 15 64 61") == "inconclusive:lengths-differ");
  CHECK(check("Wins 1 point", " 1) 51: 13/8 6/5", "45 15 64 61 62 26 64 54 66 51") == "mismatch:roll-differs");
}

TEST_CASE("a C++ program may hand over a match file in UTF-16") {
  std::string file = "\xff\xfe";
  for (const char16_t c : std::u16string_view(u"Game 1\nИван : 0  Олег : 0\n 1) 54: 8/4  66: 8/2"))
    file += {static_cast<char>(c % 256), static_cast<char>(c / 256)};
  Receipt receipt = long_receipt();
  receipt.rolls.clear();
  CHECK(verify(receipt, {.match = file}).mismatches.at(0).place.player == "Олег");
}

TEST_CASE("statistics follow a player who changes sides") {
  Season season;
  season.add_file(
      "", "Game 1\nA : 0  B : 0\n 1) 21: 8/7  66: 8/2\nGame 2\nB : 0  A : 1\n 1) 21: 8/7  55: 8/3\n 2) 44: 8/4");
  const auto stats = season.finish("");
  CHECK(stats.value().players.at(0).doubles.observed == 1);
  CHECK(stats.value().players.at(1).doubles.observed == 2);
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
