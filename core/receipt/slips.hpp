#pragma once

// Says how the reading that fits departs from the receipt, and how to mend the receipt.

#include "diagnosis.hpp"

namespace fairdice {

struct Stated {
  const Receipt& receipt;
  const Settings& settings;
  const Opening& opening;
  bool scheme_inferred;
};

// Only one formula counts "open:0" and "turn:1". Sets the scheme to it, and says whether that changed anything.
bool infer_scheme_from_index(Receipt& receipt);
Settings settings_as_read(const Stated& stated, const Reading& reading);
// Each finding carries the whole fix, so that one step mends several slips.
void report_slips(const Stated& stated, const Reading& reading, bool fits, Findings& findings);
void report_hint(const Stated& stated, const Reading& hint, const Shown& shown, Findings& findings);

}  // namespace fairdice
