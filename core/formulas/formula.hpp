#pragma once

// A formula as a value: how seeds are hashed, and how the digest becomes a result. docs/formulas.md has the format.

#include "../kernel/writer.hpp"

namespace fairdice {

// Sixteen hex digits span 2^64, and are multiplied by the range.
__extension__ using Wide = unsigned __int128;

// For results of which the highest, without its point, is `top`.
constexpr Shape result_shape(unsigned places, std::uint64_t outcomes, std::uint64_t top) {
  return {places == 2 && top < 25'600 ? 2U : 5U, 6, true, places, outcomes};
}

// False if it is too large.
constexpr bool store_result(std::uint64_t value, std::span<std::uint8_t> roll) {
  for (std::size_t i = roll.size() - 1; i > 0; --i, value /= 100) roll[i] = static_cast<std::uint8_t>(value % 100);
  roll.front() = static_cast<std::uint8_t>(value);
  return value <= UINT8_MAX;
}

enum class Hash : std::uint8_t { sha256, sha512 };
enum class Field : std::uint8_t { literal, server_seed, client_seed, client_seed2, salt, index, counter, previous };

struct Part {
  Field field = Field::literal;
  Form form = Form::text;
  std::string text;
};

using Template = std::vector<Part>;

struct HashStep {
  Hash hash = Hash::sha256;
  // With a key it is the HMAC.
  std::optional<Template> key;
  Template message;
};

// Each step's key, if it has one, and its message.
std::vector<const Template*> templates_of(std::span<const HashStep> steps);

// Cuts a digest's hex into numbers.
struct Reader {
  enum class Otherwise : std::uint8_t { unchecked, number, tail };

  unsigned digits = 8;
  // Reading begins at the offset that this many first digits give, mod `start_mod`.
  unsigned start_digits = 0;
  unsigned start_mod = 1;
  unsigned drop_bits = 0;
  // Numbers from here up are skipped. 0 skips none.
  std::uint64_t below = 0;
  bool fair = false;
  Otherwise otherwise = Otherwise::unchecked;
  std::uint64_t fallback = 0;

  [[nodiscard]] unsigned bits() const { return (4 * digits) - drop_bits; }
  [[nodiscard]] Wide span() const { return Wide{1} << bits(); }
  [[nodiscard]] Wide bound(std::uint64_t range) const;
};

// Turns a number into a result.
struct Mapper {
  enum class By : std::uint8_t { mod, scale, round };

  By by = By::mod;
  // 0 stands for the sides of a die.
  std::uint64_t range = 0;
  std::uint64_t add = 0;
  unsigned decimals = 0;

  // Before `add`.
  [[nodiscard]] std::uint64_t apply(std::uint64_t number, std::uint64_t in_range, const Reader& reader) const;
};

enum class Basis : std::uint8_t {
  brought,
  own_vectors,
  live_bets,
  one_live_bet,
  site_vectors,
  site_calculator,
  third_party,
  made_up_seeds
};

// What we know of a built-in formula, beyond its description.
struct SiteFacts {
  std::string_view site{};
  Basis basis = Basis::brought;
  bool commitment_confirmed = true;
  // The name that the site's own files use.
  std::string_view alias{};
  // The dice of a roll, unless the receipt says otherwise, and whether it may.
  std::size_t dice = 2;
  bool fixed_shape = false;
  // Opening rolls have a sequence of their own, with "open:" in place of the message's "turn:".
  bool opens_apart = false;
  // Its dice are a casino's bets.
  bool dice_are_bets = false;
};

struct Formula : SiteFacts {
  std::string name;
  std::vector<HashStep> commitment;
  std::vector<HashStep> digest;
  Reader reader;
  Mapper mapper;
  std::uint64_t first_index = 0;

  // What follows from the steps: the fields that reach the digest and the commitment, and the committed form of the
  // seed.
  unsigned digest_fields = 0;
  unsigned commitment_fields = 0;
  Form commit_over = Form::text;

  [[nodiscard]] bool built_in() const { return basis != Basis::brought; }
  [[nodiscard]] bool uses(Field field) const { return (digest_fields >> static_cast<unsigned>(field)) % 2 == 1; }
  [[nodiscard]] bool commits_to(Field field) const {
    return (commitment_fields >> static_cast<unsigned>(field)) % 2 == 1;
  }
  [[nodiscard]] bool takes_salt() const { return uses(Field::salt) || commits_to(Field::salt); }
  [[nodiscard]] bool counts_bets() const { return mapper.range != 0 || dice_are_bets; }
  // Whether it is the SHA-256 of the seed alone.
  [[nodiscard]] bool commits_plainly() const;
  [[nodiscard]] bool takes_seed_as_bytes() const;
  [[nodiscard]] Shape shape() const;
  // Works out what follows from the steps.
  void settle();
};

std::span<const Formula> formulas();
inline const Formula& default_formula() { return formulas().front(); }
const Formula* find_formula(std::string_view name);

const Formula& formula_of(const Terms& terms);
// A seed or the salt. Empty if the terms do not state it.
const std::string& value_of(Field field, const Terms& terms);

}  // namespace fairdice
