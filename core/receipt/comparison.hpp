#pragma once

#include "differences.hpp"

namespace fairdice {

// Shown rolls, and the reading of the receipt that accounts best for them.
struct Comparison {
  Shown shown;
  Fit fit;
  // A reading that fits, but too few rolls to rule out chance.
  std::optional<Reading> hint;
  Locator locate = [](std::size_t) { return std::optional<Origin>{}; };
};

// The readings to try. The slips are worked out only if they are needed.
class Readings {
 public:
  Readings(std::vector<Reading> stated, bool diagnose, Normalizer normalize)
      : stated_(std::move(stated)), diagnose_(diagnose), normalize_(normalize) {}

  [[nodiscard]] const std::vector<Reading>& stated() const { return stated_; }
  const std::vector<Reading>& slips();

 private:
  std::vector<Reading> stated_;
  std::optional<std::vector<Reading>> slips_;
  bool diagnose_;
  Normalizer normalize_;
};

// `shown` must have the stated readings' shape.
Comparison compare(Shown shown, Readings& readings);
// The same for a list as written, which may turn out to be another formula's kind of result.
Expected<Comparison> compare_list(std::string_view text, Readings& readings);

}  // namespace fairdice
