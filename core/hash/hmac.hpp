#pragma once

#include "../text/bytes.hpp"

namespace fairdice {

// FIPS 198-1: H((K0 xor opad) || H((K0 xor ipad) || text)). Both key blocks are hashed once, for any number of texts.
template <class Hash>
struct Hmac {
  // K0 xor ipad, and K0 xor opad.
  using KeyBlocks = std::array<std::array<std::uint8_t, Hash::block_size>, 2>;

  static KeyBlocks key_blocks(Bytes key) {
    std::array<std::uint8_t, Hash::block_size> K0{};
    if (key.size() > K0.size()) {
      std::ranges::copy(Hash{}.update(key).digest(), K0.begin());
    } else {
      std::ranges::copy(key, K0.begin());
    }
    KeyBlocks blocks{K0, K0};
    for (std::uint8_t& byte : blocks.front()) byte ^= 0x36U;
    for (std::uint8_t& byte : blocks.back()) byte ^= 0x5cU;
    return blocks;
  }

  explicit Hmac(Bytes key) {
    const KeyBlocks blocks = key_blocks(key);
    inner.update(blocks.front());
    outer.update(blocks.back());
  }

  [[nodiscard]] Hash::Digest sign(Bytes text) const {
    return Hash{outer}.update(Hash{inner}.update(text).digest()).digest();
  }

  // Each has taken in its key block.
  Hash inner;
  Hash outer;
};

}  // namespace fairdice
