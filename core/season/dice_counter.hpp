#pragma once

// The one engine of statistics: rolls of one shape are counted as they come, and then set against fair dice.

#include <cmath>

#include "../slips/chance.hpp"

namespace fairdice {

// At most this share of fair samples are called unusual.
inline constexpr double false_alarms = 0.01;

// A count, set against fair dice.
struct Measure {
  std::size_t observed = 0;
  double expected = 0;
  Side side = Side::at_least;
  // How often fair dice go at least this far to that side. Absent where it is too slow to work out exactly.
  std::optional<double> chance = std::nullopt;
  std::size_t tries = 0;
};

inline Measure against(std::size_t observed, double expected, std::size_t tries) {
  return {observed, expected, static_cast<double>(observed) >= expected ? Side::at_least : Side::at_most, {}, tries};
}

// `observed` of `tries`, each with this chance.
inline Measure with_chance(double chance, std::size_t observed, std::size_t tries) {
  Measure measure = against(observed, static_cast<double>(tries) * chance, tries);
  measure.chance = binomial_tail(tries, chance, observed, measure.side);
  return measure;
}

// One way in which dice could be odd.
struct Oddity {
  std::string_view kind;
  Measure measure{};
  // The totals or the face that it is about.
  std::size_t from = 0;
  std::size_t to = 0;
  // Whose rolls: a place among a log's counts, or a season's players.
  std::size_t whose = 0;
};

// One answer over all the measures. Each has a share of the false alarms, which must not depend on how the dice fell.
class Answer {
 public:
  void weigh(const Oddity& oddity, double chance, double share) {
    shares_ += share;
    if (chance / share >= least_) return;
    least_ = chance / share;
    oddest_ = oddity;
  }
  // A count could have fallen on either side.
  void weigh(const Oddity& oddity, double share) {
    shares_ += share / 2;
    weigh(oddity, oddity.measure.chance.value_or(1), share / 2);
  }

  // At most this often do fair dice give something as odd, in any measure.
  [[nodiscard]] double chance() const { return shares_ > 0 ? std::min(least_ * shares_, 1.0) : 1; }
  [[nodiscard]] bool unusual() const { return chance() <= false_alarms; }
  [[nodiscard]] const Oddity& oddest() const { return oddest_; }

 private:
  Oddity oddest_;
  double least_ = HUGE_VAL;
  double shares_ = 0;
};

// The rolls in which one thing came: a total, or a double.
struct Occurrences {
  // The totals that count. Where there are many, neighbours are counted together.
  std::size_t from = 0;
  std::size_t to = 0;
  Measure count;
  // The longest run of rolls with it, and without it. A tally has neither.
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

class DiceCounter {
 public:
  explicit DiceCounter(Shape shape = two_dice);

  // A roll that a tally has `times` over has lost its order.
  void add(Bytes roll, std::optional<std::size_t> times = std::nullopt);

  [[nodiscard]] Shape shape() const { return shape_; }
  // A copy of an empty counter. Where a die has many faces, they are counted only for all players together.
  [[nodiscard]] DiceCounter for_player() const;
  [[nodiscard]] const std::vector<std::size_t>& faces() const { return faces_; }
  [[nodiscard]] CountedRolls counted() const;
  // All but the faces, which other rolls of the same dice may share.
  void weigh(Answer& answer, std::size_t whose, double share) const;

 private:
  // Follows one thing through the rolls: some totals, or a double.
  struct Watch {
    std::size_t from = 0;
    std::size_t to = 0;
    double chance = 0;
    std::size_t count = 0;
    std::size_t next = 0;
    std::size_t run = 0;
    std::size_t streak = 0;
    std::size_t drought = 0;

    void came(std::size_t at, std::size_t times) {
      run = count > 0 && at == next ? run + 1 : 1;
      streak = std::max(streak, run);
      drought = std::max(drought, at - next);
      next = at + 1;
      count += times;
    }
  };

  [[nodiscard]] Occurrences after(const Watch& watch) const;

  Shape shape_;
  // How many totals are counted together.
  std::size_t width_;
  std::vector<Watch> totals_;
  std::vector<std::size_t> faces_;
  // How far each total is from the one before, round the faces of one die. With fair dice every step is as likely.
  std::vector<std::size_t> steps_;
  Watch doubles_{0, 0, 1.0 / shape_.sides};
  Watch high_;
  Watch middling_;
  double chance_of_repeat_;
  std::size_t rolls_ = 0;
  std::size_t repeats_ = 0;
  std::size_t last_ = 0;
  bool has_order_ = true;
};

void weigh_faces(std::span<const std::size_t> faces, Answer& answer, std::size_t whose, double share);

}  // namespace fairdice
