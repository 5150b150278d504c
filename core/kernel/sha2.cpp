// Feeding and padding a message. The rounds are in sha2.hpp.

#include "../hash/sha512.hpp"
#include "sha256.hpp"

namespace fairdice {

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

template class Sha2<Sha256Spec>;
template class Sha2<Sha512Spec>;

}  // namespace fairdice
