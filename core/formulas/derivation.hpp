#pragma once

#include <memory>

#include "formula.hpp"

namespace fairdice {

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
  std::string salt{};  // NOLINT(*-redundant-member-init): lets a caller leave it out
  // Keeps `formula` alive, where it is not built in.
  std::shared_ptr<const Formula> brought = nullptr;

  // Whether these are a site's bets, in that site's own shape. The player sees the nonce of each, so nobody chooses it.
  [[nodiscard]] bool counts_bets() const;
  [[nodiscard]] const std::string& text_of(Field field) const;
};

// The commitment that `server_seed` has under the derivation's formula, form and salt. Bytes have many spellings, each
// with other dice, so only the plain lower-case one has a commitment over them.
std::optional<std::string> commitment_of(std::string_view server_seed, const Derivation& derivation);
// False where another seed, or another salt, could have the same commitment and give other dice.
bool seed_is_bound(const Derivation& derivation);
bool salt_is_bound(const Derivation& derivation);
// A field that the formula takes as bytes or as a number, and that spells none.
std::optional<Part> unusable_field(const Derivation& derivation);

}  // namespace fairdice
