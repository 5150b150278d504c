#pragma once

// Many matches, replayed, and counted for one player against all the others. None of it changes a verdict.

#include <deque>
#include <set>

#include "../backgammon/board.hpp"
#include "dice_counter.hpp"
#include "distribution.hpp"

namespace fairdice {

// A board as the roller saw it, before the roll.
struct Position {
  std::string file;
  std::size_t game = 0;
  std::size_t move = 0;
  std::array<unsigned, 2> dice{};
  Board::Checkers own{};
  Board::Checkers other{};
  // How many of the 36 throws would have succeeded.
  unsigned throws = 0;
};

// The longest run of tries that went against the player.
struct WorstRun {
  std::size_t length = 0;
  bool of_successes = false;
  // How often these tries, with fair dice, hold a run as long.
  double chance = 1;
  // The first few.
  std::vector<Position> positions;
};

// A measure that players complain about, with what it takes to draw it.
struct Complaint : Measure {
  // Fair dice stay from `low` to `high` in at least 19 seasons of 20.
  std::size_t low = 0;
  std::size_t high = 0;
  // At even steps through the tries: the count so far less its expectation, and the deviation of that.
  std::vector<double> drift;
  std::vector<double> deviation;
  WorstRun worst_run;
};

// The rolls made while ahead, or while behind, in the race.
struct RaceStats {
  Complaint doubles;
  Measure pips;
};

struct BoardStats {
  Complaint bar_entries;
  Complaint shots;
  RaceStats ahead;
  RaceStats behind;
};

struct PlayerStats {
  std::string name;
  std::size_t rolls = 0;
  // An opening roll cannot be a double, so every measure leaves those out.
  std::size_t measured = 0;
  bool too_few = false;
  std::array<std::array<std::size_t, 6>, 6> grid{};
  std::vector<Measure> faces;
  Measure doubles;
  Measure pips;
  Measure longest_run;
  // Absent for a bare list of rolls.
  std::optional<BoardStats> board;
};

struct Stats {
  // Plain counts over all rolls.
  std::size_t rolls = 0;
  std::size_t doubles = 0;
  std::vector<PlayerStats> players;
  std::size_t matches = 0;
  std::size_t games = 0;
  // The second of the players is all the opponents together.
  bool pooled = false;
  // Everyone who played, the most frequent first.
  std::vector<std::string> names;
  Answer answer;
  // The bias, as a share of the first player's tries, that would have shown nine times in ten. 0 if there were none.
  double entries_bias = 0;
  double doubles_bias = 0;

  // What was left out, or counted for its dice alone.
  std::vector<Finding> findings;
};

struct Played {
  MatchGame game;
  // The file that it came in, and its number there.
  std::string_view file;
  std::size_t number = 0;
  // Without that, only its dice are counted.
  bool can_be_replayed = false;
};

class Season {
 public:
  // A file that cannot be read is listed, and spoils nothing else.
  void add_file(const std::string& name, std::string_view text);
  // With no player: the two of a single pairing, or else the name that appears most.
  [[nodiscard]] Expected<Stats> finish(std::string_view player) const;

 private:
  std::deque<std::string> files_;
  std::deque<Played> games_;
  std::size_t turns_ = 0;
  std::set<Bytes32> seen_;
  std::size_t repeats_ = 0;
  Findings findings_;
  std::optional<Finding> first_refusal_;
};

// Two six-sided dice as one game of backgammon: any ties, the opening roll, then the two players in turn.
std::vector<PlayerStats> players_in_turn(const Rolls& rolls);

}  // namespace fairdice
