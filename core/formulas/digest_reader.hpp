#pragma once

#include "formula.hpp"

namespace fairdice {

// One piece of a digest, and what became of it.
struct Step {
  enum class Use : std::uint8_t { start, dropped, kept, fallback };

  // Where it lies in the digest, in hex digits.
  std::size_t at = 0;
  std::size_t length = 0;
  std::uint64_t value = 0;
  Use use = Use::kept;
  // The offset that a start gives, the bound that a dropped number reached, or a kept one's result.
  std::uint64_t result = 0;
};

// Turns digests into the dice of one roll, or into its one result.
class DigestReader {
 public:
  DigestReader(const Reader& reader, const Mapper& mapper, Shape shape)
      : reader_(reader), mapper_(mapper), shape_(shape) {}

  // Reads into the front of `roll`, and returns the part that is still empty. If no other digest will follow,
  // `is_last`.
  std::span<std::uint8_t> read(Bytes digest, std::span<std::uint8_t> roll, bool is_last,
                               std::vector<Step>* steps = nullptr) const;

 private:
  std::span<std::uint8_t> keep(Step step, std::span<std::uint8_t> roll, std::vector<Step>* steps) const;

  Reader reader_;
  Mapper mapper_;
  Shape shape_;
  std::uint64_t range_ = mapper_.range == 0 ? shape_.sides : mapper_.range;
  Wide bound_ = reader_.bound(range_);
};

inline constexpr std::uint64_t bias_worth_saying = 1000;
// How much more often the likeliest result comes than the rarest, in parts per billion. None if some result never
// comes.
std::optional<std::uint64_t> bias_of(const Formula& formula, Shape shape);

}  // namespace fairdice
