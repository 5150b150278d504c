#include "link.hpp"

#include "sha256.hpp"

namespace fairdice {
namespace {

std::string percent_decoded(std::string_view text) {
  std::string decoded;
  for (std::size_t at = 0; at < text.size(); ++at) {
    std::array<std::uint8_t, 1> byte{};
    const bool is_escape = text[at] == '%' && decode_hex(text.substr(at + 1, 2), byte);
    const char plain = text[at] == '+' ? ' ' : text[at];
    decoded += is_escape ? static_cast<char>(byte[0]) : plain;
    if (is_escape) at += 2;
  }
  return decoded;
}

}  // namespace

// Chat apps drop punctuation from the end of a link, so a value's last character is never left as punctuation.
std::string percent_encoded(std::string_view value) {
  std::string encoded;
  for (std::size_t at = 0; at < value.size(); ++at) {
    const char c = value[at];
    if (is_alphanumeric(c) || ((c == '-' || c == '.') && at + 1 < value.size())) {
      encoded += c;
    } else {
      encoded += "%" + to_hex(bytes_of(value.substr(at, 1)));
    }
  }
  return encoded;
}

std::vector<Entry> link_entries(std::string_view pairs) {
  std::vector<Entry> entries;
  for (const std::string_view pair : split(pairs, "&")) {
    const std::string_view key = pair.substr(0, pair.find('='));
    entries.push_back({percent_decoded(key), percent_decoded(pair.substr(std::min(key.size() + 1, pair.size())))});
  }
  return entries;
}

std::string link_check(const Receipt& receipt) {
  Sha256 hash;
  for (const auto& [key, field] : all_fields) {
    const std::string& value = receipt.*field;
    // Sites add their own `gameId` to links, and only a signature rests on it.
    if (field == &Receipt::game_id && receipt.operator_signature.empty()) continue;
    if (!value.empty()) hash.update(bytes_of(key + (":" + decimal(value.size()) + ":"))).update(bytes_of(value));
  }
  return to_hex(hash.digest()).substr(0, 8);
}

std::string link_pairs(const Receipt& receipt) {
  std::string pairs;
  for (const auto& [key, field] : all_fields) {
    if (!(receipt.*field).empty()) pairs.append("&").append(key).append("=").append(percent_encoded(receipt.*field));
  }
  return pairs;
}

// The mark comes before the values, so that no cut can take it and leave them whole.
std::string fragment_of(const Receipt& receipt, bool typed) {
  return "#check=" + link_check(receipt) + (typed ? "&typed=1" : "") + link_pairs(receipt);
}

}  // namespace fairdice
