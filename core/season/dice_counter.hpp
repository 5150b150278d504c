#pragma once

// The one engine of statistics: rolls of one shape are counted as they come, and then set against fair dice.

#include <memory>

#include "measure.hpp"

namespace fairdice {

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
  [[nodiscard]] const std::vector<std::size_t>& faces() const { return faces_; }
  [[nodiscard]] CountedRolls counted() const;
  // All but the faces, which other rolls of the same dice may share.
  void weigh(Answer& answer, std::size_t whose, double share) const;

 private:
  // Follows one thing through the rolls.
  struct Watch {
    std::size_t count = 0;
    std::size_t next = 0;
    std::size_t run = 0;
    std::size_t streak = 0;
    std::size_t drought = 0;

    void came(std::size_t at, std::size_t times);
  };

  [[nodiscard]] double chance_of(std::size_t first, std::size_t end) const;
  [[nodiscard]] Occurrences after(const Watch& watch, double chance) const;
  [[nodiscard]] double chance_of_repeats(const Measure& repeats) const;

  Shape shape_;
  // Of each total, from the least. Every player's counter is a copy of one.
  std::shared_ptr<const std::vector<double>> chances_;
  // How many totals are counted together, and how many lie on each side of the middle ones.
  std::size_t width_;
  std::size_t outer_;
  std::vector<Watch> totals_;
  std::vector<std::size_t> faces_;
  // How far each total is from the one before, round the faces of one die. With fair dice every step is as likely.
  std::vector<std::size_t> steps_;
  Watch doubles_;
  std::size_t rolls_ = 0;
  std::size_t high_ = 0;
  std::size_t middling_ = 0;
  std::size_t repeats_ = 0;
  std::size_t last_ = 0;
  bool has_order_ = true;
};

void weigh_faces(std::span<const std::size_t> faces, Answer& answer, std::size_t whose, double share);

}  // namespace fairdice
