#pragma once

#include "guesses.hpp"

namespace fairdice {

using Locator = std::function<std::optional<Origin>(std::size_t shown_position)>;

// Shown rolls, and the guess that accounts best for them.
struct Comparison {
  Shown shown;
  Fit fit{};  // NOLINT(*-redundant-member-init): lets it be made from the shown rolls alone
  // A guess that fits, but too few rolls to rule out chance.
  std::optional<Guess> hint = std::nullopt;
  // How the list was noted down, where that explains every difference.
  std::optional<Finding> slip = std::nullopt;
  Locator locate = [](std::size_t) { return std::optional<Origin>{}; };
};

// The guesses to try. The slips are worked out only if they are needed.
class Guesses {
 public:
  Guesses(const Reading& reading, bool diagnose, Normalizer normalize);

  [[nodiscard]] const std::vector<Guess>& stated() const { return stated_; }
  [[nodiscard]] bool diagnoses() const { return diagnose_; }
  [[nodiscard]] Guesses without_slips() const { return {*reading_, false, nullptr}; }
  const std::vector<Guess>& slips(Shape shape);

 private:
  const Reading* reading_;
  bool diagnose_;
  Normalizer normalize_;
  std::vector<Guess> stated_;
  std::optional<Shape> guessed_for_;
  std::vector<Guess> slips_;
};

// `shown` must have the stated shape.
Comparison compare(Shown shown, Guesses& guesses);
// The same for the receipt's own list, which may turn out to be another formula's kind of result.
Expected<Comparison> compare_list(const Receipt& receipt, const Reading& reading, Guesses& guesses);

// Even without the seeds, the receipt's own list and the match file can contradict each other.
void compare_unseeded(const Match& match, const Rolls& listed, Findings& findings);
// Compares the whole match, or the one game that the receipt is for. `game` counts from 1; 0 leaves it open.
// `listed` is the receipt's own list of rolls, which must tell the same story.
Comparison compare_match(const Match& match, std::size_t game, const Rolls& listed, Guesses& guesses,
                         Findings& findings);

// Slips in noting the rolls down: the derivation is right, and the list is only a part of what it gives.
// A list whose numbers say that it starts later than the receipt does, if it fits from there.
std::optional<Comparison> as_numbered(const Shown& shown, const Reading& reading);
// Replaces a comparison that has faults, if a slip explains them all. Without `search`, only a missing nonce can.
void find_list_slip(Comparison& comparison, const Receipt& receipt, const Reading& reading, bool search);
// Its fix puts the high die of each roll first.
Finding mixed_order(Rolls rolls);

// Turns the faults of an alignment into one finding for each thing that happened, and lists the first rolls concerned.
std::vector<Mismatch> describe_differences(const Shown& shown, Fit& fit, const Locator& locate, Findings& findings);

}  // namespace fairdice
