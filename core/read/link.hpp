#pragma once

#include "../kernel/link.hpp"
#include "../report/finding.hpp"

namespace fairdice {

// `page_url` with the receipt as its fragment.
Expected<std::string> write_link(Receipt receipt, std::string_view page_url);

}  // namespace fairdice
