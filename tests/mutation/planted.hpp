#pragma once

#include <cstdlib>
#include <string>

// Whether this is the one fault that the environment switches on.
inline bool is_planted(int number) {
  static const char* const given = std::getenv("FAIRDICE_MUTANT");
  static const int chosen = given == nullptr ? -1 : std::stoi(given);
  return number == chosen;
}
