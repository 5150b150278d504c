#pragma once

#include <vector>

#include "../kernel/bytes.hpp"

namespace fairdice {

constexpr bool has_digit(std::string_view text) {
  return std::ranges::any_of(text, [](char c) { return c >= '0' && c <= '9'; });
}
std::string_view without_0x(std::string_view text);
// Unless it is empty, or listed already.
void add_new(std::vector<std::string>& list, std::string_view text);

// As `find`, but the text's size if there is none. It takes eight bytes at a time, which WebAssembly's memchr does not.
std::size_t find_byte(std::string_view text, char byte, std::size_t from = 0);

}  // namespace fairdice
