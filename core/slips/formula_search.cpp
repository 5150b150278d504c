#include "formula_search.hpp"

#include <cmath>
#include <set>

#include "../formulas/description.hpp"
#include "../formulas/search.hpp"
#include "../read/commitment.hpp"
#include "../read/roll_list.hpp"
#include "chance.hpp"

namespace fairdice {
namespace {

constexpr auto separators_tried = std::to_array<std::string_view>({":", "-", ",", "_", "|", "", ".", ";"});
constexpr std::size_t rolls_compared = 64;

// Each is a message, after its key and a slash if it has one. S, B, C, N and K are the server seed's text and bytes,
// the client seed, the index and a counter; A is the salt.
constexpr auto digest_arrangements =
    "S/CN S/NC B/CN B/NC CN/S NC/S C/SN C/NS SCN SNC CSN CNS NSC NCS S/CNK B/CNK SCNK CSNK";
constexpr auto commitment_arrangements = "S B SA AS A/S S/A";

Template template_of(std::string_view letters, std::string_view separator) {
  constexpr std::array fields{Field::server_seed, Field::server_seed, Field::client_seed,
                              Field::index,       Field::counter,     Field::salt};
  Template parts;
  for (const char letter : letters) {
    if (!parts.empty() && !separator.empty()) parts.push_back({Field::literal, Form::text, std::string(separator)});
    parts.push_back({fields[std::string_view("SBCNKA").find(letter)], letter == 'B' ? Form::bytes : Form::text, ""});
  }
  return parts;
}

std::vector<std::vector<HashStep>> steps_from(std::string_view arrangements) {
  std::vector<std::vector<HashStep>> all;
  for (const Hash hash : {Hash::sha256, Hash::sha512}) {
    for (const std::string_view arrangement : split(arrangements, " ")) {
      const std::string_view message = arrangement.substr(arrangement.find('/') + 1);
      const std::string_view key = arrangement.substr(0, message == arrangement ? 0 : arrangement.find('/'));
      for (const std::string_view separator :
           std::span(separators_tried).first(key.size() > 1 || message.size() > 1 ? separators_tried.size() : 1))
        all.push_back({{hash, key.empty() ? std::nullopt : std::optional(template_of(key, separator)),
                        template_of(message, separator)}});
    }
  }
  return all;
}

// Ways to read a digest that give this kind of result.
std::vector<std::pair<Reader, Mapper>> readings_for(Shape shape) {
  using enum Mapper::By;
  std::vector<Mapper> ranges{{mod, 0, 1}};
  if (shape.decimal) {
    const auto hundred = static_cast<std::uint64_t>(power(10, shape.places + 2));
    ranges = {{mod, hundred, 0, shape.places}, {mod, hundred + 1, 0, shape.places}, {mod, hundred, 1, shape.places}};
    for (const std::uint64_t range : {10'000, 10'001, 65'536, 100'000, 1'000'000}) {
      if (shape.places == 0) ranges.insert(ranges.end(), {{mod, range}, {mod, range, 1}});
    }
  }
  std::vector<std::pair<Reader, Mapper>> readings;
  for (Mapper mapper : ranges) {
    const auto add = [&](Reader reader, Mapper::By by) {
      mapper.by = by;
      if (reader.span() >= mapper.range && (shape.decimal || by != round)) readings.emplace_back(reader, mapper);
    };
    for (const unsigned digits : {2U, 8U}) add({.digits = digits, .fair = true}, mod);
    add({.digits = 5, .below = 1'000'000}, mod);
    for (const unsigned digits : {2U, 4U, 8U, 10U, 13U, 15U, 16U}) add({digits}, mod);
    for (const unsigned digits : {8U, 13U}) add({digits}, scale);
    add({.digits = 14, .start_digits = 15, .start_mod = 47, .drop_bits = 3}, scale);
    add({8}, round);
  }
  return readings;
}

// Most readings fail on the first rolls, which spares building a formula for them. `digests` are kept for the next.
bool gives_leading(const DigestReader& reader, const Hasher& hasher, std::uint64_t first, const Rolls& shown,
                   std::vector<Digest>& digests) {
  std::array<std::uint8_t, limit::dice> storage;
  const std::span roll = std::span(storage).first(shown.shape.dice);
  for (std::size_t at = 0; at < std::min<std::size_t>(shown.size(), 6); ++at) {
    if (at == digests.size()) digests.push_back(hasher.digest({first + at}, 0));
    const bool whole = reader.read(digests[at].bytes(), roll, true).empty();
    if (whole ? !same_roll(roll, shown[at]) : at == 0) return false;
  }
  return true;
}

class FormulaSearch {
 public:
  FormulaSearch(std::span<const Sample> samples, bool may_shift) : samples_(samples), shifts_(may_shift ? 2 : 1) {
    for (const Formula& formula : formulas()) {
      if (!formula.opens_apart) digests_.push_back(formula.digest);
    }
    std::ranges::move(steps_from(digest_arrangements), std::back_inserter(digests_));
  }

  // Dice, if the results can be read as such, and the fewest decimals that they can be read with.
  std::optional<FoundFormula> run() {
    const Shape stated = samples_.front().terms.shape();
    std::vector<Shape> shapes{stated.decimal ? two_dice : stated};
    for (unsigned places = 0; places <= 4 && shapes.size() == 1; ++places) {
      if (read_all(result_shape(places, 2, UINT32_MAX))) shapes.push_back(result_shape(places, 2, UINT32_MAX));
    }
    std::erase_if(shapes, [this](Shape shape) { return !read_all(shape); });
    for (const Shape shape : shapes) tried_ += digests_.size() * shifts_ * readings_for(shape).size();
    for (const Shape shape : shapes) {
      if (auto formula = search(shape)) return FoundFormula{std::move(*formula), tried_};
    }
    return std::nullopt;
  }

