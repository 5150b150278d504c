#pragma once

#include "dealing.hpp"

namespace fairdice {

// The secret chain of one party to a live game. Every 128th value is kept, so that none takes longer to find.
class HashChain {
 public:
  static Expected<HashChain> draw() {
    return random_seed().transform([](std::string value) {
      HashChain chain;
      for (std::size_t k = most_turns; k > 0; k -= stride) {
        chain.kept_.insert(0, value);
        value = value_before(value, stride);
      }
      return chain;
    });
  }

  static std::optional<HashChain> resume(std::string_view saved) {
    HashChain chain;
    chain.kept_ = saved;
    return saved.size() == digits * most_turns / stride ? std::optional(chain) : std::nullopt;
  }

  // From 0, the root, to `most_turns`.
  [[nodiscard]] std::string value(std::size_t k) const {
    const std::size_t above = std::max<std::size_t>(1, (k + stride - 1) / stride);
    return value_before(kept_.substr((above - 1) * digits, digits), (above * stride) - k);
  }

  [[nodiscard]] const std::string& save() const { return kept_; }

 private:
  static constexpr std::size_t stride = 128;
  static constexpr std::size_t digits = 64;

  std::string kept_;
};

}  // namespace fairdice
