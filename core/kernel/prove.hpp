#pragma once

// The only way to a pass.

#include "account.hpp"
#include "dice.hpp"

namespace fairdice {

// Fair dice tie this often in a row once in 10^50 games. A formula that someone brings might never stop.
inline constexpr std::size_t most_ties = 64;

class Proof {
 public:
  // How many rolls it covers, over all the accounts.
  [[nodiscard]] std::size_t rolls() const { return rolls_; }
  void join(const Proof& other) { rolls_ += other.rolls_; }

 private:
  explicit Proof(std::size_t rolls) : rolls_(rolls) {}
  friend std::optional<Proof> prove(std::span<const Account> accounts, const Dice& dice, bool confirmed);
  friend std::optional<Proof> prove_live(std::span<const Account> accounts, bool confirmed);

  std::size_t rolls_;
};

// The first account is the receipt, and `dice` are what its terms give. `confirmed` is the player's word.
std::optional<Proof> prove(std::span<const Account> accounts, const Dice& dice, bool confirmed);
// The same for a live game, where the word is that no seat was left out to steer a roll.
std::optional<Proof> prove_live(std::span<const Account> accounts, bool confirmed);

// What the receipt's seeds give for a list of this seat and kind, at that list's precision.
Rolls derive_for(const Shown& list, const Account& receipt, const Dice& dice, std::uint64_t position,
                 std::size_t count);
// None unless every roll of the list follows. Then, for each opening tie that was skipped, the position after it.
std::optional<std::vector<std::size_t>> follow(const Shown& list, const Account& receipt, const Dice& dice,
                                               bool confirmed);
// Whether an account from before the game states the term.
bool is_vouched(std::span<const Account> accounts, Term term);

}  // namespace fairdice
