#pragma once

#include "dealing.hpp"

namespace fairdice {

// What a dealer with one server seed does, whoever gives the other seeds.
class Dealing {
 public:
  // The commitment, to be shown to every player.
  std::string publish();
  // Ends the game.
  std::string reveal();
  // What may be shown during the game: the commitment, the client seed or the seats, and the rolls so far.
  [[nodiscard]] Expected<Receipt> progress() const {
    return stage_ == Stage::drawn ? refuse(code::dealer_unpublished) : written(false);
  }
  [[nodiscard]] Expected<Receipt> receipt() const {
    return stage_ == Stage::revealed ? written(true) : refuse(code::dealer_not_revealed);
  }

 protected:
  // Once `bound`, the players' seed or seals can no longer change.
  enum class Stage : std::uint8_t { drawn, published, bound, revealed };

  static std::uint64_t count_of(const Shown& list) { return list.start.value_or(Index{}).number; }

  Expected<void> restore(std::string_view stage, std::string_view server_seed);
  std::vector<unsigned> roll_next(Shown& list) const;
  [[nodiscard]] Expected<Receipt> written(bool with_seeds) const;

  // Its lists hold no rolls, since the seeds give them. Each only starts where its next roll does.
  Game game_;
  Stage stage_ = Stage::drawn;
};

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

  // Holds the server seed: as secret as the seed itself until the reveal.
  [[nodiscard]] std::string save() const;

 private:
  Dealer() = default;
};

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

  // Holds the server seed: as secret as the seed itself until the reveal.
  [[nodiscard]] std::string save() const;

 private:
  TableDealer() = default;

  [[nodiscard]] Expected<SeatSet> seats_in_play(const std::vector<std::size_t>& numbers) const;
};

}  // namespace fairdice
