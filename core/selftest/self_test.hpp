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

// Runs once, on first use.
const std::vector<KnownAnswer>& self_test();
// Nothing gives a verdict unless this holds.
bool self_test_passed();

}  // namespace fairdice
