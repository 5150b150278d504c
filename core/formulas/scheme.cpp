#include "scheme.hpp"

#include "../text/bytes.hpp"
#include "../text/unicode.hpp"
#include "description.hpp"
#include "self_test.hpp"

namespace fairdice {
namespace {

class FormulaScheme : public Scheme {
 public:
  explicit FormulaScheme(std::shared_ptr<const Formula> given) {
    formula = std::move(given);
    name = formula->name;
    description = formula->built_in() ? "" : describe(*formula);
    first_index = formula->start();
    commit_over = formula->commit_over;
    dice = formula->dice;
    shape = formula->shape();
    has_fixed_shape = formula->fixed_shape || shape.decimal;
    takes_index = formula->uses(Field::index);
    takes_client_seed = formula->uses(Field::client_seed);
    takes_client_seed2 = formula->uses(Field::client_seed2);
    has_known_commitment = formula->commitment_confirmed;
  }

  [[nodiscard]] std::optional<std::string> commitment(const Terms& terms, const std::string& seed) const override {
    return self_test_passed() ? commitment_of(seed, derivation_of(terms)) : std::nullopt;
  }

  [[nodiscard]] Rolls rolls(const Terms& terms, Shape kind, std::uint64_t position, std::size_t count) const override {
    Derivation derivation = derivation_of(terms);
    derivation.shape = kind;
    return Roller(std::move(derivation), count).rolls(position, count);
  }

  [[nodiscard]] Index index_at(const Terms& terms, std::uint64_t position) const override {
    return Roller(derivation_of(terms)).index_at(position);
  }

  // The kernel has no Unicode tables, and by itself recognises only ASCII.
  [[nodiscard]] bool is_recognisable(std::string_view seed) const override {
    return !has_hidden(seed) && !has_look_alikes(seed);
  }

  [[nodiscard]] bool binds_seed(const Terms& terms) const override { return seed_is_bound(derivation_of(terms)); }
  [[nodiscard]] bool binds_salt(const Terms& terms) const override { return salt_is_bound(derivation_of(terms)); }
  [[nodiscard]] bool counts_bets(const Terms& terms) const override { return derivation_of(terms).counts_bets(); }
};

}  // namespace

std::shared_ptr<const Scheme> scheme_of(std::shared_ptr<const Formula> formula) {
  return std::make_shared<const FormulaScheme>(std::move(formula));
}

std::span<const std::shared_ptr<const Scheme>> built_in_schemes() {
  static const auto schemes = [] {
    std::vector<std::shared_ptr<const Scheme>> all;
    // These formulas last as long as the program, so the pointers own nothing.
    for (const Formula& formula : formulas()) all.push_back(scheme_of({std::shared_ptr<void>(), &formula}));
    return all;
  }();
  return schemes;
}

Derivation derivation_of(const Terms& terms) {
  const std::shared_ptr<const Formula>& named = terms.scheme->formula;
  const Formula& formula = named ? *named : default_formula();
  const bool takes_salt = formula.uses(Field::salt) || formula.commits_to(Field::salt);
  return {&formula,
          terms.server_seed.value_or(""),
          terms.client_seed.value_or(""),
          terms.client_seed2.value_or(""),
          terms.start(),
          terms.shape(),
          terms.first_turn,
          terms.form(),
          takes_salt ? terms.salt.value_or("") : "",
          formula.built_in() ? nullptr : named};
}

Terms terms_of(const Derivation& derivation) {
  const auto& [formula, server_seed, client_seed, client_seed2, first, shape, first_turn, commit_over, salt, brought] =
      derivation;
  Terms terms{{}, unless_empty(server_seed), unless_empty(client_seed), unless_empty(client_seed2), unless_empty(salt)};
  terms.name_scheme(brought ? scheme_of(brought) : built_in_schemes()[formula - formulas().data()]);
  terms.first_index = first;
  terms.commit_over = commit_over;
  terms.dice = shape.decimal ? formula->dice : shape.dice;
  terms.sides = shape.sides;
  terms.first_turn = first_turn;
  return terms;
}

}  // namespace fairdice
