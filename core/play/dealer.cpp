#include "dealer.hpp"

#include <sys/random.h>
#include <unistd.h>

#include "../formulas/self_test.hpp"
#include "../report/codes.hpp"
#include "../report/limits.hpp"
#include "../text/unicode.hpp"
#include "saved.hpp"

namespace fairdice {
namespace {

constexpr std::string_view state_format = "fairdice-dealer-1";

Expected<Shape> checked_shape(std::string_view dice, std::string_view sides) {
  if (!self_test_passed()) return refuse(code::self_test_failed);
  Receipt receipt;
  receipt.dice = dice;
  receipt.sides = sides;
  return read_settings(receipt).transform([](const Derivation& stated) { return stated.shape; });
}

}  // namespace

Expected<std::string> random_seed() {
  Bytes32 seed{};
  if (getentropy(seed.data(), seed.size()) != 0) return refuse(code::no_entropy);
  return to_hex(seed);
}

std::vector<unsigned> faces_from_one(const Rolls& rolls) {
  std::vector<unsigned> faces(rolls.cells.begin(), rolls.cells.end());
  for (unsigned& face : faces) ++face;
  return faces;
}

Expected<Shape> dealer_shape(const Receipt& settings) {
  const auto stated = read_settings(settings);
  if (!stated) return std::unexpected(stated.error());
  if (!settings.seats.empty()) return refuse(code::not_for_dealer, {{"field", "seats"}});
  Derivation plain;
  plain.shape = stated->shape;
  const Receipt asked = spell_out(*stated);
  const Receipt given = spell_out(plain);
  for (const auto& [key, field] : receipt_fields) {
    if (asked.*field != given.*field) return refuse(code::not_for_dealer, {{"field", key}});
  }
  return stated->shape;
}

Expected<Dealer> Dealer::create(Shape shape) {
  const auto checked = checked_shape(decimal(shape.dice), decimal(shape.sides));
  if (!checked) return std::unexpected(checked.error());
  const auto seed = random_seed();
  if (!seed) return std::unexpected(seed.error());
  Dealer dealer;
  dealer.game_.shape = *checked;
  dealer.game_.server_seed = *seed;
  return dealer;
}

std::string Dealer::publish() {
  stage_ = std::max(stage_, Stage::published);
  return to_hex(sha256(bytes_of(game_.server_seed)));
}

Expected<void> Dealer::accept_client_seed(std::string_view client_seed) {
  if (stage_ == Stage::drawn) return refuse(code::dealer_unpublished);
  if (stage_ == Stage::revealed) return refuse(code::dealer_revealed);
  if (stage_ == Stage::seeded)
    return client_seed == game_.client_seed ? Expected<void>{} : refuse(code::dealer_seed_fixed);
  if (client_seed.size() > limit::seed_bytes)
    return refuse(code::too_long, {{"field", "clientSeed"}, {"limit", limit::seed_bytes}});
  // The verifier would hold such a seed against the operator.
  if (client_seed.empty() || has_hidden(client_seed))
    return refuse(code::dealer_seed_unclear, {{"field", "clientSeed"}, {"value", excerpt(client_seed)}});
  game_.client_seed = client_seed;
  stage_ = Stage::seeded;
  return {};
}

Expected<std::vector<unsigned>> Dealer::roll() {
  if (stage_ == Stage::revealed) return refuse(code::dealer_revealed);
  if (stage_ != Stage::seeded) return refuse(code::dealer_no_client_seed);
  if (const auto extent = check_extent({}, rolled_ + 1, game_.shape); !extent) return std::unexpected(extent.error());
  return faces_from_one(Roller(game_).rolls(rolled_++, 1));
}

Expected<std::vector<std::vector<unsigned>>> Dealer::opening_roll() {
  if (game_.shape.dice != 2) return refuse(code::needs_two_dice, {{"field", "dice"}});
  std::vector<std::vector<unsigned>> rolls;
  while (rolls.empty() || rolls.back()[0] == rolls.back()[1]) {
    const auto faces = roll();
    if (!faces) return std::unexpected(faces.error());
    rolls.push_back(*faces);
  }
  return rolls;
}

std::string Dealer::reveal() {
  stage_ = Stage::revealed;
  return game_.server_seed;
}

Expected<Receipt> Dealer::receipt() const {
  if (stage_ != Stage::revealed) return refuse(code::dealer_not_revealed);
  Receipt receipt;
  receipt.commitment = to_hex(sha256(bytes_of(game_.server_seed)));
  receipt.server_seed = game_.server_seed;
  receipt.client_seed = game_.client_seed;
  if (game_.shape.dice != two_dice.dice) receipt.dice = decimal(game_.shape.dice);
  if (game_.shape.sides != two_dice.sides) receipt.sides = decimal(game_.shape.sides);
  receipt.rolls = format_rolls(Roller(game_, rolled_).rolls(0, rolled_));
  return receipt;
}

std::string Dealer::save() const {
  return with_checksum({std::string(state_format), decimal(static_cast<unsigned>(stage_)), decimal(game_.shape.dice),
                        decimal(game_.shape.sides), decimal(rolled_), game_.server_seed,
                        to_hex(bytes_of(game_.client_seed))});
}

Expected<Dealer> Dealer::resume(std::string_view saved) {
  const std::vector<std::string_view> found = saved_parts(saved);
  std::array<std::string_view, 7> parts;
  if (found.size() != parts.size()) return refuse(code::dealer_state);
  std::ranges::copy(found, parts.begin());
  const auto [format, stage_text, dice, sides, rolled_text, server_seed, client_hex] = parts;
  const auto stage = read_number(stage_text, static_cast<unsigned>(Stage::revealed));
  const auto rolled = read_number(rolled_text, limit::rolls);
  const auto client_seed = decode_hex(client_hex);
  if (format != state_format || !stage || !rolled || !client_seed) return refuse(code::dealer_state);
  const auto shape = checked_shape(dice, sides);
  if (!shape) return std::unexpected(shape.error());
  if (!check_extent({}, *rolled, *shape)) return refuse(code::dealer_state);
  Dealer dealer;
  dealer.game_ = {&default_formula(), std::string(server_seed), *client_seed, "", {}, *shape};
  dealer.stage_ = static_cast<Stage>(*stage);
  dealer.rolled_ = *rolled;
  return dealer;
}

}  // namespace fairdice
