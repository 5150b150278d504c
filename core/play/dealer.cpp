#include "dealer.hpp"

#include <utility>

#include "../formulas/roller.hpp"
#include "../formulas/self_test.hpp"
#include "../read/roll_list.hpp"
#include "saved.hpp"

namespace fairdice {

constexpr const char* dealer_format = "fairdice-dealer-1";

Expected<void> Dealing::restore(std::string_view stage, std::string_view server_seed) {
  if (!self_test_passed()) return refuse(code::self_test_failed);
  const auto number = read_number(stage, std::to_underlying(Stage::revealed));
  if (!number) return refuse(code::dealer_state);
  stage_ = static_cast<Stage>(*number);
  game_.terms.server_seed = server_seed;
  game_.terms.commitment = sha256_hex(server_seed);
  return {};
}

std::string Dealing::publish() {
  stage_ = std::max(stage_, Stage::published);
  return game_.terms.commitment.value_or("");
}

std::string Dealing::reveal() {
  stage_ = Stage::revealed;
  return game_.terms.server_seed.value_or("");
}

std::vector<unsigned> Dealing::roll_next(Shown& list) const {
  const Rolls roll = Dice(game_).rolls(list, 0, 1);
  list.start = Index{count_of(list) + 1};
  return faces_from_one(roll.cells);
}

Expected<Receipt> Dealing::written(bool with_seeds) const {
  Game shown = game_;
  shown.terms = game_.terms.without_defaults();
  for (Shown& list : shown.lists) {
    const auto count = static_cast<std::size_t>(count_of(list));
    list.start.reset();
    list.rolls = Roller(Dice(game_).terms_for(list), list.rolls.shape, count).rolls(0, count);
  }
  for (std::size_t party = 0; party <= shown.seats.size(); ++party) {
    if (!with_seeds) shown.secret_of(party).reset();
    if (party > 0 && stage_ < Stage::bound) shown.hash_of(party).reset();
  }
  // Only a game with one seed has its dice among its terms.
  return check_seats(shown, game_.terms.dice ? 0 : 2).transform([&shown] { return write_game(shown); });
}

Expected<Shape> dealer_shape(const Receipt& settings) {
  return read_terms(settings).and_then([&settings](const Terms& terms) -> Expected<Shape> {
    Receipt asked = write_terms(terms.without_defaults());
    asked.commitment = asked.dice = asked.sides = asked.salt = "";
    asked.seats = settings.seats;
    for (const auto& [key, field] : all_fields) {
      if (!(asked.*field).empty()) return refuse(code::not_for_dealer, {{"field", key}});
    }
    return terms.shape();
  });
}

Expected<Dealer> Dealer::create(Shape shape) {
  return random_seed().and_then([shape](const std::string& seed) {
    return resume(with_checksum({dealer_format, "0", decimal(shape.dice), decimal(shape.sides), "0", seed, ""}));
  });
}

Expected<void> Dealer::accept_client_seed(std::string_view client_seed) {
  auto& fixed = game_.terms.client_seed;
  if (stage_ == Stage::drawn) return refuse(code::dealer_unpublished);
  if (stage_ == Stage::revealed) return refuse(code::dealer_revealed);
  if (stage_ == Stage::bound) return client_seed == fixed ? Expected<void>{} : refuse(code::dealer_seed_fixed);
  if (client_seed.size() > limit::seed_bytes)
    return refuse(code::too_long, {{"field", "clientSeed"}, {"limit", limit::seed_bytes}});
  // The verifier would hold such a seed against the operator.
  if (client_seed.empty() || has_hidden(client_seed))
    return refuse(code::dealer_seed_unclear, {{"field", "clientSeed"}, {"value", excerpt(client_seed)}});
  fixed = client_seed;
  stage_ = Stage::bound;
  return {};
}

Expected<std::vector<unsigned>> Dealer::roll() {
  if (stage_ == Stage::revealed) return refuse(code::dealer_revealed);
  if (stage_ != Stage::bound) return refuse(code::dealer_no_client_seed);
  Shown& list = game_.lists.front();
  return check_extent({}, count_of(list) + 1, list.rolls.shape).transform([&] { return roll_next(list); });
}

Expected<std::vector<std::vector<unsigned>>> Dealer::opening_roll() {
  if (game_.terms.dice != 2U) return refuse(code::needs_two_dice, {{"field", "dice"}});
  std::vector<std::vector<unsigned>> rolls;
  while (rolls.empty() || rolls.back()[0] == rolls.back()[1]) {
    const auto faces = roll();
    if (!faces) return std::unexpected(faces.error());
    rolls.push_back(*faces);
  }
  return rolls;
}

std::string Dealer::save() const {
  const Shown& list = game_.lists.front();
  return with_checksum({dealer_format, decimal(std::to_underlying(stage_)), decimal(list.rolls.shape.dice),
                        decimal(list.rolls.shape.sides), decimal(count_of(list)), game_.terms.server_seed.value_or(""),
                        to_hex(bytes_of(game_.terms.client_seed.value_or("")))});
}

Expected<Dealer> Dealer::resume(std::string_view saved) {
  const std::vector<std::string_view> parts = saved_parts(saved);
  if (parts.size() != 7 || parts[0] != dealer_format) return refuse(code::dealer_state);
  Receipt settings;
  std::tie(settings.dice, settings.sides) = std::pair{parts[2], parts[3]};
  const auto shape = dealer_shape(settings);
  if (!shape) return std::unexpected(shape.error());
  const auto rolled = read_number(parts[4], limit::rolls);
  const auto client_seed = decode_hex(parts[6]);
  if (!rolled || !client_seed || !check_extent({}, *rolled, *shape)) return refuse(code::dealer_state);
  Dealer dealer;
  dealer.game_.terms = {.client_seed = client_seed, .dice = shape->dice, .sides = shape->sides};
  dealer.game_.list_of(0, *shape).start = Index{*rolled};
  return dealer.restore(parts[1], parts[5]).transform([&dealer] { return dealer; });
}

}  // namespace fairdice
