#pragma once

// Runs a formula's hash steps on one set of seeds.

#include "../hash/hmac.hpp"
#include "../hash/sha512.hpp"
#include "../kernel/sha256.hpp"
#include "formula.hpp"

namespace fairdice {

struct Digest {
  Sha512::Digest storage;
  std::size_t size = 0;

  [[nodiscard]] Bytes bytes() const { return Bytes(storage).first(size); }
};

// What one step hashed, for the working. All three are in hex.
struct Hashed {
  Hash hash = Hash::sha256;
  std::optional<std::string> key;
  std::string message;
  std::string digest;
};

class Hasher {
 public:
  Hasher(std::span<const HashStep> steps, const Terms& values);

  [[nodiscard]] Digest digest(Index index, std::uint64_t counter, std::vector<Hashed>* working = nullptr) const;
  // The same for counter 0 and each index from `first` on, several at a time.
  void digest_in_lanes(std::uint64_t first, std::span<Digest> out) const;

 private:
  // A step with the seeds written in. Where its key is then the same for every roll, the padded key is hashed once.
  struct Prepared : HashStep {
    std::optional<Hmac<Sha256>> hmac256;
    std::optional<Hmac<Sha512>> hmac512;
  };

  template <class Spec>
  void run_in_lanes(const Prepared& step, const std::optional<Hmac<Sha2<Spec>>>& keyed, std::uint64_t first,
                    std::span<Digest> out) const;
  static void append(std::string& text, std::span<const Part> parts, Index index, std::uint64_t counter,
                     const Digest& previous);

  std::vector<Prepared> steps_;
};

}  // namespace fairdice
