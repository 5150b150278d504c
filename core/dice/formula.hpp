#pragma once

#include <span>
#include <string_view>

#include "rolls.hpp"

namespace fairdice {

enum class Hash : std::uint8_t { sha256, sha512, hmac_sha256, hmac_sha512 };
// A seed as it is written, or hex-decoded.
enum class Form : std::uint8_t { text, bytes };

enum class Reader : std::uint8_t {
  byte_rule,     // A die from each byte that is not dropped.
  long_words,    // A die from each of the first two 64-bit words.
  scaled_word,   // The first 32-bit word, scaled to the range.
  words,         // The first 32-bit word below a multiple of the range.
  five_or_top,   // The first five hex digits below a million; else the top of the range.
  five_or_tail,  // The same; else the last three hex digits.
};

enum class Basis : std::uint8_t { own_vectors, live_bets, one_live_bet, site_vectors, site_calculator, third_party };

struct Formula {
  std::string_view name;
  Hash hash;
  // {S} server seed, {C} and {D} client seeds, {n} index, {p} "open" or "turn", {k} counter.
  std::string_view message;
  Reader reader;
  // How many results a decimal formula has, in hundredths from 0.00.
  std::uint32_t range = 0;
  // How the server seed keys an HMAC.
  Form key = Form::text;
  Form commit_over = Form::text;
  bool commitment_confirmed = true;
  Basis basis = Basis::own_vectors;
  // The name that the site's own files use.
  std::string_view alias = "";  // NOLINT(*-redundant-string-init): lets a row leave it out

  [[nodiscard]] bool uses(std::string_view placeholder) const { return message.contains(placeholder); }
  [[nodiscard]] bool has_opening() const { return uses("{p}"); }
  // A casino shows each bet's nonce with the bet, so nobody chooses it.
  [[nodiscard]] bool counts_bets() const { return range != 0; }
  [[nodiscard]] Shape shape() const { return range == 0 ? two_dice : decimal_result; }
};

std::span<const Formula> formulas();
const Formula& default_formula();
const Formula* find_formula(std::string_view name);

std::string_view name_of(Form form);

}  // namespace fairdice
