#pragma once

#include "rules.hpp"
#include "word.hpp"

namespace fairdice {

// The five inputs of one roll. A zero operator seed makes it a degraded roll.
struct RollInputs {
  Word operator_seed;
  Word block_hash;
  Word client_seed;
  Word player;
  Word nonce;
};

// Faces from 1.
using Faces = std::array<std::uint8_t, 2>;

// The bytes that are hashed.
std::vector<std::uint8_t> encode_roll(const RollInputs& inputs, const Rules& rules);
Word roll_seed(const RollInputs& inputs, const Rules& rules);
Faces faces_of(Word seed, const Rules& rules);
std::string format_faces(Faces faces);

}  // namespace fairdice
