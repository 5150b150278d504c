#pragma once

// The EVM's 256-bit words, big-endian.

#include <compare>

#include "../text/bytes.hpp"

namespace fairdice {

struct Word : Bytes32 {
  Word(const Bytes32& bytes = {}) : Bytes32(bytes) {}  // NOLINT(*-explicit-*): a digest is a word

  [[nodiscard]] bool is_zero() const { return std::ranges::all_of(*this, std::logical_not{}); }
  bool operator==(const Word& other) const { return std::is_eq(*this <=> other); }
  std::strong_ordering operator<=>(const Word& other) const;
};

// Exactly `bytes` bytes of hex, with or without 0x, placed at the low end.
std::optional<Word> read_hex_word(std::string_view text, std::size_t bytes);
// Decimal, or hex after 0x.
std::optional<Word> read_integer_word(std::string_view text);
// Divides in place and returns the remainder.
unsigned divide(Word& word, unsigned divisor);
Word successor(Word word);

inline std::string hex_of(Bytes bytes) { return "0x" + to_hex(bytes); }
std::string decimal_of(Word word);
inline Bytes address_of(const Word& word) { return Bytes(word).last(20); }

}  // namespace fairdice
