#include "commitment.hpp"

#include <algorithm>

#include "../report/codes.hpp"
#include "../report/limits.hpp"
#include "../text/unicode.hpp"

namespace fairdice {
namespace {

std::optional<Opening> open_with(std::string_view commitment_text, std::string_view seed_text, Form stated) {
  const auto commitment = read_commitment(commitment_text);
  if (!commitment || seed_text.empty()) return std::nullopt;
  for (const Form form : {stated, stated == Form::text ? Form::bytes : Form::text}) {
    for (const std::string& spelling : spellings(seed_text)) {
      if (commit(spelling, form).value_or("") != *commitment) continue;
      // All spellings of the same bytes share a commitment, so only one of them may give dice.
      const std::string seed = form == Form::bytes ? lower_case(without_0x(spelling)) : spelling;
      return Opening{Opening::Status::match, *commitment, seed, *commitment, form, false, seed != seed_text};
    }
  }
  return std::nullopt;
}

}  // namespace

Expected<std::string> commit(std::string_view server_seed, Form form) {
  if (server_seed.size() > limit::seed_bytes)
    return refuse(code::too_long, {{"field", "serverSeed"}, {"limit", limit::seed_bytes}});
  if (form == Form::text) return to_hex(sha256(bytes_of(server_seed)));
  const auto raw = decode_hex(without_0x(server_seed));
  if (!raw || raw->empty()) return refuse(code::seed_not_hex, {{"field", "serverSeed"}});
  return to_hex(sha256(bytes_of(*raw)));
}

Expected<std::string> read_commitment(std::string_view text) {
  const std::string_view inner = without_0x(unwrap(text));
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
  if (digits.size() != 64) return refuse(code::commitment_length, {{"field", "commitment"}, {"length", digits.size()}});
  return lower_case(digits);
}

std::vector<std::string> spellings(std::string_view seed) {
  std::vector<std::string> found;
  const auto add = [&found](std::string_view spelling) {
    if (!spelling.empty() && std::ranges::find(found, spelling) == found.end()) found.emplace_back(spelling);
  };
  add(seed);
  add(trim(seed));
  add(unwrap(seed));
  if (const std::string squeezed = squeeze(unwrap(seed)); is_hex(without_0x(squeezed))) {
    add(squeezed);
    add(lower_case(squeezed));
    add(lower_case(without_0x(squeezed)));
  }
  return found;
}

bool looks_rounded(std::string_view seed) {
  const std::string text = lower_case(unwrap(seed));
  const std::size_t e = text.find("e+");
  return e != std::string::npos && e > 0 && text.find_first_not_of("0123456789.,") == e &&
         read_number(text.substr(e + 2), 999);
}

Expected<Opening> open_commitment(const Receipt& receipt, Form stated) {
  if (auto opening = open_with(receipt.commitment, receipt.server_seed, stated)) return *opening;
  if (auto opening = open_with(receipt.server_seed, receipt.commitment, stated)) {
    opening->exchanged = true;
    return *opening;
  }

  Opening opening;
  opening.form = stated;
  opening.seed = unwrap(receipt.server_seed);
  if (!unwrap(receipt.commitment).empty()) {
    const auto commitment = read_commitment(receipt.commitment);
    if (!commitment) return std::unexpected(commitment.error());
    opening.commitment = *commitment;
  }
  if (opening.seed.empty()) return opening;

  if (read_commitment(opening.seed).value_or("?") == opening.commitment)
    return refuse(code::commitment_as_seed, {{"field", "serverSeed"}});
  if (looks_rounded(opening.seed))
    return refuse(code::seed_as_number, {{"field", "serverSeed"}, {"text", opening.seed}});
  if (stated == Form::bytes) opening.seed = lower_case(without_0x(squeeze(opening.seed)));
  const auto hash = commit(opening.seed, stated);
  if (!hash) return std::unexpected(hash.error());
  opening.seed_hash = *hash;
  opening.cleaned = opening.seed != receipt.server_seed;
  if (!opening.commitment.empty()) opening.status = Opening::Status::mismatch;
  return opening;
}

std::string_view name_of(Opening::Status status) {
  constexpr std::array names{"absent", "match", "mismatch"};
  return names[static_cast<std::size_t>(status)];
}

}  // namespace fairdice
