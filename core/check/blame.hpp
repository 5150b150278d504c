#pragma once

// An accusation is earned, as a pass is: by accounts that are known to be intact.

#include "../explain/report.hpp"

namespace fairdice {

// What is known of the sources, from how each arrived. Whatever is signed is intact too.
struct Trust {
  Sources signed_sources = 0;
  Sources intact = 0;
};

bool has_violation_within(const Report& report, Sources sources);
// Sets `accuses`, puts the violations that weigh most first, and says what they are worth to others.
void assign_blame(Report& report, Trust trust, bool confirmed);

}  // namespace fairdice
