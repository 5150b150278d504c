#pragma once

#include "../kernel/dice.hpp"
#include "digest_reader.hpp"
#include "hasher.hpp"

namespace fairdice {

// One digest on the way to a roll.
struct Attempt {
  std::vector<Hashed> hashes;
  std::vector<Step> steps;
};

// The rolls of one set of terms, by their position from the first index.
class Roller {
 public:
  // Up to this many rolls of our own formula come from the plain derivation, which is the kernel's.
  static constexpr std::size_t ordinary_length = 1000;

  // `length` is about how many rolls will be asked for.
  Roller(Terms terms, Shape shape, std::size_t length = 0);

  [[nodiscard]] Index index_at(std::uint64_t position) const;
  [[nodiscard]] Rolls rolls(std::uint64_t position, std::size_t count) const;
  // One roll by the formula's description, with every digest on the way if `working` is given. False if it gives none.
  bool roll(Index index, std::span<std::uint8_t> out, std::vector<Attempt>* working = nullptr) const;

 private:
  Terms terms_;
  const Formula* formula_ = &formula_of(terms_);
  Shape shape_;
  bool is_long_;
  Hasher hasher_{formula_->digest, terms_};
  DigestReader reader_{formula_->reader, formula_->mapper, shape_};
  std::uint64_t opening_rolls_ = 1;
};

}  // namespace fairdice
