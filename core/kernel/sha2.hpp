#pragma once

// SHA-256 and SHA-512, step by step as in FIPS 180-4, with the standard's names.

#include "bytes.hpp"

namespace fairdice {

// Sections 3.2 and 4.1. `Word` is one word, or several side by side in SIMD registers.
template <class Spec, class Word>
struct Sha2Functions {
  static constexpr int w = 8 * sizeof(typename Spec::Word);

  static Word rotr(Word x, int n) { return (x >> n) | (x << (w - n)); }
  static Word ch(Word x, Word y, Word z) { return (x & y) ^ (~x & z); }
  static Word maj(Word x, Word y, Word z) { return (x & y) ^ (x & z) ^ (y & z); }
  static Word big_sigma(Word x, std::array<int, 3> n) { return rotr(x, n[0]) ^ rotr(x, n[1]) ^ rotr(x, n[2]); }
  static Word small_sigma(Word x, std::array<int, 3> n) { return rotr(x, n[0]) ^ rotr(x, n[1]) ^ (x >> n[2]); }
};

// Sections 6.2.2 and 6.4.2: mixes the message block M into the hash value H.
// Not inlined, because browsers switch to optimised code only between calls.
template <class Spec, class Word>
[[gnu::noinline]] void compress(std::array<Word, 8>& H, const std::array<Word, 16>& M) {
  using F = Sha2Functions<Spec, Word>;
  constexpr std::size_t rounds = Spec::K.size();

  // 1. The message schedule starts as the block. Its later words are made during the rounds, 16 ahead of their use,
  // which gives the processor something to do while each round waits for the last.
  std::array<Word, rounds> W;
  std::ranges::copy(M, W.begin());

  // 2. Initialise the working variables.
  auto [a, b, c, d, e, f, g, h] = H;

  // 3. The rounds.
  for (std::size_t t = 0; t < rounds; ++t) {
    if (const std::size_t u = t + 16; u < rounds) {
      W[u] = F::small_sigma(W[u - 2], Spec::small_sigma1) + W[u - 7] + F::small_sigma(W[u - 15], Spec::small_sigma0) +
             W[u - 16];
    }
    const Word T1 = h + F::big_sigma(e, Spec::big_sigma1) + F::ch(e, f, g) + Spec::K[t] + W[t];
    const Word T2 = F::big_sigma(a, Spec::big_sigma0) + F::maj(a, b, c);
    h = g;
    g = f;
    f = e;
    e = d + T1;
    d = c;
    c = b;
    b = a;
    a = T1 + T2;
  }

  // 4. The next intermediate hash value.
  H = {a + H[0], b + H[1], c + H[2], d + H[3], e + H[4], f + H[5], g + H[6], h + H[7]};
}

template <class Spec>
class Sha2 {
 public:
  using Word = Spec::Word;
  using State = std::array<Word, 8>;
  using Digest = std::array<std::uint8_t, sizeof(State)>;
  static constexpr std::size_t block_size = 16 * sizeof(Word);

  // The last one or two blocks of a message.
  struct Tail {
    std::array<std::uint8_t, 2 * block_size> bytes{};
    std::size_t blocks = 1;
  };

  Sha2& update(Bytes message);
  [[nodiscard]] Tail padded_tail() const;
  [[nodiscard]] Digest digest() const;

  [[nodiscard]] const State& state() const { return state_; }
  [[nodiscard]] std::uint64_t absorbed() const { return length_; }
  [[nodiscard]] std::size_t buffered() const { return length_ % block_size; }

 private:
  static void absorb(State& H, const std::uint8_t* block);

  State state_ = Spec::initial_hash;
  std::array<std::uint8_t, block_size> buffer_{};
  std::uint64_t length_ = 0;
};

template <class Spec>
void Sha2<Spec>::absorb(State& H, const std::uint8_t* block) {
  std::array<Word, 16> M;
  for (std::size_t t = 0; t < M.size(); ++t) M[t] = load_big_endian<Word>(block + (t * sizeof(Word)));
  compress<Spec>(H, M);
}

template <class Spec>
Sha2<Spec>& Sha2<Spec>::update(Bytes message) {
  while (!message.empty()) {
    const std::size_t taken = std::min(message.size(), block_size - buffered());
    std::copy_n(message.begin(), taken, buffer_.begin() + buffered());
    message = message.subspan(taken);
    length_ += taken;
    if (buffered() == 0) absorb(state_, buffer_.data());
  }
  return *this;
}

// Section 5.1: a one bit, zeros, then the length in bits.
template <class Spec>
auto Sha2<Spec>::padded_tail() const -> Tail {
  Tail tail;
  std::copy_n(buffer_.begin(), buffered(), tail.bytes.begin());
  tail.bytes[buffered()] = 0x80;
  tail.blocks = buffered() + 1 + (2 * sizeof(Word)) <= block_size ? 1 : 2;
  store_big_endian<std::uint64_t>(&tail.bytes[(tail.blocks * block_size) - 8], length_ * 8);
  return tail;
}

template <class Spec>
auto Sha2<Spec>::digest() const -> Digest {
  const Tail tail = padded_tail();
  State H = state_;
  for (std::size_t block = 0; block < tail.blocks; ++block) absorb(H, &tail.bytes[block * block_size]);
  Digest result;
  for (std::size_t i = 0; i < H.size(); ++i) store_big_endian(&result[i * sizeof(Word)], H[i]);
  return result;
}

}  // namespace fairdice
