#include "keccak.hpp"

#include <bit>
#include <utility>

// The permutation follows FIPS 202, section 3. Lane (x, y) is A[x + 5y].

namespace fairdice {
namespace {

using State = std::array<std::uint64_t, 25>;
constexpr std::size_t rate = 136;

constexpr std::size_t lane(std::size_t x, std::size_t y) { return (x % 5) + (5 * (y % 5)); }

// Algorithm 2.
constexpr auto rho_offsets = [] {
  std::array<int, 25> offsets{};
  std::size_t x = 1;
  std::size_t y = 0;
  for (int t = 0; t < 24; ++t) {
    offsets[lane(x, y)] = (t + 1) * (t + 2) / 2 % 64;
    x = std::exchange(y, ((2 * x) + (3 * y)) % 5);
  }
  return offsets;
}();

// Algorithms 5 and 6.
constexpr auto round_constants = [] {
  std::array<std::uint64_t, 24> constants{};
  unsigned R = 1;
  for (std::uint64_t& RC : constants) {
    for (unsigned j = 0; j < 7; ++j) {
      RC |= std::uint64_t{R & 1U} << ((1U << j) - 1);
      R = ((R << 1U) ^ ((R >> 7U) * 0x71U)) & 0xffU;
    }
  }
  return constants;
}();

[[gnu::noinline]] void permute(State& A) {
  for (const std::uint64_t RC : round_constants) {
    // theta
    std::array<std::uint64_t, 5> C;
#pragma GCC unroll 5
    for (std::size_t x = 0; x < 5; ++x) C[x] = A[x] ^ A[x + 5] ^ A[x + 10] ^ A[x + 15] ^ A[x + 20];

    // The rest of theta, then rho and pi
    State B;
#pragma GCC unroll 25
    for (std::size_t i = 0; i < 25; ++i) {
      const std::size_t x = i % 5;
      const std::size_t y = i / 5;
      const std::uint64_t D = C[(x + 4) % 5] ^ std::rotl(C[(x + 1) % 5], 1);
      B[lane(y, (2 * x) + (3 * y))] = std::rotl(A[i] ^ D, rho_offsets[i]);
    }

    // chi
#pragma GCC unroll 25
    for (std::size_t i = 0; i < 25; ++i) A[i] = B[i] ^ (~B[lane(i + 1, i / 5)] & B[lane(i + 2, i / 5)]);

    // iota
    A[0] ^= RC;
  }
}

}  // namespace

Bytes32 keccak256(Bytes message) {
  State A{};
  for (std::size_t at = 0; at <= message.size(); at += rate) {
    std::array<std::uint8_t, rate> block{};
    const std::size_t taken = std::min(rate, message.size() - at);
    std::ranges::copy(message.subspan(at, taken), block.begin());
    if (taken < rate) {
      block[taken] = 0x01;
      block.back() |= 0x80U;
    }
    for (std::size_t i = 0; i < rate / 8; ++i) A[i] ^= std::byteswap(load_big_endian<std::uint64_t>(&block[8 * i]));
    permute(A);
  }

  Bytes32 digest;
  for (std::size_t i = 0; i < digest.size(); ++i) digest[i] = static_cast<std::uint8_t>(A[i / 8] >> (8 * (i % 8)));
  return digest;
}

}  // namespace fairdice
