#include "derive_lanes.hpp"

#include <algorithm>

#include "../kernel/sha256.hpp"

namespace fairdice {
namespace {

// Two SIMD registers of four: while one waits for its last step, the processor works on the other.
constexpr std::size_t lanes = 8;
using Lanes [[gnu::vector_size(lanes * sizeof(std::uint32_t))]] = std::uint32_t;
using LaneState = std::array<Lanes, 8>;

// Hashes "<prefix><i>:0" for eight consecutive values of i at a time. While i keeps its number of digits the
// padded tail keeps its layout, so the digits are counted up in place and only their words are loaded again.
class LaneHasher {
 public:
  LaneHasher(Sha256 prefix, const std::string& digits)
      : first_digit_(prefix.buffered()), last_digit_(first_digit_ + digits.size() - 1) {
    for (std::size_t i = 0; i < midstate_.size(); ++i) midstate_[i] = Lanes{} + prefix.state()[i];

    // The digits may complete a block, which `prefix` then hashes too early: keep a copy, ahead of the padded rest.
    const std::string suffix = digits + ":0";
    std::string tail = std::string(text_of(prefix.padded_tail().bytes), 0, first_digit_) + suffix;
    const Sha256::Tail padded = prefix.update(bytes_of(suffix)).padded_tail();
    tail.resize(tail.size() - prefix.buffered());
    blocks_ = (tail.size() / Sha256::block_size) + padded.blocks;
    tail += text_of(padded.bytes);
    for (std::size_t t = 0; t < words_.size(); ++t) {
      words_[t] = load_big_endian<std::uint32_t>(&bytes_of(tail)[4 * t]);
      message_[t / 16][t % 16] = Lanes{} + words_[t];
    }
  }

  LaneState next() {
    for (std::size_t lane = 0; lane < lanes; ++lane) {
      for (std::size_t t = first_digit_ / 4; t <= last_digit_ / 4; ++t) message_[t / 16][t % 16][lane] = words_[t];
      count_up();
    }
    LaneState H = midstate_;
    for (std::size_t block = 0; block < blocks_; ++block) compress<Sha256Spec>(H, message_[block]);
    return H;
  }

 private:
  void count_up() {
    for (std::size_t at = last_digit_;; --at) {
      std::uint32_t& word = words_[at / 4];
      const std::size_t shift = 24 - (8 * (at % 4));
      word += 1U << shift;
      if (((word >> shift) & 0xffU) <= '9' || at == first_digit_) return;
      word -= 10U << shift;
    }
  }

  LaneState midstate_{};
  std::array<std::array<Lanes, 16>, 2> message_{};
  std::array<std::uint32_t, 32> words_{};
  std::size_t blocks_ = 0;
  std::size_t first_digit_;
  std::size_t last_digit_;
};

// The byte rule as a table, which spares a division for each die.
class ByteRule {
 public:
  explicit ByteRule(unsigned sides) {
    for (unsigned byte = 0; byte < dice_.size(); ++byte)
      dice_[byte] = gives_a_die(byte, sides) ? byte % sides : dropped;
  }

  // False if the digest in `lane` runs out first.
  [[nodiscard]] bool read(const LaneState& H, std::size_t lane, std::span<std::uint8_t> roll) const {
    std::size_t rolled = 0;
    for (std::size_t at = 0; at < 32; ++at) {
      const std::uint16_t die = dice_[(H[at / 4][lane] >> (24 - (8 * (at % 4)))) & 0xffU];
      if (die == dropped) continue;
      roll[rolled] = static_cast<std::uint8_t>(die);
      if (++rolled == roll.size()) return true;
    }
    return false;
  }

 private:
  static constexpr std::uint16_t dropped = 256;
  std::array<std::uint16_t, 256> dice_{};
};

std::uint64_t next_power_of_ten(std::uint64_t number) {
  std::uint64_t power = 10;
  while (power <= number) power *= 10;
  return power;
}

}  // namespace

void derive_rolls(const std::string& server_seed, const std::string& client_seed, std::uint64_t first, std::size_t dice,
                  unsigned sides, std::span<std::uint8_t> out) {
  const Sha256 prefix = Sha256{}.update(bytes_of(server_seed + ":" + client_seed + ":"));
  const ByteRule rule(sides);
  const std::uint64_t end = first + (out.size() / dice);
  for (std::uint64_t i = first; i < end;) {
    const std::uint64_t same_length_end = std::min(end, next_power_of_ten(i));
    LaneHasher hasher(prefix, decimal(i));
    while (i < same_length_end) {
      const LaneState H = hasher.next();
      for (std::size_t lane = 0; lane < lanes && i < same_length_end; ++lane, ++i) {
        if (!rule.read(H, lane, out.first(dice))) derive_roll(server_seed, client_seed, i, sides, out.first(dice));
        out = out.subspan(dice);
      }
    }
  }
}

}  // namespace fairdice