 private:
  [[nodiscard]] std::optional<std::vector<Rolls>> read_all(Shape shape) const {
    std::vector<Rolls> all;
    for (const Sample& sample : samples_) {
      auto rolls = read_rolls(sample.rolls, shape);
      if (!rolls || rolls->size() == 0) return std::nullopt;
      all.push_back(std::move(*rolls));
    }
    return all;
  }

  [[nodiscard]] std::optional<Formula> search(Shape shape) const {
    const std::vector<Rolls> shown = read_all(shape).value_or(std::vector<Rolls>{});
    std::size_t count = 0;
    for (const Rolls& rolls : shown) count += std::min(rolls.size(), rolls_compared);
    const auto readings = readings_for(shape);
    std::vector<DigestReader> readers;
    readers.reserve(readings.size());
    for (const auto& [reader, mapper] : readings) readers.emplace_back(reader, mapper, shape);
    // No range that is tried has more results than this.
    const Shape widest = shape.decimal ? result_shape(shape.places, 1'000'001, UINT32_MAX) : shape;
    if (count < rolls_to_rule_out_chance(widest, false, tried_)) return std::nullopt;

    // A rigged bet fits no formula, so the search starts from another in turn.
    const Search bound;
    for (const std::size_t lead : std::set{std::size_t{0}, samples_.size() / 2, samples_.size() - 1}) {
      for (std::uint64_t shift = 0; shift < shifts_; ++shift) {
        for (const std::vector<HashStep>& steps : digests_) {
          const Terms& first = samples_[lead].terms;
          const Hasher hasher(steps, first);
          std::vector<Digest> leading;
          for (std::size_t i = 0; i < readers.size() && bound.may_go_on(); ++i) {
            if (!gives_leading(readers[i], hasher, first.start().number + shift, shown[lead], leading)) continue;
            Formula formula = assembled(steps, readings[i], shift);
            if (gives_most(formula, shape, shown, shift)) return formula;
          }
        }
      }
    }
    return std::nullopt;
  }

  [[nodiscard]] Formula assembled(const std::vector<HashStep>& steps, const std::pair<Reader, Mapper>& reading,
                                  std::uint64_t shift) const {
    const Terms& first = samples_.front().terms;
    Formula formula;
    formula.name = "found";
    formula.commitment = formula_of(first).commitment;
    formula.digest = steps;
    std::tie(formula.reader, formula.mapper) = reading;
    formula.first_index = shifts_ > 1 ? first.start().number + shift : 0;
    if (formula_of(first).commits_plainly()) formula.commitment.front().message.front().form = first.form();
    formula.settle();
    return formula;
  }

  // Three samples in four, and enough rolls to rule out chance, whichever samples were left out.
  [[nodiscard]] bool gives_most(const Formula& formula, Shape shape, std::span<const Rolls> shown,
                                std::uint64_t shift) const {
    const auto scheme = scheme_of(formula);
    std::size_t fitting = 0;
    std::size_t missed = 0;
    std::set<std::string> trials;
    for (std::size_t i = 0; i < samples_.size(); ++i) {
      Terms terms = samples_[i].terms;
      terms.first_index = {terms.start().number + shift};
      terms.name_scheme(scheme);
      if (!check_fields(terms)) return false;
      const Rolls derived = Roller(terms, shape).rolls(0, std::min(shown[i].size(), rolls_compared));
      const bool fits =
          derived.missing.empty() && same_roll(derived.cells, Bytes(shown[i].cells).first(derived.cells.size()));
      fitting += fits && trials.insert(inputs_of(terms)).second ? derived.size() : 0;
      if (!fits && 4 * ++missed > samples_.size()) return false;
    }
    const Shape given = shape.decimal ? formula.shape() : shape;
    return fitting >=
           rolls_to_rule_out_chance(given, false, tried_) + (missed * rolls_to_rule_out_chance(given, false, 1));
  }

  std::span<const Sample> samples_;
  std::uint64_t shifts_;
  std::vector<std::vector<HashStep>> digests_;
  std::size_t tried_ = 0;
};

}  // namespace

std::string inputs_of(const Terms& terms) {
  const Formula& formula = formula_of(terms);
  const std::string client = formula.uses(Field::client_seed) ? terms.client_seed.value_or("") : "";
  const std::uint64_t index = formula.uses(Field::index) ? terms.start().number : 0;
  return terms.server_seed.value_or("") + '\n' + client + '\n' + decimal(index);
}

std::optional<FoundFormula> search_formulas(std::span<const Sample> samples, bool may_shift) {
  return samples.empty() ? std::nullopt : FormulaSearch(samples, may_shift).run();
}

std::optional<Formula> search_commitments(Terms terms, std::string_view commitment) {
  auto rules = steps_from(commitment_arrangements);
  for (const char* again : {"{previous}", "{previous:bytes}"})
    rules.push_back({rules.front().front(), {Hash::sha256, std::nullopt, read_template(again)}});
  Formula formula = formula_of(terms);
  formula.basis = Basis::brought;
  formula.name = "found";
  terms.commit_over.reset();
  for (std::vector<HashStep>& rule : rules) {
    formula.commitment = std::move(rule);
    formula.settle();
    terms.name_scheme(scheme_of(formula));
    if (formula.commits_to(Field::salt) && value_of(Field::salt, terms).empty()) continue;
    if (opens(commitment, value_of(Field::server_seed, terms), terms)) return formula;
  }
  return std::nullopt;
}

}  // namespace fairdice
