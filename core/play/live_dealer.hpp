#pragma once

#include "dealing.hpp"
#include "messages.hpp"
#include "saved.hpp"

namespace fairdice {

// The dice of a live game, on the server. Seat the players, and accept each one's root. Then, for each turn: ask,
// accept each value, and roll. Store `save()` after each step, and only then show `progress()`. Seats count from 1.
class LiveDealer {
 public:
  static Expected<LiveDealer> create();
  static Expected<LiveDealer> resume(std::string_view saved);

  // Both give the new seat's number. A seat that the operator plays itself has no device, and so no chain.
  Expected<std::size_t> seat(std::string_view name) { return seat(name, true); }
  Expected<std::size_t> house_seat(std::string_view name) { return seat(name, false); }
  // A witness's reply: `commitment:root` before the first ask, and from then on its chain value for the open ask.
  Expected<void> accept(std::size_t number, std::string_view reply);
  // The seats whose root, or whose value for the open ask, has not come.
  [[nodiscard]] std::vector<std::size_t> waiting_for() const;

  // The first ask closes the table. A shape is written as "2d6".
  Expected<void> ask(std::size_t number, std::string_view shape, std::string_view note = "",
                     std::span<const std::size_t> without = {});
  // Faces from 1. Any seat that is still awaited must be in `without`. A value that has come is always used.
  Expected<std::vector<unsigned>> roll(std::span<const std::size_t> without = {});
  // Not while an ask is open, since an ask is always rolled.
  Expected<void> end();

  // The whole game so far, which is the message for every witness.
  [[nodiscard]] Expected<Receipt> progress() const;
  // The same, once the game has ended.
  [[nodiscard]] Expected<Receipt> receipt() const {
    return game().has_ended ? progress() : refuse(code::dealer_not_ended);
  }
  // Holds the operator's chain: keep it secret.
  [[nodiscard]] std::string save() const;

 private:
  friend class HostedGame;

  LiveDealer() = default;

  // With its last turn alone.
  [[nodiscard]] const Game& game() const { return played_.recent; }
  // Ends it, and drops any open ask.
  void abandon();
  // Before the first ask, the operator takes the seat over.
  void take_device_from(std::size_t number);

  Expected<std::size_t> seat(std::string_view name, bool has_device);
  Expected<void> accept_value(std::size_t number, const std::string& value);
  [[nodiscard]] Expected<Turn> read_ask(std::size_t number, std::string_view shape, std::string_view note,
                                        std::span<const std::size_t> without) const;

  std::string chain_;
  LongGame played_;
  SeatSet devices_ = 0;
  // For each seat, its value for the open ask, which is shown only with the roll.
  std::vector<std::string> values_;
};

}  // namespace fairdice
