#pragma once

// The server's half of a live game: it waits for every player, and replaces the dice when a device has lost its record
// or the chains are spent. It has no transport, clock or store. Store `save()`, and only then send `take_news()`.

#include "live_dealer.hpp"

namespace fairdice {

class HostedGame {
 public:
  struct Player {
    std::string name;
    // The operator plays this seat.
    bool bot = false;
  };

  static Expected<HostedGame> create(std::string id, std::span<const Player> players);
  static Expected<HostedGame> resume(std::string_view text);
  [[nodiscard]] std::string save() const;

  // A late, repeated or wrong reply changes nothing. Gives whether that seat needs `everything`.
  bool receive(std::size_t seat, std::string_view reply);
  // The same call again asks the devices again, and may name more seats to do `without`.
  Expected<void> call(RollCall call, std::string_view note, std::span<const std::size_t> without);
  // No later turn waits for this seat.
  Expected<void> leave(std::size_t seat);
  // An ask that is open is dropped. Nobody can have known its roll, since a roll is made as soon as it can be.
  void end();

  // What the last step has for every seat, and all that a seat needs after a reconnection.
  Envelope take_news();
  [[nodiscard]] Envelope everything() const;

  [[nodiscard]] const std::string& id() const { return id_; }
  [[nodiscard]] const std::vector<Player>& players() const { return players_; }
  [[nodiscard]] bool has_ended() const { return dealer_.game().has_ended; }
  [[nodiscard]] std::size_t turns() const { return turns_before_ + dealer_.game().last_turn(); }
  // Those of the last turn.
  [[nodiscard]] const std::vector<unsigned>& dice() const { return dice_; }
  [[nodiscard]] std::vector<std::size_t> waiting_for() const { return dealer_.waiting_for(); }

 protected:
  HostedGame() = default;

 private:
  Expected<void> advance();
  Expected<void> start_dice();
  SavedFields fields(std::vector<std::string>& players);
  [[nodiscard]] Receipt message(std::size_t set, bool is_whole) const;

  std::string id_;
  std::vector<Player> players_;
  LiveDealer dealer_;
  // The earlier sets of dice, as they are saved, and how many turns they had.
  std::vector<std::string> ended_;
  std::size_t turns_before_ = 0;
  RollCall call_;
  std::string note_;
  std::vector<unsigned> dice_;
  // Seats that the latest call does without, that have left the game, and whose devices have lost their record.
  SeatSet without_ = 0;
  SeatSet left_ = 0;
  SeatSet lost_ = 0;

  // These last only until `take_news`.
  bool has_news_ = false;
  std::optional<std::size_t> turns_before_replaced_;
};

}  // namespace fairdice
