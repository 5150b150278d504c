#include "digest_reader.hpp"

namespace fairdice {
namespace {

std::uint64_t number_at(Bytes digest, std::size_t at, std::size_t length) {
  std::uint64_t value = 0;
  for (; at % 2 == 0 && length >= 2; at += 2, length -= 2) value = (value * 256) + digest[at / 2];
  for (std::size_t i = at; i < at + length; ++i)
    value = (value * 16) + (i % 2 == 0 ? digest[i / 2] / 16 : digest[i / 2] % 16);
  return value;
}

}  // namespace

std::span<std::uint8_t> DigestReader::keep(Step step, std::span<std::uint8_t> roll, std::vector<Step>* steps) const {
  step.result = mapper_.apply(step.value, range_, reader_) + mapper_.add;
  if (steps != nullptr) steps->push_back(step);
  if (shape_.decimal) {
    store_result(step.result, roll);
    return {};
  }
  roll.front() = static_cast<std::uint8_t>(step.result - 1);
  return roll.subspan(1);
}

std::span<std::uint8_t> DigestReader::read(Bytes digest, std::span<std::uint8_t> roll, bool is_last,
                                           std::vector<Step>* steps) const {
  std::size_t at = 0;
  if (reader_.start_digits > 0) {
    const std::uint64_t number = number_at(digest, 0, reader_.start_digits);
    at = static_cast<std::size_t>(number % reader_.start_mod);
    if (steps != nullptr) steps->push_back({0, reader_.start_digits, number, Step::Use::start, at});
  }
  for (; at + reader_.digits <= 2 * digest.size() && !roll.empty(); at += reader_.digits) {
    const std::uint64_t number = number_at(digest, at, reader_.digits) >> reader_.drop_bits;
    if (number < bound_) {
      roll = keep({at, reader_.digits, number}, roll, steps);
    } else if (steps != nullptr) {
      steps->push_back({at, reader_.digits, number, Step::Use::dropped, static_cast<std::uint64_t>(bound_)});
    }
  }
  const std::size_t left = reader_.otherwise == Reader::Otherwise::tail ? (2 * digest.size()) - at : 0;
  const bool falls_back = is_last && (left > 0 || reader_.otherwise == Reader::Otherwise::number);
  while (falls_back && !roll.empty())
    roll = keep(
        {at, left, left > 0 ? number_at(digest, at, left) >> reader_.drop_bits : reader_.fallback, Step::Use::fallback},
        roll, steps);
  return roll;
}

// Each result comes from a whole count of the numbers that are kept, and those counts differ by one at most.
std::optional<std::uint64_t> bias_of(const Formula& formula, Shape shape) {
  const Reader& reader = formula.reader;
  const std::uint64_t range = formula.mapper.range == 0 ? shape.sides : formula.mapper.range;
  const Wide kept = reader.bound(range);
  Wide fewest = kept / range;
  Wide most = (kept + range - 1) / range;
  if (formula.mapper.by != Mapper::By::mod) {
    // The results divide the whole span. Rounding gives the two at its ends half a share, and skipping takes from the
    // top.
    const bool rounds = formula.mapper.by == Mapper::By::round;
    const Wide span = reader.span() - (rounds ? 1 : 0);
    const Wide top_from = rounds ? ((((2 * Wide{range}) - 1) * span) + (2 * Wide{range}) - 1) / (2 * Wide{range})
                                 : (((range - 1) * span) + range - 1) / range;
    most = (span + range - 1) / range;
    fewest = std::min(span / range, kept - std::min(kept, top_from));
  }
  if (fewest == 0) return std::nullopt;
  auto bias = static_cast<double>(most - fewest) / static_cast<double>(fewest);
  if (reader.otherwise != Reader::Otherwise::unchecked && !formula.uses(Field::counter)) {
    // At the most, every digest that runs out gives the same result.
    const unsigned digits = (formula.digest.back().hash == Hash::sha256 ? 64 : 128) + 1 - reader.start_mod;
    double runs_out = 1;
    for (unsigned i = 0; i < digits / reader.digits; ++i)
      runs_out *= 1 - (static_cast<double>(kept) / static_cast<double>(reader.span()));
    bias += std::min(runs_out * static_cast<double>(range) / std::max(1 - runs_out, 1e-6), 1e6);
  }
  return static_cast<std::uint64_t>(std::min(bias, 1e6) * 1e9);
}

}  // namespace fairdice
