#pragma once

#include <vector>

#include "../kernel/bytes.hpp"

namespace fairdice {

constexpr bool has_digit(std::string_view text) {
  return std::ranges::any_of(text, [](char c) { return c >= '0' && c <= '9'; });
}
std::string_view without_0x(std::string_view text);
constexpr std::string_view without_minus(std::string_view text) {
  return text.size() > 1 && text.starts_with('-') ? text.substr(1) : text;
}
inline std::optional<std::string> unless_empty(std::string_view text) {
  return text.empty() ? std::nullopt : std::optional<std::string>(text);
}

// Unless it is empty, or listed already.
void add_new(std::vector<std::string>& list, std::string_view text);

// As `find`, but the text's size if there is none. It takes eight bytes at a time, which WebAssembly's memchr does not.
std::size_t find_byte(std::string_view text, char byte, std::size_t from = 0);

// Removes the first line, and its end: a line feed, a carriage return, or both.
inline std::string_view take_line(std::string_view& text) {
  const auto end = static_cast<std::size_t>(std::ranges::find_if(text, [](char c) { return c == '\n' || c == '\r'; }) -
                                            text.begin());
  const std::string_view line = text.substr(0, end);
  text.remove_prefix(std::min(text.size(), end + (text.substr(end).starts_with("\r\n") ? 2 : 1)));
  return line;
}

}  // namespace fairdice
