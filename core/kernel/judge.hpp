#pragma once

// The judge holds accounts to the seeds and to each other. No other code can make a Proof, and so a pass.

#include "dice.hpp"

namespace fairdice {

enum class Source : std::uint8_t {
  receipt,
  match,
  pin,
  // What the operator signed during the game, as a pin keeps it.
  statement,
  // The seed or the seal that the page offered. The player may have given another.
  offer,
  // A formula or a nonce that only the player supplied.
  addition,
  // What a witness was shown.
  witness
};

// How an account reached us, from the least trusted to the most.
enum class Origin : std::uint8_t {
  // Nobody stated it: it is a default.
  assumed,
  typed,
  // It came in somebody's dispute file.
  sent,
  // A file, or a link with no `check`.
  copy,
  // A link that shows no damage. Anyone could have written it.
  link,
  // This device recorded it.
  device,
  signature
};

// What one source says about a game.
struct Account {
  Game game;
  Source source = Source::receipt;
  Origin origin = Origin::typed;
  // The player had its terms before the game, so the operator did not choose them afterwards.
  bool vouches = false;
};

struct Fault {
  // In three groups, whose order the two tests below rely on.
  enum class Kind : std::uint8_t {
    // These contradict the rules.
    conflict,      // Two accounts state different values.
    unfit_secret,  // A seed or a chain value does not fit its hash.
    wrong_roll,
    // These leave nothing to judge, or not everything.
    self_test,
    not_for_table,
    missing,
    cut_short,  // One account has rolls after the other's last.
    // These may be honest, and the player can settle them by confirming.
    open_choice,  // The operator could have picked this term after seeing the player's seed.
    not_offered,  // The game did not use the seed that the page suggested.
    renamed,
    other_bet,
    excerpt_of_game,   // The other account lists rolls from a later start.
    doubles_left_out,  // The first account starts just after some doubles.
    unsure_ties,       // Doubles were skipped after a game that had no ending.
    absence,           // Some turns left a device out.
    open_ask
  };

  Kind kind;
  // The key of the value in a receipt, or in one of its seats.
  std::string_view key{};
  std::size_t seat = 0;
  // It rests on the first account and on this one.
  std::size_t account = 0;
  // Of rolls: which list of that account, and the position in it. Of a turn: its number. Of absences: how many.
  std::size_t list = 0;
  std::size_t at = 0;
  // Where two lists differ: the position in the first account's.
  std::size_t first_at = 0;

  [[nodiscard]] bool breaks_rules() const { return kind <= Kind::wrong_roll; }
  [[nodiscard]] bool is_confirmable() const { return kind >= Kind::open_choice; }
};

// How a list compares with the rolls that the seeds give.
struct Followed {
  bool holds = false;
  // Some roll has its dice in another order.
  bool reordered = false;
  // The formula gives nothing for some roll.
  bool underived = false;
  // For each opening tie that was skipped, the position after it.
  std::vector<std::size_t> ties;
};

struct Judgement;

class Proof {
 public:
  // How many rolls it covers.
  [[nodiscard]] std::size_t rolls() const { return rolls_; }
  void join(const Proof& other) { rolls_ += other.rolls_; }

 private:
  explicit Proof(std::size_t rolls) : rolls_(rolls) {}
  friend Judgement judge(std::span<const Account> accounts, bool confirmed);

  std::size_t rolls_;
};

struct Judgement {
  std::vector<Fault> faults;
  // Those that the player has settled by confirming.
  std::vector<Fault> settled;
  // There is one exactly if there is no fault.
  std::optional<Proof> proof;
  // By account and by list. Empty if the seeds do not allow a comparison.
  std::vector<std::vector<Followed>> lists;
};

// The first account has the seeds. `confirmed` is the player's word: they confirm that the game was as it is told.
Judgement judge(std::span<const Account> accounts, bool confirmed);

// The judge's test of one list, which slips use too.
Followed follow(const Shown& list, const Dice& dice, bool in_any_order);
// Whether the order of a list's dice says nothing: it is not recorded, or is sorted as all the game's like rolls are.
bool has_no_order(const Shown& list, const Game& game);

// The part of the judge that compares another account with the first. `dice` is null if there are none yet.
void compare(std::span<const Account> accounts, std::size_t other, const Dice* dice, std::vector<Fault>& faults);
// Whether this account contradicts the first one's terms. Its rolls then need no comparing.
bool is_of_other_game(std::span<const Fault> faults, std::size_t account);

}  // namespace fairdice
