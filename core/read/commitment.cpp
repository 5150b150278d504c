#include "commitment.hpp"

#include <algorithm>

#include "../report/codes.hpp"
#include "../report/limits.hpp"
#include "../text/unicode.hpp"

namespace fairdice {

Expected<std::string> commit(std::string_view server_seed, Form form) {
  Derivation rule;
  rule.commit_over = form;
  return commit(server_seed, rule);
}

Expected<std::string> commit(std::string_view server_seed, const Derivation& rule) {
  if (server_seed.size() > limit::seed_bytes)
    return refuse(code::too_long, {{"field", "serverSeed"}, {"limit", limit::seed_bytes}});
  const auto hash = commitment_of(
      rule.commit_over == Form::text ? std::string(server_seed) : lower_case(without_0x(server_seed)), rule);
  if (!hash) return refuse(code::seed_not_hex, {{"field", "serverSeed"}});
  return *hash;
}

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
  constexpr auto words = std::to_array<std::string_view>(
      {"na", "null", "none", "hidden", "active", "pending", "unrevealed", "unknown", "hashed", "current", "secret"});
  seed = unwrap(seed);
  if (has_digit(seed) || is_undecodable(seed)) return false;
  const bool one_english_word = !seed.empty() && std::ranges::all_of(seed, is_letter);
  return one_english_word ? std::ranges::find(words, lower_case(seed)) != words.end() : !is_hex(squeeze(seed));
}

std::optional<std::string> committed_spelling(std::string_view commitment, std::string_view seed,
                                              const Derivation& rule) {
  if (!seed.empty() && commitment_of(seed, rule) == commitment) return std::string(seed);
  for (std::string& spelling : spellings(seed)) {
    if (spelling != seed && commitment_of(spelling, rule) == commitment) return std::move(spelling);
  }
  return std::nullopt;
}

Expected<Reveal> read_reveal(const Receipt& receipt, const Derivation& rule) {
  Reveal reveal;
  reveal.form = rule.commit_over;
  if (!unwrap(receipt.commitment).empty()) {
    auto commitment = read_commitment(receipt.commitment);
    if (!commitment) return std::unexpected(commitment.error());
    reveal.commitment = std::move(*commitment);
    const bool is_long = reveal.commitment.size() > 64;
    if (is_long != (rule.formula->commitment.back().hash == Hash::sha512))
      return refuse(
          code::commitment_other_hash,
          {{"field", "commitment"}, {"length", reveal.commitment.size()}, {"hash", is_long ? "SHA-512" : "SHA-256"}});
  }
  if (auto seed = committed_spelling(reveal.commitment, receipt.server_seed, rule)) {
    reveal.status = Reveal::Status::match;
    reveal.seed = std::move(*seed);
    reveal.seed_hash = reveal.commitment;
  } else if (const std::string_view given = unwrap(receipt.server_seed); !given.empty()) {
    if (read_commitment(given).value_or("?") == reveal.commitment)
      return refuse(code::commitment_as_seed, {{"field", "serverSeed"}});
    if (looks_rounded(given)) return refuse(code::seed_as_number, {{"field", "serverSeed"}, {"text", given}});
    if (is_undecodable(given)) return refuse(code::not_utf8, {{"field", "serverSeed"}});
    reveal.seed = reveal.form == Form::bytes ? lower_case(without_0x(squeeze(given))) : std::string(given);
    const auto hash = commit(reveal.seed, rule);
    if (!hash) return std::unexpected(hash.error());
    reveal.seed_hash = *hash;
    if (!reveal.commitment.empty()) reveal.status = Reveal::Status::mismatch;
  }
  reveal.cleaned = !reveal.seed.empty() && reveal.seed != receipt.server_seed;
  return reveal;
}

std::string_view name_of(Reveal::Status status) {
  constexpr std::array names{"absent", "match", "mismatch"};
  return names[static_cast<std::size_t>(status)];
}

}  // namespace fairdice
