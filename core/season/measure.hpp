#pragma once

#include <cmath>
#include <optional>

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

}  // namespace fairdice
