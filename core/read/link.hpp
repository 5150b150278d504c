#pragma once

#include "keys.hpp"

namespace fairdice {

// The keys and values of a link's query and fragment, whatever a chat app did to it on the way.
std::vector<Entry> entries_in_link(std::string_view link);
// The link may have words around it, or be wrapped over lines.
Expected<Contents> read_link(std::string_view message);
// What a link, a JSON receipt or a dispute file holds.
Expected<Contents> read_contents(std::string_view text);

}  // namespace fairdice
