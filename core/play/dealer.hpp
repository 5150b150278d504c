#pragma once

#include "../read/settings.hpp"

namespace fairdice {

// 32 bytes from the platform's secure generator, as hex.
Expected<std::string> random_seed();

// Every die, counted from 1.
std::vector<unsigned> faces_from_one(const Rolls& rolls);

// The shape that these settings ask for. Any other setting is refused, since the dealer would not honour it.
Expected<Shape> dealer_shape(const Receipt& settings);

// One game's dice on the server. Its steps work only in the order that makes the game checkable:
// create, publish, accept_client_seed, roll, reveal.
class Dealer {
 public:
  static Expected<Dealer> create(Shape shape = two_dice);
  static Expected<Dealer> resume(std::string_view saved);

  // The commitment, to be shown to the player.
  std::string publish();
  Expected<void> accept_client_seed(std::string_view client_seed);
  // Faces from 1.
  Expected<std::vector<unsigned>> roll();
  // Backgammon's opening: rolls until the dice differ, and returns every roll, the ties first.
  Expected<std::vector<std::vector<unsigned>>> opening_roll();
  // Ends the game.
  std::string reveal();
  [[nodiscard]] Expected<Receipt> receipt() const;

  // Holds the server seed: as secret as the seed itself until the reveal.
  [[nodiscard]] std::string save() const;

 private:
  enum class Stage : std::uint8_t { drawn, published, seeded, revealed };

  Dealer() = default;

  Derivation game_;
  Stage stage_ = Stage::drawn;
  std::uint64_t rolled_ = 0;
};

}  // namespace fairdice
