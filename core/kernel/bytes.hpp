#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace fairdice {

using Bytes = std::span<const std::uint8_t>;
using Bytes32 = std::array<std::uint8_t, 32>;

inline Bytes bytes_of(std::string_view text) {
  return {reinterpret_cast<const std::uint8_t*>(text.data()), text.size()};
}

inline std::string_view text_of(Bytes bytes) { return {reinterpret_cast<const char*>(bytes.data()), bytes.size()}; }

template <class Word>
[[gnu::always_inline]] inline Word load_big_endian(const std::uint8_t* bytes) {
  Word word = 0;
  for (std::size_t i = 0; i < sizeof(Word); ++i) word = (word << 8U) | bytes[i];
  return word;
}

template <class Word>
void store_big_endian(std::uint8_t* bytes, Word word) {
  for (std::size_t i = 0; i < sizeof(Word); ++i)
    bytes[i] = static_cast<std::uint8_t>(word >> (8 * (sizeof(Word) - 1 - i)));
}

constexpr bool is_digit(char32_t c) { return c >= '0' && c <= '9'; }
constexpr bool is_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }
constexpr bool is_alphanumeric(char c) { return is_letter(c) || (c >= '0' && c <= '9'); }
bool is_hex_digit(char32_t c);
// An even, non-zero number of hex digits.
bool is_hex(std::string_view text);
std::string to_hex(Bytes bytes);
// False unless `hex` fills `out` exactly.
bool decode_hex(std::string_view hex, std::span<std::uint8_t> out);
std::optional<std::string> decode_hex(std::string_view hex);

std::string decimal(std::uint64_t number);
// Plain decimal digits, up to `most`.
std::optional<std::uint64_t> read_number(std::string_view text, std::uint64_t most);
std::string lower_case(std::string_view text);
// In quotes, as JSON writes it.
std::string json_string(std::string_view text);
// The stretches between any of the separators, but for the empty ones.
std::vector<std::string_view> split(std::string_view text, std::string_view separators);

// The text of each item, with `between` before all but the first. Empty texts are left out.
template <class Text = std::identity>
std::string joined(const auto& items, std::string_view between, Text text_for = {}) {
  std::string all;
  for (const auto& item : items) {
    const std::string text(std::invoke(text_for, item));
    all.append(all.empty() || text.empty() ? "" : between).append(text);
  }
  return all;
}

}  // namespace fairdice
