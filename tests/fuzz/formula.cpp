// Input: a description. One that is accepted reads back the same, ends, and gives the same rolls on the lanes as
// singly.

#include "formulas/description.hpp"
#include "formulas/roller.hpp"
#include "input.hpp"
#include "read/settings.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace fairdice;
  using namespace fairdice::fuzzing;
  const auto formula = read_description(fuzzing::text_of(data, size));
  if (!formula) {
    require(formula.error().detail("field") != nullptr);
    return 0;
  }
  const std::string written = describe(*formula);
  const auto again = read_description(written);
  require(again ? again->digest_fields == formula->digest_fields && again->mapper.range == formula->mapper.range
                : written.size() > 4096);

  Terms terms;
  terms.name_scheme(scheme_of(*formula));
  terms.server_seed = "1234";
  terms.client_seed = terms.client_seed2 = terms.salt = "56";
  Shape shape = terms.shape();
  if (!shape.decimal) shape = {1 + (size % 5), 2 + static_cast<unsigned>(size % 255)};
  const Roller roller(terms, shape);
  const Rolls rolls = roller.rolls(0, 6);
  std::vector<std::uint8_t> single(shape.dice);
  for (std::size_t i = 0; i < rolls.size(); ++i) {
    const bool gives = roller.roll(roller.index_at(i), single);
    require(gives != std::ranges::binary_search(rolls.missing, i) && (!gives || same_roll(single, rolls[i])));
  }
  require(commitment_of("1234", terms).has_value());
  require(bias_of(*formula, shape).value_or(0) <= 1'000'000'000'000'000);
  return 0;
}
