#include "formula.hpp"

#include <utility>

namespace fairdice {
namespace {

// A step's fields reach the end only through the {previous} of every step after it.
unsigned fields_reaching(std::span<const HashStep> steps) {
  unsigned reaching = 0;
  for (const HashStep& step : steps) {
    const unsigned before = std::exchange(reaching, 0);
    for (const Template* parts : templates_of({&step, 1})) {
      for (const Part& part : *parts)
        reaching |= part.field == Field::previous ? before : 1U << static_cast<unsigned>(part.field);
    }
  }
  return reaching;
}

bool decodes_seed(std::span<const HashStep> steps) {
  const auto decodes = [](const Part& part) { return part.field == Field::server_seed && part.form == Form::bytes; };
  return std::ranges::any_of(templates_of(steps), [&](auto* parts) { return std::ranges::any_of(*parts, decodes); });
}

}  // namespace

std::vector<const Template*> templates_of(std::span<const HashStep> steps) {
  std::vector<const Template*> all;
  for (const HashStep& step : steps) {
    if (step.key) all.push_back(&*step.key);
    all.push_back(&step.message);
  }
  return all;
}

Wide Reader::bound(std::uint64_t range) const {
  if (fair) return span() / range * range;
  return below == 0 ? span() : std::min<Wide>(below, span());
}

std::uint64_t Mapper::apply(std::uint64_t number, std::uint64_t in_range, const Reader& reader) const {
  if (by == By::mod) return number % in_range;
  // Spares the usual case 128-bit arithmetic, which WebAssembly lacks.
  if (by == By::scale && reader.bits() <= 32) return (number * in_range) >> reader.bits();
  const Wide product = Wide{number} * in_range;
  const Wide top = reader.span() - 1;
  return static_cast<std::uint64_t>(by == By::scale ? product >> reader.bits() : ((2 * product) + top) / (2 * top));
}

bool Formula::commits_plainly() const {
  const HashStep& step = commitment.front();
  return commitment.size() == 1 && step.hash == Hash::sha256 && !step.key && step.message.size() == 1;
}

bool Formula::takes_seed_as_bytes() const { return decodes_seed(digest); }

Shape Formula::shape() const {
  if (mapper.range == 0) return {dice};
  return result_shape(mapper.decimals, mapper.range, mapper.range + mapper.add);
}

void Formula::settle() {
  digest_fields = fields_reaching(digest);
  commitment_fields = fields_reaching(commitment);
  commit_over = decodes_seed(commitment) ? Form::bytes : Form::text;
}

const Formula& formula_of(const Terms& terms) {
  return terms.scheme->formula ? *terms.scheme->formula : default_formula();
}

const std::string& value_of(Field field, const Terms& terms) {
  static const std::string unstated;
  constexpr std::array members{&Terms::server_seed, &Terms::client_seed, &Terms::client_seed2, &Terms::salt};
  const auto& value = terms.*members[std::to_underlying(field) - std::to_underlying(Field::server_seed)];
  return value ? *value : unstated;
}

}  // namespace fairdice
