#include "derive.hpp"

#include "sha256.hpp"

namespace fairdice {

void derive_roll(const std::string& server_seed, const std::string& client_seed, std::uint64_t i, unsigned sides,
                 std::span<std::uint8_t> dice) {
  const std::string start = server_seed + ":" + client_seed + ":" + decimal(i) + ":";
  std::size_t rolled = 0;
  for (std::uint64_t counter = 0; rolled < dice.size(); ++counter) {
    for (const std::uint8_t byte : sha256(bytes_of(start + decimal(counter)))) {
      if (rolled < dice.size() && gives_a_die(byte, sides)) {
        dice[rolled++] = byte % sides;  // The face is this plus 1.
      }
    }
  }
}

Rolls derive_plainly(const std::string& server_seed, const std::string& client_seed, Shape shape, std::uint64_t first,
                     std::size_t count) {
  Rolls rolls{shape, std::vector<std::uint8_t>(count * shape.dice)};
  for (std::size_t i = 0; i < count; ++i)
    derive_roll(server_seed, client_seed, first + i, shape.sides,
                std::span(rolls.cells).subspan(i * shape.dice, shape.dice));
  return rolls;
}

}  // namespace fairdice
