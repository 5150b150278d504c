#pragma once

#include "differences.hpp"

namespace fairdice {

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

}  // namespace fairdice
