#pragma once

// How to read the bets of a history that name no formula of their own.

#include "../read/settings.hpp"
#include "bets.hpp"

namespace fairdice {

struct HistoryFormula {
  std::string scheme;
  std::string description;
  // Results are written without their point, 1016 for 10.16.
  bool whole_numbers = false;

  [[nodiscard]] Receipt named_in(Receipt receipt) const {
    receipt.scheme = scheme;
    receipt.formula = description;
    return receipt;
  }
  [[nodiscard]] std::string with_point(std::string_view rolls, unsigned places) const {
    return whole_numbers && places > 0 ? std::string(trim(rolls)) + "e-" + decimal(places) : std::string(rolls);
  }
};

// The formula under which most of some sampled bets fit, with a finding if that is not the stated one.
Expected<HistoryFormula> guess_formula(const BetTable& table, const HistoryFormula& stated, Findings& findings);

}  // namespace fairdice
