#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace fairdice {

struct Entry {
  std::string key;
  std::string text;
};

// The keys and values of "a=1&b=2", decoded as URLSearchParams does. Bytes that are no UTF-8 stay as they are.
std::vector<Entry> link_entries(std::string_view pairs);

}  // namespace fairdice
