#include "link.hpp"

#include "../text/bytes.hpp"

namespace fairdice {
namespace {

std::string percent_decoded(std::string_view text) {
  std::string decoded;
  for (std::size_t at = 0; at < text.size(); ++at) {
    std::array<std::uint8_t, 1> byte{};
    const bool is_escape = text[at] == '%' && decode_hex(text.substr(at + 1, 2), byte);
    decoded += is_escape ? static_cast<char>(byte[0]) : (text[at] == '+' ? ' ' : text[at]);
    if (is_escape) at += 2;
  }
  return decoded;
}

}  // namespace

std::vector<Entry> link_entries(std::string_view pairs) {
  std::vector<Entry> entries;
  for (std::size_t at = 0; at < pairs.size();) {
    const std::string_view pair = pairs.substr(at, pairs.find('&', at) - at);
    const std::string_view key = pair.substr(0, pair.find('='));
    if (!pair.empty())
      entries.push_back({percent_decoded(key), percent_decoded(pair.substr(std::min(key.size() + 1, pair.size())))});
    at += pair.size() + 1;
  }
  return entries;
}

}  // namespace fairdice
