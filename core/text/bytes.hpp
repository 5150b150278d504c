#pragma once

#include <cstring>

#include "../kernel/bytes.hpp"

namespace fairdice {

constexpr bool has_digit(std::string_view text) { return std::ranges::any_of(text, is_digit); }
constexpr std::string_view without_0x(std::string_view text) {
  return text.starts_with("0x") || text.starts_with("0X") ? text.substr(2) : text;
}
constexpr std::string_view without_minus(std::string_view text) {
  return text.size() > 1 && text.starts_with('-') ? text.substr(1) : text;
}
inline std::optional<std::string> unless_empty(std::string_view text) {
  return text.empty() ? std::nullopt : std::optional<std::string>(text);
}

// Unless it is empty, or listed already.
inline void add_new(std::vector<std::string>& list, std::string_view text) {
  if (!text.empty() && std::ranges::find(list, text) == list.end()) list.emplace_back(text);
}

// `words` has spaces between them.
inline bool is_among(std::string_view words, std::string_view word) {
  for (std::size_t at = 0; !word.empty() && (at = words.find(word, at)) != std::string_view::npos; ++at) {
    if ((at == 0 || words[at - 1] == ' ') && words.substr(at, words.find(' ', at) - at) == word) return true;
  }
  return false;
}

// As `find`, but the text's size if there is none. It takes eight bytes at a time, which WebAssembly's memchr does not.
inline std::size_t find_byte(std::string_view text, char byte, std::size_t from = 0) {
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

// Removes the first line, and its end: a line feed, a carriage return, or both.
inline std::string_view take_line(std::string_view& text) {
  const auto end = static_cast<std::size_t>(std::ranges::find_if(text, [](char c) { return c == '\n' || c == '\r'; }) -
                                            text.begin());
  const std::string_view line = text.substr(0, end);
  text.remove_prefix(std::min(text.size(), end + (text.substr(end).starts_with("\r\n") ? 2 : 1)));
  return line;
}

}  // namespace fairdice
