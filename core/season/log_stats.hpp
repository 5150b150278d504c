#pragma once

// A log's faces, totals, doubles, streaks and droughts, set against fair dice, for each player and for all.

#include "dice_log.hpp"
#include "measure.hpp"

namespace fairdice {

// The rolls in which one thing came: a total, or a double.
struct Occurrences {
  // The totals that count. Where there are many, neighbours are counted together.
  std::size_t from = 0;
  std::size_t to = 0;
  Measure count;
  // The longest run of rolls with it, and without it.
  std::size_t streak = 0;
  std::size_t drought = 0;
};

struct CountedRolls {
  std::string shape;
  // Absent for all players together.
  std::optional<std::string> player;
  std::size_t rolls = 0;
  std::vector<Occurrences> totals;
  // Both need the single dice.
  std::vector<Measure> faces;
  std::optional<Occurrences> doubles;
};

// The oddest count of a log.
struct Oddity {
  enum class Kind : std::uint8_t { total, streak, drought, doubles, doubles_streak, doubles_drought, face, high };

  Kind kind = Kind::total;
  // Its place among the counts.
  std::size_t counted = 0;
  // The totals or the face that it is about.
  std::size_t from = 0;
  std::size_t to = 0;
  std::size_t observed = 0;
  double expected = 0;
};

struct LogStats {
  std::size_t rolls = 0;
  std::size_t doubles = 0;
  std::vector<CountedRolls> counts;
  bool unusual = false;
  // At most this often do fair dice give something as odd, in any count.
  double chance = 1;
  Oddity oddest;
};

// Corrects for the number of counts, so that fair dice are called unusual in at most 1 log of 100.
Expected<LogStats> log_stats(const DiceLog& log);

}  // namespace fairdice
