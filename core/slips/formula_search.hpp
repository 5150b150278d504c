#pragma once

// The search of a format's usual neighbours, for a site that uses none of the built-in formulas.

#include "../read/settings.hpp"

namespace fairdice {

// Results as they were written, from the first index of the terms on.
struct Sample {
  Terms terms;
  std::string rolls;
};

struct FoundFormula {
  Formula formula;
  // How many formulas the search could have offered.
  std::size_t tried = 0;
};

// What its formula takes from the terms. Bets with the same inputs are one trial, however many they are.
std::string inputs_of(const Terms& terms);
// A formula that gives most of the samples, if that is enough to rule out chance over the whole search. It keeps the
// samples' commitment rule. `may_shift` also tries a count that starts one later.
std::optional<FoundFormula> search_formulas(std::span<const Sample> samples, bool may_shift);
// The formula of the terms with a salted, repeated or SHA-512 commitment, if its seed has this commitment under one.
std::optional<Formula> search_commitments(Terms terms, std::string_view commitment);

}  // namespace fairdice
