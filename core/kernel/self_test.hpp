#pragma once

#include <string>
#include <vector>

namespace fairdice {

struct KnownAnswer {
  std::string_view algorithm;
  // The input, or a short name for a long one.
  std::string_view input;
  std::string_view expected;
  std::string computed;

  [[nodiscard]] bool passed() const { return computed == expected; }
};

// Those of SHA-256 and then those of the derivation, each worked out once.
const std::vector<KnownAnswer>& kernel_answers();
// Counts an answer that was worked out elsewhere. One that fails withdraws every proof from then on.
void record_answer(const KnownAnswer& answer);
bool known_answers_hold();

}  // namespace fairdice
