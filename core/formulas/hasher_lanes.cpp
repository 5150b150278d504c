// Any formula's steps, on as many rolls at a time as a SIMD register has words. Tested against Hasher::digest.

#include <bit>
#include <cstring>

#include "hasher.hpp"

namespace fairdice {
namespace {

// GCC drops the attribute from a type that depends on a template's parameter.
using FourWords [[gnu::vector_size(16)]] = std::uint32_t;
using TwoWords [[gnu::vector_size(16)]] = std::uint64_t;

template <class Spec>
class LaneSet {
 public:
  using Sha = Sha2<Spec>;
  using Word = Spec::Word;
  static constexpr std::size_t width = 16 / sizeof(Word);
  using Vector = std::conditional_t<width == 4, FourWords, TwoWords>;
  using State = std::array<Vector, 8>;

  // Each lane's text follows what `start` has taken in whole blocks.
  std::array<std::string, width> texts;

  // Pads the texts in place, and hashes them side by side.
  State hash(const Sha& start) {
    std::array<std::size_t, width> blocks{};
    for (std::size_t lane = 0; lane < width; ++lane) {
      std::string& text = texts[lane];
      const std::size_t length = text.size();
      blocks[lane] = (length + 1 + (2 * sizeof(Word)) + Sha::block_size - 1) / Sha::block_size;
      text.resize(blocks[lane] * Sha::block_size);
      text[length] = '\x80';
      store_big_endian<std::uint64_t>(reinterpret_cast<std::uint8_t*>(&text[text.size() - 8]),
                                      8 * (start.absorbed() + length));
    }
    State H = spread(start);
    for (std::size_t block = 0; block < std::ranges::max(blocks); ++block) {
      std::array<Vector, 16> M;
      for (std::size_t lane = 0; lane < width; ++lane) {
        const char* bytes = &texts[lane][std::min(block, blocks[lane] - 1) * Sha::block_size];
        for (std::size_t t = 0; t < M.size(); ++t) M[t][lane] = load(bytes + (t * sizeof(Word)));
      }
      for (Vector& words : M) words = big_endian(words);
      const State before = H;
      compress<Spec>(H, M);
      // A lane whose text is shorter has finished.
      for (std::size_t lane = 0; lane < width; ++lane) {
        for (std::size_t i = 0; i < H.size() && block >= blocks[lane]; ++i) H[i][lane] = before[i][lane];
      }
    }
    return H;
  }

  // HMAC's outer hash: one block, after the padded key.
  static State hash_digests(const Sha& start, const State& inner) {
    std::array<Vector, 16> M{};
    std::ranges::copy(inner, M.begin());
    M[8] += Word{1} << ((8 * sizeof(Word)) - 1);
    M[15] += Word{8 * (Sha::block_size + (8 * sizeof(Word)))};
    State H = spread(start);
    compress<Spec>(H, M);
    return H;
  }

  static void store(State H, std::span<Digest> out) {
    for (Vector& words : H) words = big_endian(words);
    for (std::size_t lane = 0; lane < out.size(); ++lane) {
      out[lane].size = H.size() * sizeof(Word);
      for (std::size_t i = 0; i < H.size(); ++i) {
        const Word word = H[i][lane];
        std::memcpy(&out[lane].storage[i * sizeof(Word)], &word, sizeof(Word));
      }
    }
  }

 private:
  static Word load(const char* bytes) {
    Word word = 0;
    std::memcpy(&word, bytes, sizeof(Word));
    return word;
  }

  static Vector big_endian(Vector words) {
    using Octets [[gnu::vector_size(16)]] = std::uint8_t;
    const auto b = std::bit_cast<Octets>(words);
    if constexpr (std::endian::native == std::endian::big) return words;
    if constexpr (width == 4)
      return std::bit_cast<Vector>(__builtin_shufflevector(b, b, 3, 2, 1, 0, 7, 6, 5, 4, 11, 10, 9, 8, 15, 14, 13, 12));
    return std::bit_cast<Vector>(__builtin_shufflevector(b, b, 7, 6, 5, 4, 3, 2, 1, 0, 15, 14, 13, 12, 11, 10, 9, 8));
  }

  static State spread(const Sha& start) {
    State H;
    for (std::size_t i = 0; i < H.size(); ++i) H[i] = Vector{} + start.state()[i];
    return H;
  }
};

}  // namespace

template <class Spec>
void Hasher::run_in_lanes(const Prepared& step, const std::optional<Hmac<Sha2<Spec>>>& keyed, std::uint64_t first,
                          std::span<Digest> out) const {
  using Set = LaneSet<Spec>;
  using Sha = Sha2<Spec>;
  const bool keys_vary = step.key && !keyed;
  // The whole blocks at the start of the message are the same for every roll, and are hashed once.
  Sha start = keyed ? keyed->inner() : Sha{};
  Template message = step.message;
  if (!keys_vary && !message.empty() && message.front().field == Field::literal) {
    std::string& prefix = message.front().text;
    const std::size_t whole = prefix.size() / Sha::block_size * Sha::block_size;
    start.update(bytes_of(prefix).first(whole));
    prefix.erase(0, whole);
  }

  Set set;
  std::array<typename Hmac<Sha>::KeyBlocks, Set::width> keys;
  for (std::size_t at = 0; at < out.size(); at += Set::width) {
    const auto group = out.subspan(at, std::min(Set::width, out.size() - at));
    for (std::size_t lane = 0; lane < Set::width; ++lane) {
      const Digest& previous = group[std::min(lane, group.size() - 1)];
      std::string& text = set.texts[lane];
      text.clear();
      if (keys_vary) {
        append(text, *step.key, {first + at + lane}, 0, previous);
        keys[lane] = Hmac<Sha>::key_blocks(bytes_of(text));
        text = text_of(keys[lane].front());
      }
      append(text, message, {first + at + lane}, 0, previous);
    }
    const auto inner = set.hash(start);
    Set::store(keyed ? Set::hash_digests(keyed->outer(), inner) : inner, group);
    if (!keys_vary) continue;
    for (std::size_t lane = 0; lane < group.size(); ++lane) {
      set.texts[lane] = text_of(keys[lane].back());
      set.texts[lane] += text_of(group[lane].bytes());
    }
    Set::store(set.hash(start), group);
  }
}

void Hasher::digest_in_lanes(std::uint64_t first, std::span<Digest> out) const {
  for (const Prepared& step : steps_) {
    if (step.hash == Hash::sha256) run_in_lanes<Sha256Spec>(step, step.hmac256, first, out);
    if (step.hash == Hash::sha512) run_in_lanes<Sha512Spec>(step, step.hmac512, first, out);
  }
}

}  // namespace fairdice
