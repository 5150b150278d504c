#pragma once

#include "dealing.hpp"

namespace fairdice {

// The shape that these settings ask for. Any other setting is refused, since the dealer would not honour it.
Expected<Shape> dealer_shape(const Receipt& settings);

// One game's dice on the server. Its steps work only in the order that makes the game checkable:
// create, publish, accept_client_seed, roll, reveal.
class Dealer : public Dealing {
 public:
  static Expected<Dealer> create(Shape shape = two_dice);
  static Expected<Dealer> resume(std::string_view saved);

  Expected<void> accept_client_seed(std::string_view client_seed);
  // Faces from 1.
  Expected<std::vector<unsigned>> roll();
  // Backgammon's opening: rolls until the dice differ, and returns every roll, the ties first.
  Expected<std::vector<std::vector<unsigned>>> opening_roll();
  // What may be shown during the game: the commitment, the client seed and the rolls so far.
  [[nodiscard]] Expected<Receipt> progress() const;
  [[nodiscard]] Expected<Receipt> receipt() const;

  // Holds the server seed: as secret as the seed itself until the reveal.
  [[nodiscard]] std::string save() const;

 private:
  Dealer() = default;

  std::string client_seed_;
  Shape shape_;
  std::size_t rolled_ = 0;
};

}  // namespace fairdice
