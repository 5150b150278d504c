#include "terms.hpp"

#include "derive.hpp"
#include "sha256.hpp"

namespace fairdice {

std::optional<std::string> Scheme::commitment(const Terms& terms, const std::string& seed) const {
  if (terms.form() == Form::text) return sha256_hex(seed);
  // "AB" and "ab" spell the same byte, and would give different dice. So only lower case may open the commitment.
  if (seed != lower_case(seed)) return std::nullopt;
  return decode_hex(seed).transform(sha256_hex);
}

Rolls Scheme::rolls(const Terms& terms, Shape kind, std::uint64_t position, std::size_t count) const {
  return derive_plainly(terms.server_seed.value_or(""), terms.client_seed.value_or(""), kind,
                        terms.start().number + position, count);
}

Index Scheme::index_at(const Terms& terms, std::uint64_t position) const { return {terms.start().number + position}; }

bool Scheme::is_recognisable(std::string_view seed) const { return is_plain(seed); }

std::shared_ptr<const Scheme> own_scheme() {
  static const auto own = std::make_shared<Scheme>();
  return own;
}

std::shared_ptr<const Scheme> live_scheme() {
  const auto live = std::make_shared<Scheme>();
  live->name = "live";
  return live;
}

bool is_plain(std::string_view text) {
  return std::ranges::all_of(text, [](char c) { return c > ' ' && c <= '~' && c != '"' && c != '\'' && c != '`'; });
}

Shape Terms::shape() const {
  const Shape stated{dice.value_or(scheme->dice), sides.value_or(two_dice.sides)};
  return stated == Shape{scheme->dice} ? scheme->shape : stated;
}

void Terms::name_scheme(std::shared_ptr<const Scheme> named) {
  formula = named->description.empty() ? named->name : named->description;
  scheme = std::move(named);
}

Terms Terms::defaults() const {
  Terms usual;
  usual.scheme = scheme;
  if (is_live()) return usual;
  usual.formula = own_scheme()->name;
  usual.first_index = scheme->first_index;
  usual.commit_over = scheme->commit_over;
  usual.dice = scheme->dice;
  usual.sides = two_dice.sides;
  return usual;
}

Terms Terms::with_defaults() const {
  Terms all = *this;
  each_setting([&all, usual = defaults()](auto, auto setting) {
    if (!(all.*setting)) all.*setting = usual.*setting;
  });
  return all;
}

Terms Terms::without_defaults() const {
  Terms unusual = *this;
  each_setting([&unusual, usual = defaults()](auto, auto setting) {
    if (unusual.*setting == usual.*setting) (unusual.*setting).reset();
  });
  return unusual;
}

}  // namespace fairdice
