#pragma once

#include "../kernel/self_test.hpp"

namespace fairdice {

// The kernel's known answers and those of every other hash.
std::vector<KnownAnswer> self_test();
// Nothing gives a verdict unless this holds. It runs the short answers, and counts the long one once that has run.
bool self_test_passed();

}  // namespace fairdice
