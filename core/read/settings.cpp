#include "settings.hpp"

#include "../report/codes.hpp"
#include "../report/limits.hpp"
#include "../text/unicode.hpp"

namespace fairdice {
namespace {

Expected<std::uint64_t> read_setting(const char* field, std::string_view text, std::uint64_t least, std::uint64_t most,
                                     std::uint64_t absent) {
  text = unwrap(text);
  if (text.empty()) return absent;
  // Spreadsheets write 3 as 3.0.
  const bool padded = text.ends_with(".0") || text.ends_with(",0");
  const auto number = read_number(text.substr(0, text.size() - (padded ? 2 : 0)), most);
  if (number && *number >= least) return *number;
  return refuse(code::bad_number, {{"field", field}, {"text", excerpt(text)}, {"least", least}, {"most", most}});
}

Expected<const Formula*> read_formula(std::string_view text) {
  const std::string name = lower_case(unwrap(text));
  if (name.empty()) return &default_formula();
  if (const Formula* formula = find_formula(name)) return formula;
  std::string choices;
  for (const Formula& formula : formulas()) choices.append(choices.empty() ? "" : ", ").append(formula.name);
  return refuse(code::bad_choice, {{"field", "scheme"}, {"text", excerpt(text)}, {"choices", choices}});
}

Expected<Shape> read_shape(const Receipt& receipt, const Formula& formula) {
  const auto dice = read_setting("dice", receipt.dice, 1, limit::dice, two_dice.dice);
  if (!dice) return std::unexpected(dice.error());
  const auto sides = read_setting("sides", receipt.sides, 2, limit::sides, two_dice.sides);
  if (!sides) return std::unexpected(sides.error());
  const Shape shape{static_cast<std::size_t>(*dice), static_cast<unsigned>(*sides)};
  if (shape == two_dice) return formula.shape();
  if (&formula == &default_formula()) return shape;
  return refuse(code::setting_not_for_scheme,
                {{"field", shape.dice == two_dice.dice ? "sides" : "dice"}, {"scheme", formula.name}});
}

}  // namespace

Derivation default_settings(const Formula& formula) {
  Derivation derivation;
  derivation.formula = &formula;
  derivation.first.opening = formula.has_opening();
  derivation.shape = formula.shape();
  derivation.commit_over = formula.commit_over;
  return derivation;
}

Expected<Index> read_index(const Formula& formula, std::string_view text) {
  const std::string lower = lower_case(unwrap(text));
  if (lower.empty()) return default_settings(formula).first;
  const bool opening = formula.has_opening() && lower.starts_with("open:");
  const bool turn = formula.has_opening() && !opening;
  const std::size_t prefix = opening || (turn && lower.starts_with("turn:")) ? 5 : 0;
  const auto number =
      read_setting("firstIndex", std::string_view(lower).substr(prefix), turn ? 1 : 0, limit::index, turn ? 1 : 0);
  if (!number) return std::unexpected(number.error());
  return Index{*number, opening};
}

Expected<Derivation> read_settings(const Receipt& receipt) {
  for (const auto& [key, text] : receipt_fields) {
    const std::size_t most = text == &Receipt::rolls ? limit::receipt_bytes : limit::seed_bytes;
    if ((receipt.*text).size() > most) return refuse(code::too_long, {{"field", key}, {"limit", most}});
  }
  const auto formula = read_formula(receipt.scheme);
  if (!formula) return std::unexpected(formula.error());
  const auto first = read_index(**formula, receipt.first_index);
  if (!first) return std::unexpected(first.error());
  const auto shape = read_shape(receipt, **formula);
  if (!shape) return std::unexpected(shape.error());

  Derivation stated{*formula, receipt.server_seed, receipt.client_seed, receipt.client_seed2, *first, *shape};
  const std::string form = lower_case(unwrap(receipt.commit_over));
  if (!form.empty() && form != "text" && form != "bytes")
    return refuse(code::bad_choice, {{"field", "commitOver"}, {"text", excerpt(form)}, {"choices", "text, bytes"}});
  stated.commit_over = (*formula)->commit_over;
  if (!form.empty()) stated.commit_over = form == "text" ? Form::text : Form::bytes;
  return stated;
}

Receipt spell_out(const Derivation& derivation) {
  Receipt receipt;
  for (Input& input : inputs_of({"", derivation, {}})) receipt.*input.field = std::move(input.value);
  return receipt;
}

Expected<Derivation> read_derivation(const Receipt& receipt) {
  auto stated = read_settings(receipt);
  if (!stated) return stated;
  if (receipt.server_seed.empty()) return refuse(code::missing_field, {{"field", "serverSeed"}});
  if (stated->commit_over == Form::bytes || stated->formula->key == Form::bytes) {
    stated->server_seed = lower_case(without_0x(receipt.server_seed));
    if (!is_hex(stated->server_seed)) return refuse(code::seed_not_hex, {{"field", "serverSeed"}});
  }
  return stated;
}

std::size_t most_rolls(Shape shape) { return std::min(limit::rolls, limit::cells / shape.dice); }

Expected<void> check_extent(Index first, std::uint64_t count, Shape shape) {
  const std::size_t most = most_rolls(shape);
  if (count > most) return refuse(code::too_many_rolls, {{"field", "rolls"}, {"limit", most}});
  if (count == 0 || first.number <= limit::index - (count - 1)) return {};
  return refuse(code::bad_number, {{"field", "firstIndex"},
                                   {"text", decimal(first.number)},
                                   {"least", std::uint64_t{0}},
                                   {"most", limit::index - (count - 1)}});
}

}  // namespace fairdice
