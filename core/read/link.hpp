#pragma once

#include "keys.hpp"

namespace fairdice {

// `page_url` with the receipt as its fragment.
Expected<std::string> write_link(Receipt receipt, std::string_view page_url, bool typed = false);

// The keys and values of a link's query and fragment, whatever a chat app did to it on the way.
std::vector<Entry> entries_in_link(std::string_view link);
// The link may have words around it, or be wrapped over lines.
Expected<Carried> read_link(std::string_view message);

}  // namespace fairdice
