#pragma once

#include "keys.hpp"

namespace fairdice {

// From the "#" on, with every value exactly as it stands. `typed` marks values that somebody typed in, which may hold a
// slip that the check cannot show.
std::string fragment_of(const Receipt& receipt, bool typed = false);
// `page_url` with the receipt as its fragment.
Expected<std::string> write_link(Receipt receipt, std::string_view page_url, bool typed = false);

// The keys and values of a link's query and fragment, whatever a chat app did to it on the way.
std::vector<Entry> entries_in_link(std::string_view link);
// The link may have words around it, or be wrapped over lines.
Expected<Carried> read_link(std::string_view message);
// What a link, a JSON receipt or a dispute file holds.
Expected<Carried> read_carried(std::string_view text);

}  // namespace fairdice
