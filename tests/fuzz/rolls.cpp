// Input: a letter for the shape, then a list. Whatever is read must read back the same once written.

#include "input.hpp"
#include "read/roll_list.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace fairdice;
  using namespace fairdice::fuzzing;
  std::string_view text = fuzzing::text_of(data, size);
  if (text.empty()) return 0;
  constexpr std::array<Shape, 5> shapes{two_dice, result_shape(2, 10'000, 10'000), Shape{3, 20}, Shape{1, 9},
                                        Shape{40, 6}};
  const Shape shape = shapes.at(data[0] % shapes.size());
  text.remove_prefix(1);
  if (const auto rolls = read_rolls(text, shape)) {
    const auto again = read_rolls(format_rolls(*rolls), shape);
    require(again && again->cells == rolls->cells);
  }
  return 0;
}
