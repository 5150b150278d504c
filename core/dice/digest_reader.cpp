#include "digest_reader.hpp"

#include "derive.hpp"

namespace fairdice {
namespace {

using Use = Step::Use;

std::uint64_t hex_digits(Bytes digest, std::size_t at, std::size_t length) {
  std::uint64_t value = 0;
  for (std::size_t i = at; i < at + length; ++i)
    value = (value * 16) + (i % 2 == 0 ? digest[i / 2] / 16 : digest[i / 2] % 16);
  return value;
}

std::span<std::uint8_t> read_dice(Reader reader, Bytes digest, unsigned sides, std::span<std::uint8_t> roll,
                                  std::vector<Step>& steps) {
  const std::size_t length = reader == Reader::byte_rule ? 2 : 16;
  for (std::size_t at = 0; at < 2 * digest.size() && !roll.empty(); at += length) {
    const std::uint64_t value = hex_digits(digest, at, length);
    if (reader == Reader::byte_rule && !gives_a_die(static_cast<unsigned>(value), sides)) {
      steps.push_back({at, length, value, Use::dropped, 256 - (256 % sides), 0});
      continue;
    }
    steps.push_back({at, length, value, Use::die, sides, (value % sides) + 1});
    roll.front() = static_cast<std::uint8_t>(value % sides);
    roll = roll.subspan(1);
  }
  return roll;
}

// The last step holds the result, in hundredths.
void read_result(const Formula& formula, Bytes digest, std::vector<Step>& steps) {
  const std::uint64_t range = formula.range;
  if (formula.reader == Reader::scaled_word) {
    const std::uint64_t word = hex_digits(digest, 0, 8);
    steps.push_back({0, 8, word, Use::scaled, range, (word * range) >> 32U});
    return;
  }
  const bool words = formula.reader == Reader::words;
  const std::size_t length = words ? 8 : 5;
  const std::uint64_t bound = words ? (std::uint64_t{1} << 32U) / range * range : 1'000'000;
  std::size_t at = 0;
  for (; at + length <= 2 * digest.size(); at += length) {
    const std::uint64_t value = hex_digits(digest, at, length);
    if (value < bound) {
      steps.push_back({at, length, value, Use::remainder, range, value % range});
      return;
    }
    steps.push_back({at, length, value, Use::dropped, bound, 0});
  }
  // Rarer than one digest in 10^33. Where a site publishes no rule for it, the top of the range stands in.
  const std::size_t tail = formula.reader == Reader::five_or_tail ? 3 : 0;
  const std::uint64_t result = tail > 0 ? hex_digits(digest, at, tail) : range - 1;
  steps.push_back({at, tail, result, Use::fallback, range, result});
}

}  // namespace

std::span<std::uint8_t> read_digest(const Formula& formula, Bytes digest, unsigned sides, std::span<std::uint8_t> roll,
                                    std::vector<Step>& steps) {
  steps.clear();
  if (!formula.shape().decimal) return read_dice(formula.reader, digest, sides, roll, steps);
  read_result(formula, digest, steps);
  roll[0] = static_cast<std::uint8_t>(steps.back().result / 100);
  roll[1] = static_cast<std::uint8_t>(steps.back().result % 100);
  return {};
}

}  // namespace fairdice
