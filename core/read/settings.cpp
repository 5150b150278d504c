#include "settings.hpp"

#include "../formulas/description.hpp"
#include "commitment.hpp"

namespace fairdice {
namespace {

// A history asks for the same description with each pair of seeds.
Expected<std::shared_ptr<const Scheme>> read_brought(std::string_view text) {
  thread_local std::pair<std::string, std::shared_ptr<const Scheme>> last;
  if (text == last.first) return last.second;
  return read_description(text).transform([text](const Formula& formula) {
    last = {std::string(text), scheme_of(formula)};
    return last.second;
  });
}

}  // namespace

bool is_description(std::string_view formula) { return trim(formula).starts_with('{'); }

Expected<std::shared_ptr<const Scheme>> read_scheme(const Receipt& receipt) {
  if (is_description(receipt.formula)) return read_brought(receipt.formula);
  const std::string name = lower_case(unwrap(receipt.scheme));
  if (const Formula* formula = name.empty() ? &default_formula() : find_formula(name)) return scheme_of(*formula);
  const std::string choices = joined(formulas(), ", ", &Formula::name);
  return refuse(code::bad_choice, {{"field", "scheme"}, {"text", excerpt(receipt.scheme)}, {"choices", choices}});
}

Expected<Terms> read_settings(const Receipt& receipt) {
  if (is_live(receipt)) return std::unexpected(read_scheme(receipt).error_or(code::not_for_live));
  return read_terms(receipt).transform([&receipt](const Terms& terms) {
    Terms stated = terms.with_defaults();
    stated.commitment.reset();
    stated.server_seed = unless_empty(receipt.server_seed);
    if (!formula_of(terms).takes_salt()) stated.salt.reset();
    return stated;
  });
}

Expected<Terms> read_usable_terms(const Receipt& receipt) {
  auto stated = read_settings(receipt);
  if (!stated) return stated;
  if (receipt.server_seed.empty()) return refuse(code::missing_field, {{"field", "serverSeed"}});
  if (stated->form() == Form::bytes || formula_of(*stated).takes_seed_as_bytes()) {
    stated->server_seed = lower_case(without_0x(receipt.server_seed));
    if (!is_hex(*stated->server_seed)) return refuse(code::seed_not_hex, {{"field", "serverSeed"}});
  }
  return check_fields(*stated).transform([&] { return std::move(*stated); });
}

Expected<void> check_fields(const Terms& terms) {
  constexpr std::array keys{"", "serverSeed", "clientSeed", "clientSeed2", "salt"};
  const Formula& formula = formula_of(terms);
  if (formula.takes_salt() && value_of(Field::salt, terms).empty())
    return refuse(code::missing_field, {{"field", "salt"}});
  for (const Template* parts : templates_of(formula.digest)) {
    for (const Part& part : *parts) {
      if (part.form == Form::text || part.field > Field::salt) continue;
      const std::string& text = value_of(part.field, terms);
      const bool as_bytes = part.form == Form::bytes;
      if (text.empty() ||
          (as_bytes ? is_hex(without_0x(text)) : std::ranges::all_of(bytes_of(without_minus(text)), is_digit)))
        continue;
      return refuse(as_bytes ? code::seed_not_hex : code::seed_not_number,
                    {{"field", keys[static_cast<std::size_t>(part.field)]}});
    }
  }
  return {};
}

Expected<std::string> commit(const Receipt& receipt) {
  return read_settings(receipt).and_then([&seed = receipt.server_seed](const Terms& rule) -> Expected<std::string> {
    if (auto hash = commitment_of(rule.form() == Form::text ? seed : lower_case(without_0x(seed)), rule)) return *hash;
    return refuse(code::seed_not_hex, {{"field", "serverSeed"}});
  });
}

bool opens(std::string_view commitment, std::string_view seed, const Terms& rule) {
  return std::ranges::any_of(spellings(seed), [&](const auto& one) { return commitment_of(one, rule) == commitment; });
}

}  // namespace fairdice
