#include "scheme.hpp"

#include "description.hpp"
#include "search.hpp"
#include "self_test.hpp"

namespace fairdice {
namespace {

bool is_secret(const Part& part) { return part.field == Field::server_seed || part.field == Field::salt; }

// The receipt's `commitOver` says how a commitment's steps take the seed.
Form committed_form(const Part& part, const Terms& terms) {
  return part.field == Field::server_seed ? terms.form() : part.form;
}

// With nothing between a seed and a salt, or a separator that either may hold, the boundary can be moved.
bool has_loose_boundary(const Template& parts, const Terms& terms) {
  const auto seed = std::ranges::find(parts, Field::server_seed, &Part::field);
  const auto salt = std::ranges::find(parts, Field::salt, &Part::field);
  if (seed == parts.end() || salt == parts.end()) return false;
  const Part& between = *(std::min(seed, salt) + 1);
  const bool as_text = terms.form() == Form::text && salt->form == Form::text;
  return between.field != Field::literal || !as_text ||
         (value_of(Field::server_seed, terms) + value_of(Field::salt, terms)).find_first_of(between.text) !=
             std::string::npos;
}

// HMAC pads its key with zeros, so any number of them at the end give one commitment.
bool has_loose_end(const Template& key, const Terms& terms) {
  if (key.empty() || !is_secret(key.back())) return false;
  const std::string& text = value_of(key.back().field, terms);
  return committed_form(key.back(), terms) == Form::bytes ? text.ends_with("00") : text.ends_with('\0');
}

// HMAC hashes a key that is longer than a block, so such a key and its hash give one commitment.
bool has_long_key(const HashStep& step, const Terms& terms) {
  if (!step.key || std::ranges::none_of(*step.key, is_secret)) return false;
  std::size_t length = 0;
  for (const Part& part : *step.key) {
    const bool as_bytes = committed_form(part, terms) == Form::bytes;
    const std::size_t written = is_secret(part) ? value_of(part.field, terms).size() : part.text.size();
    length += (part.field == Field::previous ? Sha512::block_size : written) / (as_bytes ? 2 : 1);
  }
  return length > (step.hash == Hash::sha256 ? Sha256::block_size : Sha512::block_size);
}

class FormulaScheme : public Scheme {
 public:
  explicit FormulaScheme(std::shared_ptr<const Formula> given) {
    formula = std::move(given);
    name = formula->name;
    description = formula->built_in() ? "" : describe(*formula);
    first_index = {formula->first_index, formula->opens_apart};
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
    return self_test_passed() ? commitment_of(seed, terms) : std::nullopt;
  }

  [[nodiscard]] Rolls rolls(const Terms& terms, Shape kind, std::uint64_t position, std::size_t count) const override {
    return Roller(terms, kind, count).rolls(position, count);
  }

  [[nodiscard]] Index index_at(const Terms& terms, std::uint64_t position) const override {
    return Roller(terms, terms.shape()).index_at(position);
  }

  // The kernel has no Unicode tables, and by itself recognises only ASCII.
  [[nodiscard]] bool is_recognisable(std::string_view seed) const override {
    return !has_hidden(seed) && !has_look_alikes(seed);
  }

  [[nodiscard]] bool binds_seed(const Terms& terms) const override {
    return std::ranges::none_of(formula->commitment, [&terms](const HashStep& step) {
      return (step.key && has_loose_end(*step.key, terms)) || has_long_key(step, terms);
    });
  }

  [[nodiscard]] bool binds_salt(const Terms& terms) const override {
    if (!formula->commits_to(Field::salt)) return !formula->uses(Field::salt);
    // Hex has many spellings for the same bytes.
    const auto decodes_salt = [](const Part& part) { return part.field == Field::salt && part.form != Form::text; };
    return std::ranges::none_of(templates_of(formula->commitment), [&](const Template* parts) {
      return has_loose_boundary(*parts, terms) ||
             (formula->uses(Field::salt) && std::ranges::any_of(*parts, decodes_salt));
    });
  }

  [[nodiscard]] bool counts_bets(const Terms& terms) const override {
    // A result with so few outcomes could be a game's dice under another name.
    constexpr std::uint64_t outcomes_of_two_dice = 36;
    return terms.shape() == shape &&
           (shape.decimal ? formula->mapper.range > outcomes_of_two_dice : formula->dice_are_bets);
  }
};

}  // namespace

std::span<const std::shared_ptr<const Scheme>> built_in_schemes() {
  static const auto schemes = [] {
    std::vector<std::shared_ptr<const Scheme>> all;
    // These formulas last as long as the program, so the pointers own nothing.
    for (const Formula& formula : formulas())
      all.push_back(std::make_shared<FormulaScheme>(std::shared_ptr<const Formula>(std::shared_ptr<void>(), &formula)));
    return all;
  }();
  return schemes;
}

std::shared_ptr<const Scheme> scheme_of(const Formula& formula) {
  if (formula.built_in()) return built_in_schemes()[&formula - formulas().data()];
  return std::make_shared<FormulaScheme>(std::make_shared<const Formula>(formula));
}

std::optional<std::string> commitment_of(std::string_view server_seed, const Terms& terms) {
  const Formula& formula = formula_of(terms);
  const bool of_bytes = terms.form() == Form::bytes;
  if (of_bytes && (!is_hex(server_seed) || server_seed != lower_case(server_seed))) return std::nullopt;
  bytes_hashed += server_seed.size() + Sha256::block_size;
  if (formula.commits_plainly()) return sha256_hex(of_bytes ? decode_hex(server_seed).value_or("") : server_seed);

  std::vector<HashStep> steps = formula.commitment;
  const auto restate = [&terms](Template& parts) {
    for (Part& part : parts) part.form = committed_form(part, terms);
  };
  for (HashStep& step : steps) {
    restate(step.message);
    if (step.key) restate(*step.key);
  }
  Terms values = terms;
  values.server_seed = server_seed;
  return to_hex(Hasher(steps, values).digest({}, 0).bytes());
}

}  // namespace fairdice
