#include "rolls.hpp"

#include <algorithm>

namespace fairdice {

bool same_faces(Bytes one, Bytes other) {
  if (one.size() == 2) return std::minmax(one[0], one[1]) == std::minmax(other[0], other[1]);
  std::array<std::int8_t, 256> surplus{};
  for (const std::uint8_t face : one) ++surplus[face];
  return std::ranges::all_of(other, [&surplus](std::uint8_t face) { return surplus[face]-- > 0; });
}

std::string format_roll(Bytes roll, Shape shape) {
  std::string text;
  if (shape.decimal) {
    std::uint64_t value = 0;
    for (const std::uint8_t digit : roll) value = (100 * value) + digit;
    text = decimal(value);
    if (text.size() <= shape.places) text.insert(0, shape.places + 1 - text.size(), '0');
    return shape.places == 0 ? text : text.insert(text.size() - shape.places, ".");
  }
  for (const std::uint8_t die : roll) {
    if (shape.sides <= 9) {
      text += static_cast<char>('1' + die);
    } else {
      text += (text.empty() ? "" : "-") + decimal(die + 1U);
    }
  }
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
  const bool separated = rolls.shape.decimal || rolls.shape.sides > 9;
  std::string text;
  for (std::size_t position = 0; position < rolls.size(); ++position) {
    if (separated && position > 0) text += ',';
    text += format_roll(rolls[position], rolls.shape);
  }
  return text;
}

}  // namespace fairdice
