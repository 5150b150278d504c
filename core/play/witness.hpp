#pragma once

#include "../check/report.hpp"
#include "../read/signature.hpp"
#include "messages.hpp"

namespace fairdice {

using WitnessReport = Report;

// The player's side of one game: it gives the operator their seed, seal or chain values, and writes its own receipt
// from what it is shown. It has no clock and no network. Store `save()` after each `see`, and only then send the reply.
class Witness {
 public:
  // `seat` is 0 in a game with one seed.
  static Expected<Witness> create(std::size_t seat = 0);
  static Expected<Witness> resume(std::string_view saved);

  // Takes the operator's whole receipt so far, and gives the text to send back, if any. A message that is older, of
  // another game, unreadable or wrongly signed changes nothing.
  std::optional<std::string> see(const Receipt& message, const SignatureCheck& signature_holds = nullptr);

  // While the game `is_playing`, a roll that was asked for is only awaited. Otherwise it was never shown.
  [[nodiscard]] Report report(bool confirmed = false, bool is_playing = false) const;
  // What it was shown, with what it gave, and with every setting. It holds no secret that has not been sent.
  [[nodiscard]] Receipt receipt() const;
  // For a dispute file: the operator's last word, and what to hold that to.
  [[nodiscard]] std::pair<Receipt, Receipt> evidence() const;
  // Everything that it has accepted, without the message that contradicted it.
  [[nodiscard]] Receipt accepted() const { return record_ ? write_message(*record_) : Receipt{}; }
  [[nodiscard]] std::size_t seat() const { return seat_; }

  // Holds the device's secret. Without that, it can still be resumed to report, but gives no reply.
  [[nodiscard]] std::string save(bool with_secret = true) const;

 private:
  Witness() = default;

  bool take(const Game& message);
  void keep(const Game& message);
  std::optional<std::string> reply_to(const Game& message);
  std::optional<std::string> first_reply();

  // Its own part is its first reply: its client seed, its seal or its root.
  [[nodiscard]] bool has_own_part(const Game& game) const;
  [[nodiscard]] bool is_under_way(const Game& game) const;
  [[nodiscard]] bool is_swap(const Game& message) const;
  [[nodiscard]] Game with_own_part(Game game) const;
  [[nodiscard]] Game game_after(const Game& message) const;
  [[nodiscard]] Inquiry inquiry_into(Game message, bool is_record = false) const;
  void add_watching(const Game& game, Inquiry& inquiry, Findings& closing) const;

  std::size_t seat_ = 0;
  // A seed, or a saved chain. It is drawn for the first reply, so that it can serve only one protocol.
  std::string secret_;
  std::string own_part_;
  // What all the messages so far add up to, the last of them that was signed, and the one that could not be true.
  std::optional<Game> record_;
  std::optional<Game> signed_;
  std::optional<Game> contradiction_;
  // The furthest message whose turns came without the chain values to check them. Later messages are held to it too.
  std::optional<Game> unproved_;
  // Rolls that first came with the reveal, and turns that left out a seat which their ask did not name.
  std::size_t unwitnessed_ = 0;
  std::size_t degraded_ = 0;
};

}  // namespace fairdice
