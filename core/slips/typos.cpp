#include "typos.hpp"

#include "../formulas/search.hpp"
#include "../text/unicode.hpp"

namespace fairdice {
namespace {

constexpr std::size_t longest_searched = 160;

// Calls `fits` on `seed` with one character wrong, missing, added, or swapped with its neighbour.
std::optional<std::string> near(const std::string& seed, std::string_view alphabet, const auto& fits) {
  if (fits(seed)) return seed;
  const Search search;
  std::string guess;
  for (std::size_t at = 0; at <= seed.size() && search.may_go_on(); ++at) {
    const auto fits_with = [&](std::size_t dropped, std::string_view put) {
      return fits(guess.assign(seed, 0, at).append(put).append(seed, at + dropped));
    };
    std::string_view after = std::string_view(seed).substr(at);
    if (after.size() > 1 && fits_with(2, std::string{after[1], after[0]})) return guess;
    if (!after.empty()) take_character(after);
    const std::size_t width = seed.size() - at - after.size();
    if (fits_with(width, "")) return guess;
    for (const char& c : alphabet) {
      if (fits_with(0, {&c, 1}) || fits_with(width, {&c, 1})) return guess;
    }
  }
  return std::nullopt;
}

}  // namespace

std::string with_digits(std::string hex) {
  std::ranges::replace(hex, 'o', '0');
  std::ranges::replace(hex, 'l', '1');
  std::ranges::replace(hex, 'i', '1');
  return hex;
}

std::size_t first_difference(std::string_view one, std::string_view other) {
  return std::ranges::mismatch(one, other).in1 - one.begin() + 1;
}

bool is_mistyped(std::string_view typed, std::string_view hash) {
  if (typed.size() == hash.size()) {
    std::size_t wrong = 0;
    for (std::size_t at = 0; at < hash.size(); ++at) wrong += typed[at] == hash[at] ? 0 : 1;
    return wrong <= 2;
  }
  const std::size_t at = first_difference(typed, hash) - 1;
  if (typed.size() > hash.size()) std::swap(typed, hash);
  return typed.size() + 1 == hash.size() && typed.substr(at) == hash.substr(at + 1);
}

std::optional<std::string> without_typo(const std::string& typed, std::string hex, bool may_be_text,
                                        const std::function<bool(const std::string&)>& fits) {
  if (typed.empty() || typed.size() > longest_searched) return std::nullopt;
  hex = with_digits(std::move(hex));
  if (std::ranges::count_if(bytes_of(hex), std::not_fn(is_hex_digit)) <= 2) {
    if (auto found = near(hex, "0123456789abcdef", fits)) return found;
    if (hex.size() >= 32 && hex == typed) return std::nullopt;
  }
  std::string printable;
  for (char c = ' '; c <= '~'; ++c) printable += c;
  return may_be_text ? near(typed, printable, fits) : std::nullopt;
}

}  // namespace fairdice
