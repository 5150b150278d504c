#pragma once

#include "alignment.hpp"
#include "commitment.hpp"

namespace fairdice {

// Where a shown roll stands in a match file.
struct Origin {
  std::size_t game = 0;
  std::size_t move = 0;
  std::string player;
};

struct Mismatch {
  Index index;
  // Empty where the roll was skipped, or where it has no derived counterpart.
  std::string shown;
  std::string derived;
  std::optional<Origin> origin;
};

struct Report {
  static constexpr std::size_t most_mismatches = 100;

  Verdict verdict = Verdict::invalid;
  Opening opening;
  std::size_t checked = 0;
  std::size_t mismatched = 0;
  std::vector<Mismatch> mismatches;
  std::vector<Finding> findings;

  // For drawing the comparison: the reading that was used, the shown rolls, and one mark a row.
  std::optional<Derivation> reading;
  Rolls shown;
  std::vector<Mark> marks;
};

}  // namespace fairdice
