#pragma once

#include <vector>

#include "../text/bytes.hpp"

namespace fairdice {

// What one roll looks like. A die is kept as one byte, its face minus 1.
// A decimal result is kept as two, its whole part and its hundredths.
struct Shape {
  std::size_t dice = 2;
  unsigned sides = 6;
  bool decimal = false;

  bool operator==(const Shape&) const = default;
};

inline constexpr Shape two_dice{};
inline constexpr Shape decimal_result{.decimal = true};

struct Rolls {
  Shape shape;
  std::vector<std::uint8_t> cells;

  [[nodiscard]] std::size_t size() const { return cells.size() / shape.dice; }
  Bytes operator[](std::size_t position) const { return {cells.data() + (position * shape.dice), shape.dice}; }
};

inline bool is_double(Bytes roll) { return roll[0] == roll[1]; }
// Spelt out, as a call to memcmp for each roll would take a tenth of a long check.
inline bool same_roll(Bytes one, Bytes other) { return std::ranges::equal(one, other, std::equal_to<unsigned>{}); }
bool same_faces(Bytes one, Bytes other);

// "45", "12-9-1" or "79.69".
std::string format_roll(Bytes roll, Shape shape);
// As people write them, with a space after each but the last.
std::string spaced_rolls(const Rolls& rolls);
// The shortest text that reads back as the same rolls.
std::string format_rolls(const Rolls& rolls);

}  // namespace fairdice
