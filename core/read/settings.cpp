#include "settings.hpp"

#include "../formulas/description.hpp"
#include "../formulas/self_test.hpp"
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
    const bool is_list =
        text == &Receipt::rolls || text == &Receipt::totals || text == &Receipt::seats || text == &Receipt::turns;
    const std::size_t most = is_list ? limit::receipt_bytes : limit::seed_bytes;
    if ((receipt.*text).size() > most) return refuse(code::too_long, {{"field", key}, {"limit", most}});
  }
  for (const Term live_only : {&Receipt::turns, &Receipt::ask, &Receipt::end}) {
    if (!(receipt.*live_only).empty() && lower_case(unwrap(receipt.scheme)) != "live")
      return refuse(code::setting_not_for_scheme, {{"field", key_of(live_only)}, {"scheme", "chosen"}});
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
  // A field that is added to a derivation does not compile until it has its place here, or in `dice_of`.
  const auto& [formula, server_seed, client_seed, client_seed2, first, shape, first_turn, commit_over, salt, brought] =
      derivation;
  return {.commitment = "",
          .server_seed = server_seed,
          .client_seed = client_seed,
          .client_seed2 = client_seed2,
          .scheme = formula->built_in() ? formula->name : "",
          .first_index = format_index(*formula, first),
          .commit_over = std::string(name_of(commit_over)),
          .dice = decimal(shape.decimal ? two_dice.dice : shape.dice),
          .sides = decimal(shape.sides),
          .rolls = "",
          .salt = salt,
          .formula = formula->built_in() ? "" : describe(*formula)};
}

Receipt default_terms(const Formula& formula) {
  Receipt defaults = spell_out(default_settings(formula));
  defaults.scheme = default_formula().name;
  defaults.formula.clear();
  return defaults;
}

Dice dice_of(const Derivation& derivation, std::size_t length) {
  const Formula& formula = *derivation.formula;
  const bool is_kernels = &formula == &default_formula() && length <= Roller::ordinary_length;
  Dice dice = (is_kernels ? own_dice(spell_out(derivation)) : std::nullopt).value_or(Dice{});
  // The kernel has no Unicode tables, and by itself recognises only ASCII.
  dice.is_recognisable = [](std::string_view seed) { return !has_hidden(seed) && !has_look_alikes(seed); };
  if (dice.rolls) return dice;

  if (self_test_passed()) dice.commitment = commitment_of(derivation.server_seed, derivation).value_or("");
  dice.shape = in_faces(derivation.shape);
  dice.rolls = [inputs = derivation, length](const std::string& client_seed, Shape shape, std::uint64_t position,
                                             std::size_t count) {
    Derivation sequence = inputs;
    sequence.client_seed = client_seed;
    sequence.shape = shape;
    return Roller(std::move(sequence), length).rolls(position, count);
  };
  const std::uint64_t first = derivation.first.number;
  dice.has_usual_start =
      derivation.counts_bets() || ((first <= 1 || first == formula.first_index) && derivation.first_turn <= 2);
  dice.takes_client_seed = formula.uses(Field::client_seed);
  dice.takes_client_seed2 = formula.uses(Field::client_seed2);
  dice.binds_seed = seed_is_bound(derivation);
  dice.binds_salt = salt_is_bound(derivation);
  return dice;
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
