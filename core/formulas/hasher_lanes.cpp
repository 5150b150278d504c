// Any formula's steps, on several rolls at a time, each in one lane of a SIMD vector. Tested against Hasher::digest.

#include <bit>
#include <ranges>

#include "hasher.hpp"
#include "search.hpp"

namespace fairdice {
namespace {

// Two SIMD registers: while one waits for its last step, the processor works on the other.
// There are two types because GCC drops the attribute from one that depends on a template's parameter.
using EightWords [[gnu::vector_size(32)]] = std::uint32_t;
using FourWords [[gnu::vector_size(32)]] = std::uint64_t;

// Messages of one length, side by side. They begin as copies of one text, and only what differs is written again.
template <class Spec>
class Lanes {
 public:
  using Sha = Sha2<Spec>;
  using Word = Spec::Word;
  static constexpr std::size_t width = 32 / sizeof(Word);
  using Vector = std::conditional_t<width == 8, EightWords, FourWords>;
  using State = std::array<Vector, 8>;

  // The text follows what `start` has taken in whole blocks.
  Lanes(const Sha& start, std::string text) {
    for (std::size_t i = 0; i < start_.size(); ++i) start_[i] = Vector{} + start.state()[i];
    const std::uint64_t bits = 8 * (start.absorbed() + text.size());
    text += '\x80';
    blocks_.resize((text.size() + (2 * sizeof(Word)) + Sha::block_size - 1) / Sha::block_size);
    text.resize(blocks_.size() * Sha::block_size);
    store_big_endian(reinterpret_cast<std::uint8_t*>(&text[text.size() - sizeof(bits)]), bits);
    for (std::size_t t = 0; t < 16 * blocks_.size(); ++t)
      word(t) = Vector{} + load_big_endian<Word>(&bytes_of(text)[t * sizeof(Word)]);
  }

  // Word `t` of every lane.
  Vector& word(std::size_t t) { return blocks_[t / 16][t % 16]; }

  void write(std::size_t lane, std::size_t at, Bytes bytes) {
    auto* memory = reinterpret_cast<std::uint8_t*>(blocks_.data()) + (lane * sizeof(Word));
    for (const std::uint8_t byte : bytes) {
      memory[(at / sizeof(Word) * sizeof(Vector)) + sizeof(Word) - 1 - (at % sizeof(Word))] = byte;
      ++at;
    }
  }

  [[nodiscard]] State hash() const {
    State H = start_;
    for (const auto& block : blocks_) compress<Spec>(H, block);
    return H;
  }

  static void store(State H, std::span<Digest> out) {
    for (Vector& words : H) words = with_bytes_reversed(words);
    for (std::size_t lane = 0; lane < out.size(); ++lane) {
      out[lane].size = H.size() * sizeof(Word);
      for (std::size_t i = 0; i < H.size(); ++i) {
        const Word reversed = H[i][lane];
        std::memcpy(&out[lane].storage[i * sizeof(Word)], &reversed, sizeof(Word));
      }
    }
  }

 private:
  static_assert(std::endian::native == std::endian::little, "write and store take a word's lowest byte to lie first");

  static Vector with_bytes_reversed(Vector words) {
    Vector reversed{};
    for (std::size_t i = 0; i < sizeof(Word); ++i, words >>= 8U) reversed = (reversed << 8U) | (words & 0xffU);
    return reversed;
  }

  State start_;
  std::vector<std::array<Vector, 16>> blocks_;
};

// Quicker than spelling each index anew.
[[maybe_unused]] void count_up(std::string& digits) {
  for (char& digit : std::views::reverse(digits)) {
    if (++digit <= '9') return;
    digit = '0';
  }
}

}  // namespace

// All these indexes have the same number of digits, so each part of the message keeps its place.
template <class Spec>
void Hasher::run_in_lanes(const Prepared& step, const std::optional<Hmac<Sha2<Spec>>>& keyed, std::uint64_t first,
                          std::span<Digest> out) const {
  using Sha = Sha2<Spec>;
  // A key that changes from roll to roll takes the first block of both of HMAC's messages.
  const std::size_t key_size = step.key && !keyed ? Sha::block_size : 0;
  std::string text(key_size, '\0');
  std::vector<std::pair<std::size_t, const Part*>> changing;
  for (const Part& part : step.message) {
    if (part.field == Field::index || part.field == Field::previous) changing.emplace_back(text.size(), &part);
    append(text, {&part, 1}, {first}, 0, out.front());
  }
  // The whole blocks before the first change are hashed once.
  const std::size_t first_change = key_size > 0 || changing.empty() ? 0 : changing.front().first;
  const std::size_t shared = first_change - (first_change % Sha::block_size);
  Sha start = keyed ? keyed->inner : Sha{};
  Lanes<Spec> inner(start.update(bytes_of(text).first(shared)), text.substr(shared));
  Lanes<Spec> outer(keyed ? keyed->outer : Sha{}, std::string(key_size + sizeof(typename Sha::Digest), '\0'));

  std::string digits = decimal(first);
  for (std::size_t at = 0; at < out.size(); at += inner.width) {
    const auto group = out.subspan(at, std::min(inner.width, out.size() - at));
    for (std::size_t lane = 0; lane < group.size(); ++lane) {
      const auto spelt = [&](std::span<const Part> parts) {
        text.clear();
        append(text, parts, {first + at + lane}, 0, group[lane]);
        return bytes_of(text);
      };
      for (const auto& [place, part] : changing) {
        const bool is_digits = part->field == Field::index && part->form != Form::u32;
        inner.write(lane, place - shared, is_digits ? bytes_of(digits) : spelt({part, 1}));
      }
      count_up(digits);
      if (!step.key || keyed) continue;
      const auto [inner_key, outer_key] = Hmac<Sha>::key_blocks(spelt(*step.key));
      inner.write(lane, 0, inner_key);
      outer.write(lane, 0, outer_key);
    }
    const auto H = inner.hash();
    if (step.key) std::ranges::copy(H, &outer.word(key_size / sizeof(typename Sha::Word)));
    Lanes<Spec>::store(step.key ? outer.hash() : H, group);
  }
}

void Hasher::digest_in_lanes(std::uint64_t first, std::span<Digest> out) const {
#if defined(__wasm__) && !defined(__wasm_simd128__)
  // Lanes gain little without SIMD, and WebKit 2.50 sometimes crashed on them or got them wrong. The caller counts.
  const std::uint64_t counted = bytes_hashed;
  for (Digest& each : out) each = digest({first++}, 0);
  bytes_hashed = counted;
#else
  while (!out.empty()) {
    std::uint64_t power_of_ten = 10;
    while (power_of_ten <= first) power_of_ten *= 10;
    const auto same_length = out.first(std::min<std::uint64_t>(out.size(), power_of_ten - first));
    for (const Prepared& step : steps_) {
      if (step.hash == Hash::sha256) run_in_lanes<Sha256Spec>(step, step.hmac256, first, same_length);
      if (step.hash == Hash::sha512) run_in_lanes<Sha512Spec>(step, step.hmac512, first, same_length);
    }
    first += same_length.size();
    out = out.subspan(same_length.size());
  }
#endif
}

}  // namespace fairdice
