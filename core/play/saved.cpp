#include "saved.hpp"

#include "../kernel/sha256.hpp"
#include "../text/unicode.hpp"

namespace fairdice {
namespace {

std::string checksum(std::string_view state) { return to_hex(sha256(bytes_of(state))).substr(0, 16); }

}  // namespace

std::string with_checksum(const std::vector<std::string>& parts) {
  std::string state;
  for (const std::string& part : parts) state.append(state.empty() ? "" : ":").append(part);
  return state + ":" + checksum(state);
}

std::vector<std::string_view> saved_parts(std::string_view saved) {
  saved = trim(saved);
  const std::size_t last = saved.rfind(':');
  std::vector<std::string_view> parts;
  if (last == std::string_view::npos || saved.substr(last + 1) != checksum(saved.substr(0, last))) return parts;
  for (std::size_t at = 0; at <= last; at += parts.back().size() + 1)
    parts.push_back(saved.substr(at, saved.find(':', at) - at));
  return parts;
}

}  // namespace fairdice
