#pragma once

// A receipt as the fragment of a link: "#check=…&commitment=…".

#include "receipt.hpp"

namespace fairdice {

struct Entry {
  std::string key;
  std::string text;
};

std::string percent_encoded(std::string_view value);
// The keys and values of "a=1&b=2", decoded as URLSearchParams does. Bytes that are no UTF-8 stay as they are.
std::vector<Entry> link_entries(std::string_view pairs);
// Eight hex digits that expose a cut or mangled link. Anyone can compute them: they are no signature.
std::string link_check(const Receipt& receipt);

// From the "#" on, with every value exactly as it stands. `typed` marks values that somebody typed in, which may hold a
// slip that the check cannot show.
std::string fragment_of(const Receipt& receipt, bool typed = false);
// "&commitment=…&rolls=…"
std::string link_pairs(const Receipt& receipt);

}  // namespace fairdice
