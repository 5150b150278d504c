#pragma once

#include "../kernel/receipt.hpp"
#include "../report/finding.hpp"

namespace fairdice {

// Eight hex digits that expose a cut or mangled link. Anyone can compute them: they are no signature.
std::string link_check(const Receipt& receipt);
// From the "#" on, with every value exactly as it stands.
std::string fragment_of(const Receipt& receipt);
// `page_url` with the receipt as its fragment.
Expected<std::string> write_link(Receipt receipt, std::string_view page_url);

}  // namespace fairdice
