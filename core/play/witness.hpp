#pragma once

#include "../check/report.hpp"
#include "../read/signature.hpp"
#include "messages.hpp"
#include "saved.hpp"

namespace fairdice {

using WitnessReport = Report;

// A roll as the seeds give it, whatever order its dice were shown in. Faces count from 1.
struct SeenRoll {
  // In a live game.
  std::size_t turn = 0;
  std::size_t seat = 0;
  std::string shape;
  std::vector<unsigned> roll;
};

// The player's side of one set of dice: it gives the operator their seed, seal or chain values, and writes its own
// receipt from what it is shown. It has no clock and no network. Store `save()` after each `see`, and only then send
// the reply.
class Witness {
 public:
  // `seat` is 0 in a game with one seed.
  static Expected<Witness> create(std::size_t seat = 0);
  static Expected<Witness> resume(std::string_view saved);

  // Takes the operator's receipt so far, and gives the text to send back, if any. A message that is older, of another
  // game, unreadable or wrongly signed changes nothing.
  std::optional<std::string> see(const Receipt& message, const SignatureCheck& signature_holds = nullptr);

  [[nodiscard]] Report report(bool confirmed = false) const { return report(Viewing{confirmed}); }
  // What it was shown, with what it gave, and with every setting. It holds no secret that has not been sent.
  [[nodiscard]] Receipt receipt() const;
  // Holds the device's secret. Without that, it can still be resumed to report, but gives no reply.
  [[nodiscard]] std::string save(bool with_secret = true) const;

 private:
  friend class GameRecord;

  enum class Taken : std::uint8_t { ignored, after_gap, older, latest };

  struct Viewing {
    bool confirmed = false;
    // Then only the last turn is judged again, and a roll that was asked for is only awaited.
    bool is_playing = false;
    // The player has been shown the game's result.
    bool is_over = false;
    bool drawing = false;
    // The reader had no part in the game: they only watched, or were sent the record. It then claims no more than a
    // link.
    bool is_outsider = false;
    // For an outsider, the signatures are checked again.
    SignatureCheck signature_holds = nullptr;
  };

  Witness(std::size_t seat, bool is_spectator) : seat_(seat), is_spectator_(is_spectator) {}

  // None if it cannot be read, or its signature fails.
  static std::optional<Game> read(const Receipt& message, const SignatureCheck& signature_holds);
  Taken take(const Game& message);
  void keep(const Game& message);
  // To the game as it stands. Only with `may_answer` is it a chain value.
  std::optional<std::string> reply(bool may_answer);
  std::optional<std::string> first_reply();
  SavedFields fields();

  [[nodiscard]] const Game& game() const { return record_.recent; }
  [[nodiscard]] bool has_record() const { return game().terms.commitment.has_value(); }
  // Its own part is its first reply: its client seed, its seal or its root.
  [[nodiscard]] bool has_own_part(const Game& told) const;
  [[nodiscard]] bool is_under_way(const Game& told) const;
  [[nodiscard]] bool is_swap(const Game& message) const;
  // It has given a seed or a chain value, and has not been shown what came of it.
  [[nodiscard]] bool awaits_outcome() const;
  [[nodiscard]] std::vector<SeenRoll> turns_after(std::size_t turn) const;

  [[nodiscard]] Game game_after(const Game& known, const Game& message) const;
  [[nodiscard]] Inquiry inquiry_into(const Game& message, bool is_record = false) const;
  [[nodiscard]] Report report(const Viewing& viewing) const;
  void add_watching(const Game& whole, const Viewing& viewing, Inquiry& inquiry, Findings& closing) const;
  void weigh_as_outsider(const Viewing& viewing, Inquiry& inquiry) const;

  std::size_t seat_;
  // It takes games with any seats, and replies to none.
  bool is_spectator_;
  // A seed, or a saved chain. It is drawn for the first reply, so that it can serve only one protocol.
  std::string secret_;
  std::string own_part_;
  // The last turn for which it gave its chain value.
  std::size_t answered_ = 0;
  // What all the messages so far add up to.
  LongGame record_;
  // The last message that was signed, as it is saved, since it is seldom needed.
  std::string signed_;
  // The message that could not be true.
  std::optional<Game> contradiction_;
  // The furthest message whose turns came without the chain values to check them. Later messages are held to it too.
  std::optional<Game> unproved_;
  // Rolls that first came with the reveal.
  std::size_t unwitnessed_ = 0;
  // Turns that left out another seat which their ask did not name, and the first such turn and seat.
  std::size_t degraded_ = 0;
  std::size_t degraded_turn_ = 0;
  std::size_t degraded_seat_ = 0;
};

}  // namespace fairdice
