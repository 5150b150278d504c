#include "word.hpp"

namespace fairdice {
namespace {

// Eight bytes at a time: WebAssembly's memcmp takes one.
std::uint64_t quarter(const Word& word, std::size_t at) {
  std::uint64_t bytes = 0;
  std::memcpy(&bytes, &word[at], sizeof(bytes));
  return bytes;
}

}  // namespace

std::strong_ordering Word::operator<=>(const Word& other) const {
  std::size_t at = 0;
  while (at < size() && quarter(*this, at) == quarter(other, at)) at += sizeof(std::uint64_t);
  while (at < size() && (*this)[at] == other[at]) ++at;
  return at == size() ? std::strong_ordering::equal : (*this)[at] <=> other[at];
}

std::optional<Word> read_hex_word(std::string_view text, std::size_t bytes) {
  Word word{};
  return decode_hex(without_0x(text), std::span<std::uint8_t>(word).last(bytes)) ? std::optional(word) : std::nullopt;
}

std::optional<Word> read_integer_word(std::string_view text) {
  Word word{};
  if (const auto small = read_number(text, UINT64_MAX)) {
    store_big_endian(&word[24], *small);
    return word;
  }
  const std::string_view digits = without_0x(text);
  if (digits.empty() || digits.size() > 78) return std::nullopt;
  if (digits != text)
    return digits.size() > 64 ? std::nullopt : read_hex_word(std::string(64 - digits.size(), '0').append(digits), 32);
  for (const std::uint8_t digit : bytes_of(digits)) {
    if (!is_digit(digit)) return std::nullopt;
    unsigned carry = digit - '0';
    for (std::size_t i = word.size(); i-- > 0; carry >>= 8U) {
      carry += word[i] * 10U;
      word[i] = static_cast<std::uint8_t>(carry);
    }
    if (carry != 0) return std::nullopt;
  }
  return word;
}

unsigned divide(Word& word, unsigned divisor) {
  std::uint64_t remainder = 0;
  for (std::size_t at = 0; at < word.size(); at += sizeof(std::uint32_t)) {
    const std::uint64_t value = (remainder << 32U) | load_big_endian<std::uint32_t>(&word[at]);
    const auto quotient = static_cast<std::uint32_t>(value / divisor);
    store_big_endian(&word[at], quotient);
    remainder = value - (std::uint64_t{quotient} * divisor);
  }
  return static_cast<unsigned>(remainder);
}

Word successor(Word word) {
  for (std::size_t i = word.size(); i-- > 0;) {
    if (++word[i] != 0) break;
  }
  return word;
}

std::string decimal_of(Word word) {
  std::string digits;
  while (digits.empty() || !word.is_zero()) digits.insert(digits.begin(), static_cast<char>('0' + divide(word, 10)));
  return digits;
}

}  // namespace fairdice
