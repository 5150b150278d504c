#pragma once

#include <optional>

#include "../hash/hmac.hpp"
#include "../hash/sha256.hpp"
#include "../hash/sha512.hpp"
#include "digest_reader.hpp"

namespace fairdice {

// A roll's index, or nonce. `opening` marks the `open:k` rolls of a formula that has them.
struct Index {
  std::uint64_t number = 0;
  bool opening = false;

  bool operator==(const Index&) const = default;
};

// Everything that fixes a sequence of rolls.
struct Derivation {
  const Formula* formula = &default_formula();
  std::string server_seed;
  std::string client_seed;
  std::string client_seed2;
  Index first;
  Shape shape;
  // The turn that follows the opening rolls.
  std::uint64_t first_turn = 1;
  Form commit_over = Form::text;

  // False from a `turn:k` index, where the opening ties are already past.
  [[nodiscard]] bool includes_opening() const { return !formula->has_opening() || first.opening; }
};

// The SHA-256 of the seed's text, or of the bytes that its hex spells. Those bytes have many spellings, each with other
// dice, so only the plain lower-case one has a commitment.
std::optional<std::string> commitment_of(std::string_view server_seed, Form form);

// One digest on the way to a roll.
struct Attempt {
  std::string message;
  std::string digest;
  std::vector<Step> steps;
};

// "4", or "open:0" and "turn:4".
std::string format_index(const Formula& formula, Index index);

// The rolls of one derivation, by their position from its first index.
class Roller {
 public:
  // Up to this many rolls come from the plain derivation, which is the one that the page displays.
  static constexpr std::size_t ordinary_length = 1000;

  // `length` is about how many rolls will be asked for.
  explicit Roller(Derivation derivation, std::size_t length = 0);

  [[nodiscard]] const Derivation& derivation() const { return derivation_; }
  [[nodiscard]] Index index_at(std::uint64_t position) const;
  [[nodiscard]] Rolls rolls(std::uint64_t position, std::size_t count) const;
  // One roll by the formula's table row, with every digest on the way if `working` is given.
  void roll(Index index, std::span<std::uint8_t> out, std::vector<Attempt>* working = nullptr) const;
  // How many doubles come before the first other roll.
  [[nodiscard]] std::uint64_t leading_ties() const;

 private:
  void write_message(Index index, std::uint64_t counter) const;
  void append_pattern(std::string_view pattern, Index index, std::uint64_t counter) const;
  Bytes hash_message(Sha512::Digest& storage) const;

  Derivation derivation_;
  bool in_lanes_;
  std::optional<Hmac<Sha256>> hmac256_;
  std::optional<Hmac<Sha512>> hmac512_;
  std::uint64_t opening_rolls_ = 0;
  // The start of the message is the same for every roll, and is written once.
  std::size_t fixed_length_ = 0;
  std::string_view varying_pattern_;
  // Reused from roll to roll.
  mutable std::string message_;
  mutable std::vector<Step> steps_;
};

}  // namespace fairdice
