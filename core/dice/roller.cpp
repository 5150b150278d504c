#include "roller.hpp"

#include "derive.hpp"

namespace fairdice {
namespace {

std::string_view phase_of(Index index) { return index.opening ? "open" : "turn"; }

}  // namespace

std::string format_index(const Formula& formula, Index index) {
  return (formula.has_opening() ? std::string(phase_of(index)) + ":" : "") + decimal(index.number);
}

std::optional<std::string> commitment_of(std::string_view server_seed, Form form) {
  if (form == Form::text) return to_hex(sha256(bytes_of(server_seed)));
  if (!is_hex(server_seed) || server_seed != lower_case(server_seed)) return std::nullopt;
  return to_hex(sha256(bytes_of(decode_hex(server_seed).value_or(""))));
}

Roller::Roller(Derivation derivation, std::size_t length)
    : derivation_(std::move(derivation)), in_lanes_(length > ordinary_length) {
  const Formula& formula = *derivation_.formula;
  const std::string key = formula.key == Form::bytes ? decode_hex(without_0x(derivation_.server_seed)).value_or("")
                                                     : derivation_.server_seed;
  if (formula.hash == Hash::hmac_sha256) hmac256_.emplace(bytes_of(key));
  if (formula.hash == Hash::hmac_sha512) hmac512_.emplace(bytes_of(key));
  const std::size_t varies_at =
      std::min({formula.message.find("{n}"), formula.message.find("{p}"), formula.message.find("{k}")});
  append_pattern(formula.message.substr(0, varies_at), {}, 0);
  fixed_length_ = message_.size();
  varying_pattern_ = formula.message.substr(varies_at);
  if (derivation_.first.opening) opening_rolls_ = leading_ties() + 1;
}

Index Roller::index_at(std::uint64_t position) const {
  const Index first = derivation_.first;
  if (first.opening && position >= opening_rolls_) return {derivation_.first_turn + position - opening_rolls_};
  return {first.number + position, first.opening};
}

Rolls Roller::rolls(std::uint64_t position, std::size_t count) const {
  const Derivation& d = derivation_;
  Rolls rolls{d.shape, std::vector<std::uint8_t>(count * d.shape.dice)};
  const bool ours = d.formula == &default_formula();
  if (ours && in_lanes_) {
    derive_rolls(d.server_seed, d.client_seed, d.first.number + position, d.shape.dice, d.shape.sides, rolls.cells);
    return rolls;
  }
  for (std::size_t i = 0; i < count; ++i) {
    const auto dice = std::span(rolls.cells).subspan(i * d.shape.dice, d.shape.dice);
    if (ours) {
      derive_roll(d.server_seed, d.client_seed, d.first.number + position + i, d.shape.sides, dice);
    } else {
      roll(index_at(position + i), dice);
    }
  }
  return rolls;
}

void Roller::roll(Index index, std::span<std::uint8_t> out, std::vector<Attempt>* working) const {
  for (std::uint64_t counter = 0; !out.empty(); ++counter) {
    write_message(index, counter);
    Sha512::Digest storage;
    const Bytes digest = hash_message(storage);
    out = read_digest(*derivation_.formula, digest, derivation_.shape.sides, out, steps_);
    if (working != nullptr) working->push_back({message_, to_hex(digest), steps_});
  }
}

std::uint64_t Roller::leading_ties() const {
  std::array<std::uint8_t, 2> dice{};
  for (std::uint64_t ties = 0;; ++ties) {
    roll({derivation_.first.number + ties, derivation_.first.opening}, dice);
    if (!is_double(dice)) return ties;
  }
}

void Roller::write_message(Index index, std::uint64_t counter) const {
  message_.resize(fixed_length_);
  append_pattern(varying_pattern_, index, counter);
}

void Roller::append_pattern(std::string_view pattern, Index index, std::uint64_t counter) const {
  for (std::size_t at = 0; at < pattern.size(); ++at) {
    if (pattern[at] != '{') {
      message_ += pattern[at];
      continue;
    }
    switch (pattern[at + 1]) {
      case 'S': message_ += derivation_.server_seed; break;
      case 'C': message_ += derivation_.client_seed; break;
      case 'D': message_ += derivation_.client_seed2; break;
      case 'p': message_ += phase_of(index); break;
      case 'n': message_ += decimal(index.number); break;
      default: message_ += decimal(counter);
    }
    at += 2;
  }
}

Bytes Roller::hash_message(Sha512::Digest& storage) const {
  const auto keep = [&storage](Bytes digest) {
    std::ranges::copy(digest, storage.begin());
    return Bytes(storage).first(digest.size());
  };
  const Bytes message = bytes_of(message_);
  if (hmac256_) return keep(hmac256_->sign(message));
  if (hmac512_) return keep(hmac512_->sign(message));
  return derivation_.formula->hash == Hash::sha256 ? keep(sha256(message)) : keep(sha512(message));
}

}  // namespace fairdice
