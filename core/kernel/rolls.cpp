#include "rolls.hpp"

#include <numeric>

namespace fairdice {

bool same_faces(Bytes one, Bytes other) {
  if (one.size() == 2) return std::minmax(one[0], one[1]) == std::minmax(other[0], other[1]);
  std::array<std::int8_t, 256> surplus{};
  for (const std::uint8_t face : one) ++surplus[face];
  return std::ranges::all_of(other, [&surplus](std::uint8_t face) { return surplus[face]-- > 0; });
}

unsigned sorted_ways(const Rolls& rolls) {
  unsigned ways = either_way;
  for (std::size_t i = 0; i < rolls.size() && ways != 0 && !rolls.shape.summed; ++i)
    ways &= (std::ranges::is_sorted(rolls[i]) ? 1U : 0U) | (std::ranges::is_sorted(rolls[i], std::greater{}) ? 2U : 0U);
  return ways;
}

bool is_sorted(const Rolls& rolls) {
  return !rolls.shape.decimal && !rolls.shape.summed && rolls.shape.dice > 1 && sorted_ways(rolls) != 0;
}

std::string shape_name(Shape shape) { return decimal(shape.dice) + "d" + decimal(shape.sides); }

void store_total(std::size_t above_least, unsigned sides, std::span<std::uint8_t> roll) {
  for (std::uint8_t& die : roll) {
    die = static_cast<std::uint8_t>(std::min<std::size_t>(above_least, sides - 1));
    above_least -= die;
  }
}

void keep_totals(Rolls& rolls) {
  rolls.shape.summed = true;
  for (std::size_t at = 0; at < rolls.cells.size(); at += rolls.shape.dice) {
    const auto roll = std::span(rolls.cells).subspan(at, rolls.shape.dice);
    store_total(std::accumulate(roll.begin(), roll.end(), std::size_t{0}), rolls.shape.sides, roll);
  }
}

std::string format_roll(Bytes roll, Shape shape) {
  if (shape.summed) return decimal(std::accumulate(roll.begin(), roll.end(), roll.size()));
  std::string text;
  if (shape.decimal) {
    std::uint64_t value = 0;
    for (const std::uint8_t digit : roll) value = (100 * value) + digit;
    text = decimal(value);
    if (text.size() <= shape.places) text.insert(0, shape.places + 1 - text.size(), '0');
    return shape.places == 0 ? text : text.insert(text.size() - shape.places, ".");
  }
  if (shape.sides > 9) return joined(roll, "-", [](unsigned die) { return decimal(die + 1); });
  for (const std::uint8_t die : roll) text += static_cast<char>('1' + die);
  return text;
}

std::string spaced_rolls(const Rolls& rolls) {
  std::string text;
  for (std::size_t at = 0; at < rolls.size(); ++at)
    text.append(at > 0 ? " " : "")
        .append(std::ranges::binary_search(rolls.missing, at) ? "?" : format_roll(rolls[at], rolls.shape));
  return text;
}

std::string format_rolls(const Rolls& rolls) {
  const bool separated = rolls.shape.decimal || rolls.shape.summed || rolls.shape.sides > 9;
  std::string text;
  for (std::size_t position = 0; position < rolls.size(); ++position) {
    if (separated && position > 0) text += ',';
    text += format_roll(rolls[position], rolls.shape);
  }
  return text;
}

}  // namespace fairdice
