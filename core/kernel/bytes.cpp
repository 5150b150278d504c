#include "bytes.hpp"

#include <charconv>
#include <memory>

namespace fairdice {
namespace {

constexpr std::string_view hex_digits = "0123456789abcdef";
constexpr std::uint8_t not_hex = 0xff;

constexpr auto hex_values = [] {
  std::array<std::uint8_t, 256> values{};
  values.fill(not_hex);
  for (std::uint8_t i = 0; i < 16; ++i) values[hex_digits[i]] = values["0123456789ABCDEF"[i]] = i;
  return values;
}();

}  // namespace

bool is_hex_digit(char32_t c) { return c < hex_values.size() && hex_values[c] != not_hex; }

bool is_hex(std::string_view text) {
  return !text.empty() && text.size() % 2 == 0 && std::ranges::all_of(bytes_of(text), is_hex_digit);
}

std::string to_hex(Bytes bytes) {
  std::string hex(2 * bytes.size(), '0');
  auto digit = hex.begin();
  for (const std::uint8_t byte : bytes) {
    *digit++ = hex_digits[byte / 16];
    *digit++ = hex_digits[byte % 16];
  }
  return hex;
}

bool decode_hex(std::string_view hex, std::span<std::uint8_t> out) {
  if (hex.size() != 2 * out.size()) return false;
  const Bytes digits = bytes_of(hex);
  for (std::size_t i = 0; i < out.size(); ++i) {
    const std::uint8_t high = hex_values[digits[2 * i]];
    const std::uint8_t low = hex_values[digits[(2 * i) + 1]];
    if ((high | low) == not_hex) return false;
    out[i] = static_cast<std::uint8_t>((high * 16) + low);
  }
  return true;
}

std::optional<std::string> decode_hex(std::string_view hex) {
  std::string raw(hex.size() / 2, '\0');
  if (!decode_hex(hex, {reinterpret_cast<std::uint8_t*>(raw.data()), raw.size()})) return std::nullopt;
  return raw;
}

std::string decimal(std::uint64_t number) { return std::to_string(number); }

std::optional<std::uint64_t> read_number(std::string_view text, std::uint64_t most) {
  std::uint64_t number = 0;
  const char* end = std::to_address(text.end());
  const auto [stop, error] = std::from_chars(std::to_address(text.begin()), end, number);
  if (error != std::errc{} || stop != end || number > most) return std::nullopt;
  return number;
}

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) {
    if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
  }
  return lower;
}

std::string json_string(std::string_view text) {
  std::string quoted = "\"";
  for (const std::uint8_t byte : bytes_of(text)) {
    if (byte == '"' || byte == '\\') quoted += '\\';
    quoted += byte < ' ' ? "\\u00" + to_hex(std::array{byte}) : std::string(1, static_cast<char>(byte));
  }
  return quoted + '"';
}

std::vector<std::string_view> split(std::string_view text, std::string_view separators) {
  std::vector<std::string_view> pieces;
  for (std::size_t at = 0; (at = text.find_first_not_of(separators, at)) < text.size(); at += pieces.back().size())
    pieces.push_back(text.substr(at, text.find_first_of(separators, at) - at));
  return pieces;
}

}  // namespace fairdice
