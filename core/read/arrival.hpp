#pragma once

// How a receipt reached us. Its reader knows that, and no key inside the receipt can say it.

#include "../kernel/link.hpp"

namespace fairdice {

struct Arrival {
  // It came in a link whose `check` holds, that was not written from typed values, and nothing was laid over it.
  bool intact = false;
  // Every value that no field took, under its place.
  std::vector<Entry> unused{};  // NOLINT(*-redundant-member-init): lets a caller leave it out
};

}  // namespace fairdice
