#pragma once

#include "../read/game.hpp"

namespace fairdice {

// What every dealer does with its server seed: it draws it, publishes its hash, saves it and reveals it.
class Dealing {
 public:
  // The commitment, to be shown to every player.
  std::string publish();
  // Ends the game.
  std::string reveal();

 protected:
  // Once `bound`, the players' seed or seals can no longer change.
  enum class Stage : std::uint8_t { drawn, published, bound, revealed };

  Expected<void> draw();
  Expected<void> restore(std::string_view stage, std::string_view server_seed);
  [[nodiscard]] std::string commitment() const;
  [[nodiscard]] Rolls derive(const std::string& client_seed, Shape shape, std::size_t first, std::size_t count) const;

  std::string server_seed_;
  Stage stage_ = Stage::drawn;
};

// 32 bytes from the platform's secure generator, as hex.
Expected<std::string> random_seed();
// Every die, counted from 1.
std::vector<unsigned> faces_from_one(const Rolls& rolls);
// A saved state is its parts, joined by colons, and a checksum.
std::string with_checksum(const std::vector<std::string>& parts);
// Empty if the text is damaged.
std::vector<std::string_view> saved_parts(std::string_view saved);

}  // namespace fairdice
