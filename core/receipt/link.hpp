#pragma once

#include "../report/finding.hpp"
#include "receipt.hpp"

namespace fairdice {

// Eight hex digits that expose a cut or mangled link. Anyone can compute them: they are no signature.
std::string link_check(const Receipt& receipt);
// Refuses the values that came in a link unless they fit its `check`.
Expected<void> check_link(const Receipt& receipt, std::string_view check);
// `page_url` with the receipt as its fragment.
Expected<std::string> write_link(Receipt receipt, std::string_view page_url);

}  // namespace fairdice
