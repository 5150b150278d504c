#pragma once

#include <algorithm>
#include <array>

#include "../text/bytes.hpp"

namespace fairdice {

// FIPS 198-1: H((K0 xor opad) || H((K0 xor ipad) || text)). Both key blocks are hashed once, for any number of texts.
template <class Hash>
class Hmac {
 public:
  explicit Hmac(Bytes key) {
    std::array<std::uint8_t, Hash::block_size> K0{};
    if (key.size() > K0.size()) {
      std::ranges::copy(Hash{}.update(key).digest(), K0.begin());
    } else {
      std::ranges::copy(key, K0.begin());
    }
    const auto xored = [&K0](std::uint8_t pad) {
      auto block = K0;
      for (std::uint8_t& byte : block) byte ^= pad;
      return block;
    };
    inner_.update(xored(0x36));
    outer_.update(xored(0x5c));
  }

  [[nodiscard]] Hash::Digest sign(Bytes text) const {
    return Hash{outer_}.update(Hash{inner_}.update(text).digest()).digest();
  }

  [[nodiscard]] const Hash& inner() const { return inner_; }
  [[nodiscard]] const Hash& outer() const { return outer_; }

 private:
  Hash inner_;
  Hash outer_;
};

}  // namespace fairdice
