#pragma once

#include "settings.hpp"

namespace fairdice {

// The commitment under the formula, form and salt of `rule`.
Expected<std::string> commit(std::string_view server_seed, const Derivation& rule);
// SHA-256 of the seed's text, or of the bytes that its hex spells.
Expected<std::string> commit(std::string_view server_seed, Form form);
// The 64 or 128 lower-case hex digits, whatever spaces, capitals or 0x came with them.
Expected<std::string> read_commitment(std::string_view text);
// Without spaces, capitals, quotes or 0x.
std::string plain_hex(std::string_view text);

// The seed as it stands, then with each usual slip of copy and paste undone.
std::vector<std::string> spellings(std::string_view seed);
// Such as 1.69E+19: what a spreadsheet makes of a seed that is all digits.
bool looks_rounded(std::string_view seed);
// "Hidden", "not yet revealed" or "-": what sites write where the seed will be.
bool is_placeholder(std::string_view seed);

// A commitment, and the server seed that was revealed for it.
struct Reveal {
  enum class Status : std::uint8_t { absent, match, mismatch };

  Status status = Status::absent;
  std::string commitment;
  // The one spelling that feeds both the commitment and the rolls.
  std::string seed;
  std::string seed_hash;
  Form form = Form::text;
  bool exchanged = false;
  bool cleaned = false;
};
// Its first public name.
using Opening = Reveal;

// The spelling of `seed` that has this commitment, if one does.
std::optional<std::string> committed_spelling(std::string_view commitment, std::string_view seed,
                                              const Derivation& rule);
Expected<Reveal> read_reveal(const Receipt& receipt, const Derivation& rule);

std::string_view name_of(Reveal::Status status);

}  // namespace fairdice
