#pragma once

#include "bytes.hpp"

namespace fairdice {

inline constexpr std::size_t most_dice = 100;
inline constexpr std::size_t most_sides = 256;
// The largest whole number that JSON and JavaScript carry exactly.
inline constexpr std::uint64_t highest_index = (std::uint64_t{1} << 53U) - 1;

// What one roll looks like. A die is kept as one byte, its face minus 1.
// A site's result is kept as the digits of its number in base 100, which `dice` then counts.
struct Shape {
  std::size_t dice = 2;
  unsigned sides = 6;
  bool decimal = false;
  // Of a result: its decimals, and how many different ones there are.
  unsigned places = 0;
  std::uint64_t outcomes = 0;
  // Only each roll's total is known. It is kept as the dice that reach that total soonest: 9 as 6-3.
  bool summed = false;

  // Whether rolls are written and kept alike.
  bool operator==(const Shape& other) const {
    return dice == other.dice && sides == other.sides && decimal == other.decimal && places == other.places &&
           summed == other.summed;
  }
};

constexpr Shape in_faces(Shape shape) {
  shape.summed = false;
  return shape;
}

inline constexpr Shape two_dice{};

struct Rolls {
  Shape shape;
  std::vector<std::uint8_t> cells;
  // Positions, rising, where a formula used up its digest and gave nothing.
  std::vector<std::size_t> missing{};

  [[nodiscard]] std::size_t size() const { return cells.size() / shape.dice; }
  Bytes operator[](std::size_t position) const { return {cells.data() + (position * shape.dice), shape.dice}; }
};

inline bool is_double(Bytes roll) { return roll[0] == roll[1]; }
// Spelt out, as a call to memcmp for each roll would take a tenth of a long check.
inline bool same_roll(Bytes one, Bytes other) { return std::ranges::equal(one, other, std::equal_to<unsigned>{}); }
bool same_faces(Bytes one, Bytes other);
// The ways in which every roll is sorted, a bit for each: low die first, and high die first.
inline constexpr unsigned either_way = 3;
unsigned sorted_ways(const Rolls& rolls);
// Then the order of the dice says nothing.
bool is_sorted(const Rolls& rolls);
// `above_least` is the total less the number of dice.
void store_total(std::size_t above_least, unsigned sides, std::span<std::uint8_t> roll);
// Forgets all but each roll's total.
void keep_totals(Rolls& rolls);

// "2d6".
std::string shape_name(Shape shape);
// "45", "12-9-1", "79.69", or a total such as "9".
std::string format_roll(Bytes roll, Shape shape);
// As people write them, with a space after each but the last. A missing one is "?".
std::string spaced_rolls(const Rolls& rolls);
// The shortest text that reads back as the same rolls.
std::string format_rolls(const Rolls& rolls);

}  // namespace fairdice
