#include <bit>

#include "backgammon/board.hpp"
#include "support.hpp"

namespace fairdice::testing {
namespace {

std::string fixture(const std::string& name) {
  const std::ifstream file(std::string(PROJECT_ROOT) + "/tests/fixtures/gnubg/" + name);
  return (std::ostringstream{} << file.rdbuf()).str();
}

// GNU Backgammon's Position ID: for each side, a 1 for each checker and a 0 after each point, in base 64.
std::string position_id(const Board& board, std::size_t on_roll) {
  std::array<std::uint8_t, 12> key{};
  std::size_t bit = 0;
  for (const std::size_t side : {1 - on_roll, on_roll}) {
    for (std::size_t point = 1; point <= bar_point; ++point, ++bit) {
      for (unsigned i = 0; i < board.checkers(side)[point]; ++i, ++bit) key.at(bit / 8) |= 1U << (bit % 8);
    }
  }
  std::string id;
  for (std::size_t at = 0; id.size() < 14; at += 6) {
    const unsigned pair = (256U * key[at / 8]) + key[(at / 8) + 1];
    id += "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"[(pair >> (10 - (at % 8))) % 64];
  }
  return id;
}

// The other side's points are given as the roller counts them.
int shots(const std::map<int, int>& own, const std::map<int, int>& other) {
  std::array<Board::Checkers, 2> sides{};
  for (const auto& [point, count] : own) sides[0][point] = static_cast<std::uint8_t>(count);
  for (const auto& [point, count] : other) sides[1][bar_point - point] = static_cast<std::uint8_t>(count);
  return std::popcount(Board(sides[0], sides[1]).hitting_throws(0));
}

}  // namespace

TEST_CASE("every position and pip count of a match is GNU Backgammon's, from each of its formats") {
  const std::string plain = fixture("match.txt") + fixture("match_002.txt") + fixture("match_003.txt");
  for (const std::string& text : {fixture("match.mat"), fixture("match.sgf"), plain}) {
    const Match match = read_match(text).value();
    std::size_t at = 0;
    for (const MatchGame& game : match.games) {
      Board board;
      for (const MatchTurn& turn : game.turns) {
        at = plain.find(" to play ", at + 1);
        REQUIRE(plain.substr(plain.find("Position ID: ", at) + 13, 14) == position_id(board, turn.player));
        const std::string pips = "Pip counts: O " + decimal(board.pips(0)) + ", X " + decimal(board.pips(1)) + "\n";
        REQUIRE(plain.substr(plain.find("Pip counts", at), pips.size()) == pips);
        REQUIRE((board.play(turn) || &turn == &game.turns.back()));
      }
    }
    CHECK(plain.find(" to play ", at + 1) == std::string::npos);
  }
}

TEST_CASE("a lone blot is hit as often as the textbook table says") {
  constexpr std::array table{11, 12, 14, 15, 15, 17, 6, 6, 5, 3, 2, 3, 0, 0, 1, 1, 0, 1, 0, 1, 0, 0, 0};
  for (int distance = 1; distance <= 23; ++distance)
    CHECK(shots({{24, 1}}, {{24 - distance, 1}}) == table.at(distance - 1));
}

TEST_CASE("a hit counts only in a legal play") {
  // With two on the bar, only a double has moves left for a blot beyond the entry points: here 3-3.
  CHECK(shots({{25, 2}}, {{16, 1}}) == 1);
  // Every other point ahead is closed, so 6-1 can play one die alone, and must play the 6.
  std::map<int, int> walls{{23, 1}};
  for (int point = 12; point < 23; ++point) walls[point] = point == 18 ? 0 : 2;
  CHECK(shots({{24, 1}}, walls) == 9);
}

}  // namespace fairdice::testing
