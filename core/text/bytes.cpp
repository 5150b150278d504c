#include "bytes.hpp"

#include <cstring>

namespace fairdice {

std::string_view without_0x(std::string_view text) {
  return text.starts_with("0x") || text.starts_with("0X") ? text.substr(2) : text;
}

void add_new(std::vector<std::string>& list, std::string_view text) {
  if (!text.empty() && std::ranges::find(list, text) == list.end()) list.emplace_back(text);
}

std::size_t find_byte(std::string_view text, char byte, std::size_t from) {
  constexpr std::uint64_t ones = 0x0101'0101'0101'0101;
  for (std::uint64_t word = 0; from + sizeof(word) <= text.size(); from += sizeof(word)) {
    std::memcpy(&word, text.data() + from, sizeof(word));
    word ^= ones * static_cast<std::uint8_t>(byte);
    const bool has_zero = ((word - ones) & ~word & (ones << 7U)) != 0;
    if (has_zero) break;
  }
  while (from < text.size() && text[from] != byte) ++from;
  return from;
}

}  // namespace fairdice
