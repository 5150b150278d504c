#pragma once

#include "../read/statement.hpp"
#include "messages.hpp"

namespace fairdice {

struct WitnessReport {
  Verdict verdict = Verdict::inconclusive;
  // What a witness saw is intact, so every mismatch accuses.
  bool accuses = false;
  std::vector<Finding> findings;
  // Whether the house's seed, or its latest link, is known and fits the commitment.
  std::optional<bool> commitment_holds;
  std::size_t checked = 0;
  // The operator's key, if it signed all that the witness holds.
  std::string signed_by;
};

// The player's side of one game: it gives the house their seed, seal or links, and writes its own receipt from what it
// is shown. It has no clock and no network. Store `save()` after each `see`, and only then send the reply.
class Witness {
 public:
  // `seat` is 0 in a game with one seed.
  static Expected<Witness> create(std::size_t seat = 0);
  static Expected<Witness> resume(std::string_view saved);

  // Takes the house's whole receipt so far, and gives the text to send back, if any. A message that is older, of
  // another game, unreadable or wrongly signed changes nothing.
  std::optional<std::string> see(const Receipt& message, const SignatureCheck& signature_holds = nullptr);
  [[nodiscard]] WitnessReport report(bool confirmed = false) const;
  // What it was shown, with what it gave. It holds no secret that has not been sent.
  [[nodiscard]] Receipt receipt() const;

  // For a dispute file: the house's last word, and what to hold that to.
  [[nodiscard]] std::pair<Receipt, Receipt> evidence() const;
  // Everything that it has accepted, without the message that contradicted it.
  [[nodiscard]] Receipt accepted() const { return record_ ? write_message(*record_) : Receipt{}; }
  [[nodiscard]] std::size_t seat() const { return seat_; }

  // Holds the device's secret. Without that, it can still be resumed to report, but gives no reply.
  [[nodiscard]] std::string save(bool with_secret = true) const;

 private:
  Witness() = default;

  bool take(Account message);
  void keep(const Account& message, Account game);
  std::optional<std::string> reply_to(const Account& message);
  std::optional<std::string> first_reply();

  // Its own part is its first reply: its client seed, its seal or its root.
  [[nodiscard]] bool has_own_part(const Account& account) const;
  [[nodiscard]] bool is_under_way(const Account& account) const;
  [[nodiscard]] bool is_swap(const Account& message) const;
  [[nodiscard]] Account with_own_part(Account account) const;
  [[nodiscard]] Account game_after(const Account& message) const;
  [[nodiscard]] std::optional<Finding> fault_in(const Account& message) const;
  void report_watching(const Account& game, bool confirmed, Findings& findings) const;

  std::size_t seat_ = 0;
  // A seed, or a saved chain. It is drawn for the first reply, so that it can serve only one protocol.
  std::string secret_;
  std::string own_part_;
  // What all the messages so far add up to, the last of them that was signed, and the one that could not be true.
  std::optional<Account> record_;
  std::optional<Account> signed_;
  std::optional<Account> contradiction_;
  // The furthest message whose turns came without the links to check them. Later messages are held to it too.
  std::optional<Account> unlinked_;
  // Rolls that first came with the reveal, and turns that left out a seat which their ask did not name.
  std::size_t unwitnessed_ = 0;
  std::size_t degraded_ = 0;
};

}  // namespace fairdice
