#include "game.hpp"

#include "commitment.hpp"
#include "keys.hpp"
#include "roll_list.hpp"
#include "seats.hpp"

namespace fairdice {
namespace {

Expected<std::uint64_t> read_setting(const char* field, std::string_view text, std::uint64_t least,
                                     std::uint64_t most) {
  text = unwrap(text);
  // Spreadsheets write 3 as 3.0.
  const bool padded = text.ends_with(".0") || text.ends_with(",0");
  const auto number = read_number(text.substr(0, text.size() - (padded ? 2 : 0)), most);
  if (number && *number >= least) return *number;
  return refuse(code::bad_number, {{"field", field}, {"text", excerpt(text)}, {"least", least}, {"most", most}});
}

Expected<Form> read_form(std::string_view text) {
  const std::string form = lower_case(unwrap(text));
  if (form == "text" || form == "bytes") return form == "text" ? Form::text : Form::bytes;
  return refuse(code::bad_choice, {{"field", "commitOver"}, {"text", excerpt(form)}, {"choices", "text, bytes"}});
}

// Refuses a field that is too long, or that the protocol does not have.
Expected<void> check_sizes(const Receipt& receipt) {
  constexpr std::array of_live_only{&Receipt::turns, &Receipt::ask, &Receipt::end};
  constexpr std::array of_all{
      &Receipt::commitment,   &Receipt::server_seed,        &Receipt::scheme,     &Receipt::seats, &Receipt::game_id,
      &Receipt::operator_key, &Receipt::operator_signature, &Receipt::first_index};
  constexpr std::array lists{&Receipt::rolls, &Receipt::totals, &Receipt::seats, &Receipt::turns};
  const bool live = is_live(receipt);
  for (const auto& [key, field] : all_fields) {
    if ((receipt.*field).empty()) continue;
    const std::size_t most_in_list = live ? limit::turns_bytes : limit::receipt_bytes;
    const std::size_t most = std::ranges::contains(lists, field) ? most_in_list : limit::seed_bytes;
    if ((receipt.*field).size() > most) return refuse(code::too_long, {{"field", key}, {"limit", most}});
    if (is_blank(receipt.*field) || std::ranges::contains(of_all, field)) continue;
    if (std::ranges::contains(of_live_only, field) == live) continue;
    return refuse(live ? code::not_for_live : code::setting_not_for_scheme, {{"field", key}, {"scheme", "chosen"}});
  }
  return {};
}

Expected<void> take_settings(const Receipt& receipt, Terms& terms) {
  Expected<void> outcome;
  const auto take = [&outcome](std::string_view text, auto& setting, const auto& read) {
    if (!outcome || is_blank(text)) return;
    outcome = read(text).transform([&setting](auto value) { setting.emplace(value); });
  };
  take(receipt.first_index, terms.first_index,
       [&terms](auto text) { return read_index(terms.scheme->first_index, text); });
  take(receipt.dice, terms.dice, [](auto text) { return read_setting("dice", text, 1, limit::dice); });
  take(receipt.sides, terms.sides, [](auto text) { return read_setting("sides", text, 2, limit::sides); });
  take(receipt.commit_over, terms.commit_over, read_form);

  const Scheme& scheme = *terms.scheme;
  const char* fixed = scheme.shape.decimal && !is_blank(receipt.totals) ? "totals" : nullptr;
  if (scheme.has_fixed_shape && terms.shape() != scheme.shape)
    fixed = terms.shape().dice == scheme.dice ? "sides" : "dice";
  if (!outcome || fixed == nullptr) return outcome;
  return refuse(code::setting_not_for_scheme, {{"field", fixed}, {"scheme", scheme.name}});
}

}  // namespace

bool is_live(const Receipt& receipt) { return says_live("scheme", receipt.scheme); }

Expected<Index> read_index(Index usual, std::string_view text) {
  const std::string lower = lower_case(unwrap(text));
  if (lower.empty()) return usual;
  const bool opening = usual.opening && lower.starts_with("open:");
  const bool turn = usual.opening && !opening;
  const std::size_t prefix = opening || (turn && lower.starts_with("turn:")) ? 5 : 0;
  return read_setting("firstIndex", std::string_view(lower).substr(prefix), turn ? 1 : 0, limit::index)
      .transform([opening](std::uint64_t number) { return Index{number, opening}; });
}

Expected<Terms> read_terms(const Receipt& receipt, SchemeReader scheme_reader) {
  const auto scheme =
      check_sizes(receipt).and_then([&] { return is_live(receipt) ? live_scheme() : scheme_reader(receipt); });
  if (!scheme) return std::unexpected(scheme.error());
  Terms terms;
  terms.name_scheme(*scheme);
  if (is_blank(receipt.scheme) && (*scheme)->description.empty()) terms.formula.reset();
  if (!is_blank(receipt.commitment))
    terms.commitment = read_commitment(receipt.commitment).value_or(receipt.commitment);
  if (!is_blank(receipt.server_seed))
    terms.server_seed = terms.is_live() ? lower_case(unwrap(receipt.server_seed)) : receipt.server_seed;
  terms.client_seed = unless_empty(receipt.client_seed);
  terms.client_seed2 = unless_empty(receipt.client_seed2);
  terms.salt = unless_empty(trim(receipt.salt));
  return take_settings(receipt, terms).transform([&terms] { return std::move(terms); });
}

Shape listed_shape(const Receipt& receipt, const Terms& terms) {
  Shape shape = terms.shape();
  shape.summed = !is_blank(receipt.totals) && is_blank(receipt.rolls);
  return shape;
}

Expected<Game> read_without_list(const Receipt& receipt, SchemeReader scheme_reader) {
  auto terms = read_terms(receipt, scheme_reader);
  if (!terms) return std::unexpected(terms.error());
  Game game{std::move(*terms)};
  game.operator_key = plain_hex(receipt.operator_key);
  game.game_id = receipt.game_id;
  game.signature = plain_hex(receipt.operator_signature);
  for (const Term needed : {&Receipt::commitment, &Receipt::seats}) {
    if (game.is_live() && is_blank(receipt.*needed)) return refuse(code::missing_field, {{"field", key_of(needed)}});
  }
  return (trim(receipt.seats).empty() ? Expected<void>{} : read_seats(receipt.seats, game))
      .and_then([&] { return read_turns(receipt, game); })
      .transform([&game] { return std::move(game); });
}

Expected<Game> read_game(const Receipt& receipt, SchemeReader scheme_reader, std::optional<Shape> shape) {
  auto game = read_without_list(receipt, scheme_reader);
  if (!game) return game;
  const Terms& terms = game->terms;
  if (!terms.commitment) return refuse(code::missing_field, {{"field", "commitment"}});
  if (!shape || terms.formula || terms.dice || terms.sides) shape = terms.shape();
  auto rolls = read_commitment(receipt.commitment).and_then([&](const std::string&) {
    return read_rolls_or_totals(receipt.rolls, receipt.totals, *shape);
  });
  if (!rolls) return std::unexpected(rolls.error());
  if (rolls->size() > 0) game->list_of(0, *shape).rolls = std::move(*rolls);
  return game;
}

void settle_reveal(Game& game) {
  game.has_every_roll = game.is_final() && !game.lists.empty();
  for (Seat& seat : game.seats) {
    if (game.is_table() && !game.is_final()) seat.seed.reset();
  }
}

// The other values stay as they are written, so that a link says no more than its receipt did.
Expected<std::string> write_link(Receipt receipt, std::string_view page_url, bool typed) {
  return read_without_list(receipt).transform([&](const Game& game) {
    const Shape shape = listed_shape(receipt, game.terms);
    std::string& list = shape.summed ? receipt.totals : receipt.rolls;
    if (const auto rolls = read_rolls(list, shape)) list = format_rolls(*rolls);
    receipt.seats = write_game(game).seats;
    if (game.is_live()) receipt = write_game(game);
    return std::string(page_url.substr(0, page_url.find('#'))) + fragment_of(receipt, typed);
  });
}

}  // namespace fairdice
