#include "commitment.hpp"

namespace fairdice {

Expected<std::string> read_commitment(std::string_view text) {
  const std::string_view inner = without_0x(unwrap(text));
  if (inner.size() == 64 && is_hex(inner)) return lower_case(inner);
  std::string digits;
  for (std::string_view rest = inner; !rest.empty();) {
    const auto offset = static_cast<std::size_t>(rest.data() - text.data());
    const char32_t c = take_character(rest);
    if (is_hex_digit(c)) {
      digits += static_cast<char>(c);
    } else if (!is_space(c) && !is_invisible(c)) {
      const std::string_view character = text.substr(offset, rest.data() - text.data() - offset);
      return refuse(code::commitment_not_hex, {{"field", "commitment"},
                                               {"position", count_characters(text.substr(0, offset)) + 1},
                                               {"text", excerpt(character)}});
    }
  }
  for (const auto& [length, hash] : {std::pair{32U, "MD5"}, {40U, "SHA-1"}}) {
    if (digits.size() == length)
      return refuse(code::commitment_other_hash, {{"field", "commitment"}, {"length", length}, {"hash", hash}});
  }
  if (digits.size() != 64 && digits.size() != 128)
    return refuse(code::commitment_length, {{"field", "commitment"}, {"length", digits.size()}});
  return lower_case(digits);
}

std::string plain_hex(std::string_view text) { return lower_case(without_0x(squeeze(unwrap(text)))); }

std::vector<std::string> spellings(std::string_view seed) {
  std::vector<std::string> found;
  for (const std::string_view spelling : {seed, trim(seed), unwrap(seed)}) add_new(found, spelling);
  if (const std::string squeezed = squeeze(unwrap(seed)); is_hex(without_0x(squeezed))) {
    for (const std::string& hex : {squeezed, lower_case(squeezed), lower_case(without_0x(squeezed))})
      add_new(found, hex);
  }
  return found;
}

bool looks_rounded(std::string_view seed) {
  const std::string text = lower_case(unwrap(seed));
  const std::size_t e = text.find("e+");
  return e != std::string::npos && e > 0 && text.find_first_not_of("0123456789.,") == e &&
         read_number(text.substr(e + 2), 999);
}

bool is_placeholder(std::string_view seed) {
  constexpr auto words = "na null none hidden active pending unrevealed unknown hashed current secret";
  seed = unwrap(seed);
  if (has_digit(seed) || is_undecodable(seed)) return false;
  const bool one_english_word = !seed.empty() && std::ranges::all_of(seed, is_letter);
  return one_english_word ? is_among(words, lower_case(seed)) : !is_hex(squeeze(seed));
}

bool spell_server_seed(Game& game) {
  std::optional<std::string>& seed = game.terms.server_seed;
  if (!seed) return false;
  const auto opens = [&](const std::string& spelling) {
    if (!game.terms.commitment || hash_for(game, 0, spelling) != game.terms.commitment) return false;
    seed = spelling;
    return true;
  };
  if (opens(std::string(*seed)) || std::ranges::any_of(spellings(*seed), opens)) return true;
  seed = game.terms.form() == Form::bytes ? plain_hex(*seed) : std::string(unwrap(*seed));
  return false;
}

}  // namespace fairdice
