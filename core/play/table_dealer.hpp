#pragma once

#include "../read/seats.hpp"
#include "dealer.hpp"

namespace fairdice {

struct SealedSeed {
  std::string seal;
  std::string seed;
};

// The player's side: a fresh seed for one seat, and its seal. Send the seal, and keep the seed until every seal is
// shown.
Expected<SealedSeed> draw_seed(std::string_view commitment, std::size_t seat);

// The dice of a table, on the server. Its steps work only in the order that makes the game checkable:
// create, publish and seat, accept_seal, show_seals, accept_seed, roll, reveal. Seats count from 1.
class TableDealer : public Dealing {
 public:
  static Expected<TableDealer> create();
  static Expected<TableDealer> resume(std::string_view saved);

  // Gives the new seat's number.
  Expected<std::size_t> seat(std::string_view name);
  Expected<void> accept_seal(std::size_t number, std::string_view seal);
  // Closes the table, and gives the opening that every player should see, and may pin.
  Expected<Receipt> show_seals();
  Expected<void> accept_seed(std::size_t number, std::string_view seed);
  // Faces from 1. A shape is written as "2d6".
  Expected<std::vector<unsigned>> roll(std::size_t number, std::string_view shape);
  // Backgammon's opening: one die for each of two seats until they differ. Returns every pair, the ties first.
  Expected<std::vector<std::vector<unsigned>>> opening_roll(std::size_t one, std::size_t other);
  // What may be shown during the game: the commitment, the names, the seals once shown, and the rolls so far.
  [[nodiscard]] Expected<Receipt> progress() const;
  [[nodiscard]] Expected<Receipt> receipt() const;

  // Holds the server seed: as secret as the seed itself until the reveal.
  [[nodiscard]] std::string save() const;

 private:
  // How many rolls a seat has had, by dice and sides.
  using Counts = std::map<std::pair<std::size_t, unsigned>, std::size_t>;

  TableDealer() = default;

  [[nodiscard]] Expected<void> check_seat(std::size_t number) const;
  [[nodiscard]] Finding about(const Code& code, std::size_t number) const;
  [[nodiscard]] Rolls rolls_at(std::size_t number, Shape shape, std::size_t first, std::size_t count) const;
  [[nodiscard]] Expected<Receipt> written(bool with_seeds) const;
  bool read_seat(std::span<const std::string_view, 4> parts);

  // Its seats alone.
  Game table_;
  std::vector<Counts> counts_;
};

}  // namespace fairdice
