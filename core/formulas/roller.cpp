#include "roller.hpp"

#include "../kernel/derive.hpp"
#include "search.hpp"

namespace fairdice {
namespace {

// A description is refused unless a hundred dice all but surely come from fewer digests than this.
constexpr std::uint64_t most_digests = 10'000;
constexpr std::size_t digests_at_once = 512;

// Our own formula's way to read a digest, without the general reader's wide numbers. False if the digest runs out.
bool read_bytes(Bytes digest, unsigned sides, std::span<std::uint8_t> roll) {
  std::size_t rolled = 0;
  for (const std::uint8_t byte : digest) {
    if (gives_a_die(byte, sides)) roll[rolled++] = byte % sides;
    if (rolled == roll.size()) return true;
  }
  return false;
}

}  // namespace

Roller::Roller(Terms terms, Shape shape, std::size_t length)
    : terms_(std::move(terms)), shape_(shape), is_long_(length > ordinary_length) {
  if (!terms_.start().opening) return;
  // The opening rolls are the ties, and the one after them.
  std::array<std::uint8_t, 2> dice{};
  while (opening_rolls_ <= most_ties && roll({terms_.start().number + opening_rolls_ - 1, true}, dice) &&
         is_double(dice))
    ++opening_rolls_;
}

Index Roller::index_at(std::uint64_t position) const {
  const Index first = terms_.start();
  if (first.opening && position >= opening_rolls_) return {terms_.first_turn + position - opening_rolls_};
  return {first.number + position, first.opening};
}

Rolls Roller::rolls(std::uint64_t position, std::size_t count) const {
  Rolls rolls{shape_, std::vector<std::uint8_t>(count * shape_.dice)};
  const auto dice_of = [&](std::size_t i) { return std::span(rolls.cells).subspan(i * shape_.dice, shape_.dice); };
  const bool is_ours = formula_ == &default_formula();
  const std::size_t seeds_size =
      value_of(Field::server_seed, terms_).size() + value_of(Field::client_seed, terms_).size();
  if (is_ours) bytes_hashed += count * (seeds_size + Sha256::block_size) * (1 + (shape_.dice / 32));
  if (is_ours && !is_long_ && !shape_.summed) return own_scheme()->rolls(terms_, shape_, position, count);
  const auto read = [&](const Digest& digest, std::span<std::uint8_t> dice) {
    return is_ours ? read_bytes(digest.bytes(), shape_.sides, dice) : reader_.read(digest.bytes(), dice, false).empty();
  };
  std::vector<Digest> digests(std::min(count, digests_at_once));
  for (std::size_t i = 0; i < count;) {
    const Index index = index_at(position + i);
    const std::size_t group = index.opening || count - i < 4 ? 1 : std::min(digests.size(), count - i);
    if (group > 1) {
      hasher_.digest_in_lanes(index.number, std::span(digests).first(group));
      if (!is_ours) bytes_hashed += group * (seeds_size + Sha512::block_size);
    }
    for (std::size_t lane = 0; lane < group; ++lane, ++i) {
      const bool done = group > 1 && read(digests[lane], dice_of(i));
      if (!done && !roll(index_at(position + i), dice_of(i))) rolls.missing.push_back(i);
    }
  }
  if (shape_.summed) keep_totals(rolls);
  return rolls;
}

bool Roller::roll(Index index, std::span<std::uint8_t> out, std::vector<Attempt>* working) const {
  const bool counts = formula_->uses(Field::counter);
  for (std::uint64_t counter = 0; !out.empty() && counter < (counts ? most_digests : 1); ++counter) {
    Attempt* attempt = working == nullptr ? nullptr : &working->emplace_back();
    const Digest digest = hasher_.digest(index, counter, attempt == nullptr ? nullptr : &attempt->hashes);
    out = reader_.read(digest.bytes(), out, !counts, attempt == nullptr ? nullptr : &attempt->steps);
  }
  return out.empty();
}

}  // namespace fairdice
