#pragma once

// The only way to a pass.

#include "../read/claim.hpp"
#include "../report/finding.hpp"

namespace fairdice {

// The operator writes the receipt after it has seen the player's seed. Whatever it can still choose, it can search.
enum class Choice : std::uint8_t {
  bound,  // Fixed by the commitment.
  own,    // The player's own, which the player would recognise.
  few,    // One of a few values, which the verdict names.
  many,   // Enough values to pick dice from. It needs a pin, or the player's word.
};

struct Input {
  std::string Receipt::* field;
  std::string value;
  Choice choice;
};

// Everything that can change a die.
std::vector<Input> inputs_of(const Claim& claim);

class Proof {
 public:
  // How many shown rolls it covers.
  [[nodiscard]] std::size_t rolls() const { return rolls_; }
  // For each opening tie that was skipped, the position of the shown roll after it.
  [[nodiscard]] const std::vector<std::size_t>& ties() const { return ties_; }
  void join(const Proof& other) { rolls_ += other.rolls_; }

 private:
  Proof(std::size_t rolls, std::vector<std::size_t> ties) : rolls_(rolls), ties_(std::move(ties)) {}
  friend std::optional<Proof> prove(const Claim& claim, const Vouched& vouched);

  std::size_t rolls_;
  std::vector<std::size_t> ties_;
};

std::optional<Proof> prove(const Claim& claim, const Vouched& vouched);
// A pass takes a proof of all `shown` rolls. Findings can withhold a pass, but never give one.
Verdict verdict_of(const std::optional<Proof>& proof, std::size_t shown, const Findings& findings);

}  // namespace fairdice
