#include "hasher.hpp"

#include "search.hpp"

namespace fairdice {
namespace {

std::string u32_bytes(std::uint64_t number) {
  std::array<std::uint8_t, 4> bytes{};
  store_big_endian(bytes.data(), static_cast<std::uint32_t>(number));
  return std::string(text_of(bytes));
}

// The parts that are the same for every roll become literal, and join up.
Template with_values(const Template& parts, const Terms& values) {
  Template fixed;
  for (const Part& part : parts) {
    if (part.field > Field::salt) {
      fixed.push_back(part);
      continue;
    }
    if (fixed.empty() || fixed.back().field != Field::literal) fixed.emplace_back();
    const std::string& text = part.field == Field::literal ? part.text : value_of(part.field, values);
    if (part.form == Form::u32) {
      std::uint32_t number = 0;
      for (const char digit : without_minus(text)) number = (10 * number) + static_cast<std::uint32_t>(digit - '0');
      fixed.back().text += u32_bytes(text.starts_with('-') ? ~number + 1 : number);
    } else {
      fixed.back().text += part.form == Form::text ? text : decode_hex(without_0x(text)).value_or("");
    }
  }
  return fixed;
}

template <class Sha>
Digest hash_with(const std::optional<Hmac<Sha>>& keyed, const std::string* key, Bytes message) {
  const auto of_key = [&] {
    return key != nullptr ? Hmac<Sha>(bytes_of(*key)).sign(message) : Sha{}.update(message).digest();
  };
  const typename Sha::Digest hashed = keyed ? keyed->sign(message) : of_key();
  Digest digest{{}, hashed.size()};
  std::ranges::copy(hashed, digest.storage.begin());
  return digest;
}

}  // namespace

Hasher::Hasher(std::span<const HashStep> steps, const Terms& values) {
  for (const HashStep& stated : steps) {
    Prepared& step = steps_.emplace_back(Prepared{{stated.hash, {}, with_values(stated.message, values)}, {}, {}});
    if (!stated.key) continue;
    const Template& key = step.key.emplace(with_values(*stated.key, values));
    if (key.size() != 1 || key.front().field != Field::literal) continue;
    if (step.hash == Hash::sha256) step.hmac256.emplace(bytes_of(key.front().text));
    if (step.hash == Hash::sha512) step.hmac512.emplace(bytes_of(key.front().text));
  }
}

void Hasher::append(std::string& text, std::span<const Part> parts, Index index, std::uint64_t counter,
                    const Digest& previous) {
  for (const Part& part : parts) {
    const std::uint64_t number = part.field == Field::index ? index.number : counter;
    if (part.field == Field::literal) {
      text += index.opening && part.text == "turn:" ? "open:" : std::string_view(part.text);
    } else if (part.field == Field::previous) {
      text += part.form == Form::text ? to_hex(previous.bytes()) : text_of(previous.bytes());
    } else {
      text += part.form == Form::u32 ? u32_bytes(number) : decimal(number);
    }
  }
}

Digest Hasher::digest(Index index, std::uint64_t counter, std::vector<Hashed>* working) const {
  Digest digest{};
  for (const Prepared& step : steps_) {
    std::string key;
    std::string message;
    if (step.key && (working != nullptr || !(step.hmac256 || step.hmac512)))
      append(key, *step.key, index, counter, digest);
    append(message, step.message, index, counter, digest);
    bytes_hashed += key.size() + message.size() + ((step.key ? 2 : 1) * Sha512::block_size);
    const std::string* keyed = step.key ? &key : nullptr;
    digest = step.hash == Hash::sha256 ? hash_with(step.hmac256, keyed, bytes_of(message))
                                       : hash_with(step.hmac512, keyed, bytes_of(message));
    if (working == nullptr) continue;
    working->push_back({step.hash, step.key ? std::optional(to_hex(bytes_of(key))) : std::nullopt,
                        to_hex(bytes_of(message)), to_hex(digest.bytes())});
  }
  return digest;
}

}  // namespace fairdice
