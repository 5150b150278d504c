#include "settings.hpp"

#include "../formulas/description.hpp"
#include "../report/codes.hpp"
#include "../report/limits.hpp"
#include "../text/bytes.hpp"
#include "../text/unicode.hpp"
#include "commitment.hpp"

namespace fairdice {
namespace {

// A history asks for the same description with each pair of seeds.
Expected<std::shared_ptr<const Scheme>> read_brought(std::string_view text) {
  thread_local std::pair<std::string, std::shared_ptr<const Scheme>> last;
  if (text == last.first) return last.second;
  return read_description(text).transform([text](Formula&& formula) {
    last = {std::string(text), scheme_of(std::make_shared<const Formula>(std::move(formula)))};
    return last.second;
  });
}

}  // namespace

bool is_description(std::string_view formula) { return trim(formula).starts_with('{'); }

Expected<std::shared_ptr<const Scheme>> read_scheme(const Receipt& receipt) {
  if (is_description(receipt.formula)) return read_brought(receipt.formula);
  const std::string name = lower_case(unwrap(receipt.scheme));
  if (const Formula* formula = name.empty() ? &default_formula() : find_formula(name))
    return built_in_schemes()[formula - formulas().data()];
  std::string choices;
  for (const Formula& formula : formulas()) choices.append(choices.empty() ? "" : ", ").append(formula.name);
  return refuse(code::bad_choice, {{"field", "scheme"}, {"text", excerpt(receipt.scheme)}, {"choices", choices}});
}

Expected<Derivation> read_settings(const Receipt& receipt) {
  if (is_live(receipt)) return std::unexpected(read_scheme(receipt).error_or(code::not_for_live));
  return read_terms(receipt).transform([&receipt](const Terms& terms) {
    Derivation stated = derivation_of(terms);
    stated.server_seed = receipt.server_seed;
    stated.shape = listed_shape(receipt, terms);
    return stated;
  });
}

Expected<Derivation> read_derivation(const Receipt& receipt) {
  auto stated = read_settings(receipt);
  if (!stated) return stated;
  if (receipt.server_seed.empty()) return refuse(code::missing_field, {{"field", "serverSeed"}});
  if (stated->commit_over == Form::bytes || stated->formula->takes_seed_as_bytes()) {
    stated->server_seed = lower_case(without_0x(receipt.server_seed));
    if (!is_hex(stated->server_seed)) return refuse(code::seed_not_hex, {{"field", "serverSeed"}});
  }
  return check_fields(*stated).transform([&] { return std::move(*stated); });
}

Expected<void> check_fields(const Derivation& derivation) {
  const Formula& formula = *derivation.formula;
  if (derivation.salt.empty() && (formula.uses(Field::salt) || formula.commits_to(Field::salt)))
    return refuse(code::missing_field, {{"field", "salt"}});
  const auto part = unusable_field(derivation);
  if (!part) return {};
  constexpr std::array keys{"", "serverSeed", "clientSeed", "clientSeed2", "salt"};
  return refuse(part->form == Form::bytes ? code::seed_not_hex : code::seed_not_number,
                {{"field", keys[static_cast<std::size_t>(part->field)]}});
}

Expected<std::string> commit(std::string_view server_seed, const Derivation& rule) {
  if (server_seed.size() > limit::seed_bytes)
    return refuse(code::too_long, {{"field", "serverSeed"}, {"limit", limit::seed_bytes}});
  const auto hash = commitment_of(
      rule.commit_over == Form::text ? std::string(server_seed) : lower_case(without_0x(server_seed)), rule);
  if (!hash) return refuse(code::seed_not_hex, {{"field", "serverSeed"}});
  return *hash;
}

bool opens(std::string_view commitment, std::string_view seed, const Derivation& rule) {
  return std::ranges::any_of(spellings(seed), [&](const auto& one) { return commitment_of(one, rule) == commitment; });
}

}  // namespace fairdice
