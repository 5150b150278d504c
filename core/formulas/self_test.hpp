#pragma once

#include <string>
#include <string_view>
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

// All of them, each worked out once.
const std::vector<KnownAnswer>& self_test();
// Adds an answer that was worked out after the short ones. One that fails withdraws every verdict from then on.
void record_answer(const KnownAnswer& answer, std::size_t place);
// Nothing gives a verdict unless this holds. It runs the short answers, and counts the long one once that has run.
bool self_test_passed();

}  // namespace fairdice
