#pragma once

// One game on the player's device, however often its dice are replaced. The game's page drives it: a chain value goes
// out only for the roll that the page has called for, so the server can neither pick the game nor see a roll early.

#include "../check/verify.hpp"
#include "witness.hpp"

namespace fairdice {

// What a site's other games need to know of one. Times are milliseconds since 1970.
struct Standing {
  std::uint64_t began_at = 0;
  // The device gave a seed or answered an ask, and never saw the outcome.
  bool is_dropped = false;
  // It ended on a roll that was answered and never shown.
  bool ended_early = false;
  bool has_failed = false;
};

class GameRecord {
 public:
  enum class Reader : std::uint8_t {
    // The game's own page, during play. Until the game is over, only the last turn is judged again.
    page,
    player,
    // Somebody who was sent the record.
    outsider
  };

  // A spectator has seat 0, like the player of a game with one seed.
  static Expected<GameRecord> create(std::size_t seat, bool is_spectator, std::uint64_t now);
  // Also takes a saved witness.
  static Expected<GameRecord> resume(std::string_view saved);
  [[nodiscard]] std::string save(bool with_secrets = true) const;

  // Gives whether it held a message of this game.
  bool see(const Envelope& envelope, const SignatureCheck& signature_holds, std::uint64_t now);
  // The dice, or none while they are awaited. After each message, make the call again, as one that is not new.
  Expected<std::optional<std::vector<unsigned>>> roll(RollCall call, bool is_new = true);
  // The page has shown the result.
  void end(std::uint64_t now) { ended_at_ = ended_at_ == 0 ? now : ended_at_; }
  // From now on, the player's own asks wait for `tap`. The game's first call fixes that.
  void require_taps() { needs_taps_ |= call_.turn == 0; }
  void tap() {
    if (awaits_tap()) std::tie(tapped_, has_news_) = std::pair{call_.turn, true};
  }
  // The player says that somebody left this game, or that it goes on.
  void excuse() { is_excused_ = true; }
  // Counts what the site's other games have left open.
  void count_others(std::span<const Standing> others_of_site);

  // What to send back, after a message or a call. Store `save()` first.
  std::optional<std::string> reply() { return reply(is_called_for() && !awaits_tap()); }
  // In place of `see`, `roll` and `reply`, for a program that has no page and decides by itself when to send. It
  // follows only a hosted game to other dice.
  std::optional<std::string> answer(const Envelope& envelope, const SignatureCheck& signature_holds);
  // Of the dice in play.
  [[nodiscard]] Receipt receipt() const { return sets_.back().receipt(); }

  [[nodiscard]] Report report(Reader reader, bool confirmed = false,
                              const SignatureCheck& signature_holds = nullptr) const;
  // A game's link, on the device that watched the game. The record takes in a receipt that agrees with it.
  Report check(const Receipt& receipt, VerifyOptions options);
  [[nodiscard]] Standing standing() const;
  [[nodiscard]] bool is_over() const { return ended_at_ > 0 || has_finished_dice(); }
  [[nodiscard]] bool has_page_ended() const { return ended_at_ > 0; }
  [[nodiscard]] bool needs_taps() const { return needs_taps_; }
  [[nodiscard]] bool awaits_tap() const {
    return needs_taps_ && is_called_for() && call_.seat == seat() && tapped_ != call_.turn;
  }
  // The open ask, which has no roll, unless the page has called for it.
  [[nodiscard]] std::optional<SeenRoll> uncalled_ask() const;
  [[nodiscard]] std::vector<std::string> commitments() const;

  // How many rolls it has of each list, in pairs of a list's number and its count. A live game has one list.
  using Counts = std::vector<std::size_t>;
  [[nodiscard]] Counts counts() const;
  [[nodiscard]] std::vector<SeenRoll> rolls_since(const Counts& earlier) const;

 protected:
  GameRecord() = default;

 private:
  static constexpr std::size_t most_passed_over = 12;

  static std::string saved_roll(SeenRoll seen);

  std::optional<std::string> reply(bool may_answer);
  Expected<void> place(const RollCall& call);
  Witness* witness_for(const Game& message);
  Witness* witness_of(const std::optional<std::string>& commitment);
  SavedFields fields();
  [[nodiscard]] std::size_t seat() const { return sets_.front().seat_; }
  [[nodiscard]] const Game& current() const { return sets_.back().game(); }
  [[nodiscard]] bool has_finished_dice() const { return current().is_final() || current().has_ended; }
  [[nodiscard]] bool has_failed() const;
  // How many turns it holds, and the game's number for the last of them.
  [[nodiscard]] std::size_t turns() const;
  [[nodiscard]] std::size_t last_turn() const { return turns_before_ + turns(); }
  [[nodiscard]] std::vector<SeenRoll> turns_after(std::size_t turn) const;
  [[nodiscard]] bool is_called_for() const;
  void add_own_findings(Report& report) const;

  // Each set of dice, in their order. There is always one, which may have seen nothing yet.
  std::vector<Witness> sets_;
  // The id in a hosted game's envelopes.
  std::string hosted_id_;
  // How many turns the game had before those of the record, as the server says and as the page's calls show. The second
  // is fixed once the record has had a part in a roll.
  std::size_t said_before_ = 0;
  std::size_t turns_before_ = 0;
  bool is_start_fixed_ = false;

  RollCall call_;
  // The last turn whose dice went to the page, and the earlier ones that never did.
  std::size_t returned_ = 0;
  std::vector<std::string> passed_over_;
  // The last turn at which the server asked for another roll than the page called for.
  std::size_t refused_turn_ = 0;
  bool needs_taps_ = false;
  std::size_t tapped_ = 0;

  std::uint64_t began_at_ = 0;
  std::uint64_t ended_at_ = 0;
  std::uint64_t finished_at_ = 0;
  bool is_excused_ = false;
  // Of the site's other games: how many were dropped, began in the hour before this, ended early, and failed.
  std::array<std::size_t, 4> of_others_{};

  // These last only until `reply`.
  bool has_news_ = false;
  std::optional<std::string> gap_reply_;
};

}  // namespace fairdice
