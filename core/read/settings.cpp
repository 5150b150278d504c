#include "settings.hpp"

#include "../formulas/description.hpp"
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

// A history asks for the same description with each pair of seeds.
Expected<std::shared_ptr<const Formula>> read_brought(std::string_view text) {
  thread_local std::pair<std::string, std::shared_ptr<const Formula>> last;
  if (text == last.first) return last.second;
  return read_description(text).transform([text](Formula&& formula) {
    last = {std::string(text), std::make_shared<const Formula>(std::move(formula))};
    return last.second;
  });
}

Expected<Shape> read_shape(const Receipt& receipt, const Formula& formula) {
  const auto dice = read_setting("dice", receipt.dice, 1, limit::dice, formula.dice);
  if (!dice) return std::unexpected(dice.error());
  const auto sides = read_setting("sides", receipt.sides, 2, limit::sides, two_dice.sides);
  if (!sides) return std::unexpected(sides.error());
  const Shape shape{static_cast<std::size_t>(*dice), static_cast<unsigned>(*sides)};
  if (shape == Shape{formula.dice}) return formula.shape();
  if (!formula.fixed_shape && formula.mapper.range == 0) return shape;
  return refuse(code::setting_not_for_scheme,
                {{"field", shape.dice == formula.dice ? "sides" : "dice"}, {"scheme", formula.name}});
}

}  // namespace

bool is_description(std::string_view formula) { return trim(formula).starts_with('{'); }

Derivation default_settings(const Formula& formula) {
  Derivation derivation;
  derivation.formula = &formula;
  derivation.first = {formula.first_index, formula.has_opening()};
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
  for (const auto& [key, text] : all_fields) {
    const bool is_list = text == &Receipt::rolls || text == &Receipt::totals || text == &Receipt::seats;
    const std::size_t most = is_list ? limit::receipt_bytes : limit::seed_bytes;
    if ((receipt.*text).size() > most) return refuse(code::too_long, {{"field", key}, {"limit", most}});
  }
  const auto brought = is_description(receipt.formula) ? read_brought(receipt.formula) : nullptr;
  if (!brought) return std::unexpected(brought.error());
  const auto formula = *brought ? brought->get() : read_formula(receipt.scheme);
  if (!formula) return std::unexpected(formula.error());
  const auto first = read_index(**formula, receipt.first_index);
  if (!first) return std::unexpected(first.error());
  const auto shape = read_shape(receipt, **formula);
  if (!shape) return std::unexpected(shape.error());

  Derivation stated{*formula, receipt.server_seed, receipt.client_seed, receipt.client_seed2, *first, *shape};
  stated.brought = *brought;
  const bool has_totals = !unwrap(receipt.totals).empty();
  if (has_totals && shape->decimal)
    return refuse(code::setting_not_for_scheme, {{"field", "totals"}, {"scheme", (*formula)->name}});
  stated.shape.summed = has_totals && unwrap(receipt.rolls).empty();
  if ((*formula)->uses(Field::salt) || (*formula)->commits_to(Field::salt)) stated.salt = trim(receipt.salt);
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
