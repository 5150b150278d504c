#pragma once

#include "../hash/keccak.hpp"
#include "../kernel/derive.hpp"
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
inline std::vector<std::uint8_t> encode_roll(const RollInputs& inputs, const Rules& rules) {
  const bool left_out = inputs.operator_seed.is_zero() && rules.degraded_seed == Rules::omitted;
  const Bytes operator_seed = left_out ? Bytes{} : inputs.operator_seed;
  const Bytes player = rules.encoding == Rules::packed ? address_of(inputs.player) : inputs.player;
  std::vector<std::uint8_t> encoded;
  encoded.reserve(sizeof(RollInputs));
  for (const Bytes part :
       std::array<Bytes, 5>{operator_seed, inputs.block_hash, inputs.client_seed, player, inputs.nonce})
    encoded.insert(encoded.end(), part.begin(), part.end());
  return encoded;
}

inline Word roll_seed(const RollInputs& inputs, const Rules& rules) { return keccak256(encode_roll(inputs, rules)); }

inline Faces faces_of(Word seed, const Rules& rules) {
  const auto face = [](unsigned value) { return static_cast<std::uint8_t>((value % 6) + 1); };
  if (rules.dice == Rules::divide) {
    const unsigned low = divide(seed, 36);
    return {face(low), face(low / 6)};
  }
  Faces faces{};
  // Should 31 of 32 bytes be dropped, which is rarer than 1 in 10^54, the seed is hashed again.
  for (std::size_t rolled = 0;; seed = keccak256(seed)) {
    for (const std::uint8_t byte : seed) {
      if (rules.dice == Rules::bytes || gives_a_die(byte, 6)) faces[rolled++] = face(byte);
      if (rolled == faces.size()) return faces;
    }
  }
}

inline std::string format_faces(Faces faces) { return decimal(faces[0]) + "-" + decimal(faces[1]); }

}  // namespace fairdice
