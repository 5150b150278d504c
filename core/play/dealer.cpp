#include "dealer.hpp"

#include "../read/roll_list.hpp"
#include "../report/codes.hpp"
#include "../report/limits.hpp"
#include "../text/unicode.hpp"

namespace fairdice {
namespace {

constexpr std::string_view state_format = "fairdice-dealer-1";

Expected<Shape> checked_shape(std::string_view dice, std::string_view sides) {
  Receipt receipt;
  receipt.dice = dice;
  receipt.sides = sides;
  return dealer_shape(receipt);
}

}  // namespace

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
  return checked_shape(decimal(shape.dice), decimal(shape.sides)).and_then([](Shape checked) {
    Dealer dealer;
    dealer.shape_ = checked;
    return dealer.draw().transform([&dealer] { return dealer; });
  });
}

Expected<void> Dealer::accept_client_seed(std::string_view client_seed) {
  if (stage_ == Stage::drawn) return refuse(code::dealer_unpublished);
  if (stage_ == Stage::revealed) return refuse(code::dealer_revealed);
  if (stage_ == Stage::bound) return client_seed == client_seed_ ? Expected<void>{} : refuse(code::dealer_seed_fixed);
  if (client_seed.size() > limit::seed_bytes)
    return refuse(code::too_long, {{"field", "clientSeed"}, {"limit", limit::seed_bytes}});
  // The verifier would hold such a seed against the operator.
  if (client_seed.empty() || has_hidden(client_seed))
    return refuse(code::dealer_seed_unclear, {{"field", "clientSeed"}, {"value", excerpt(client_seed)}});
  client_seed_ = client_seed;
  stage_ = Stage::bound;
  return {};
}

Expected<std::vector<unsigned>> Dealer::roll() {
  if (stage_ == Stage::revealed) return refuse(code::dealer_revealed);
  if (stage_ != Stage::bound) return refuse(code::dealer_no_client_seed);
  if (const auto extent = check_extent({}, rolled_ + 1, shape_); !extent) return std::unexpected(extent.error());
  return faces_from_one(derive(client_seed_, shape_, rolled_++, 1));
}

Expected<std::vector<std::vector<unsigned>>> Dealer::opening_roll() {
  if (shape_.dice != 2) return refuse(code::needs_two_dice, {{"field", "dice"}});
  std::vector<std::vector<unsigned>> rolls;
  while (rolls.empty() || rolls.back()[0] == rolls.back()[1]) {
    const auto faces = roll();
    if (!faces) return std::unexpected(faces.error());
    rolls.push_back(*faces);
  }
  return rolls;
}

Expected<Receipt> Dealer::progress() const {
  if (stage_ == Stage::drawn) return refuse(code::dealer_unpublished);
  Receipt receipt;
  receipt.commitment = commitment();
  receipt.client_seed = client_seed_;
  if (shape_.dice != two_dice.dice) receipt.dice = decimal(shape_.dice);
  if (shape_.sides != two_dice.sides) receipt.sides = decimal(shape_.sides);
  receipt.rolls = format_rolls(derive(client_seed_, shape_, 0, rolled_));
  return receipt;
}

Expected<Receipt> Dealer::receipt() const {
  if (stage_ != Stage::revealed) return refuse(code::dealer_not_revealed);
  return progress().transform([this](Receipt&& receipt) {
    receipt.server_seed = server_seed_;
    return std::move(receipt);
  });
}

std::string Dealer::save() const {
  return with_checksum({std::string(state_format), decimal(static_cast<unsigned>(stage_)), decimal(shape_.dice),
                        decimal(shape_.sides), decimal(rolled_), server_seed_, to_hex(bytes_of(client_seed_))});
}

Expected<Dealer> Dealer::resume(std::string_view saved) {
  const std::vector<std::string_view> found = saved_parts(saved);
  std::array<std::string_view, 7> parts;
  if (found.size() != parts.size()) return refuse(code::dealer_state);
  std::ranges::copy(found, parts.begin());
  const auto [format, stage, dice, sides, rolled_text, server_seed, client_hex] = parts;
  const auto rolled = read_number(rolled_text, limit::rolls);
  const auto client_seed = decode_hex(client_hex);
  if (format != state_format || !rolled || !client_seed) return refuse(code::dealer_state);
  const auto shape = checked_shape(dice, sides);
  if (!shape) return std::unexpected(shape.error());
  if (!check_extent({}, *rolled, *shape)) return refuse(code::dealer_state);
  Dealer dealer;
  dealer.client_seed_ = *client_seed;
  dealer.shape_ = *shape;
  dealer.rolled_ = static_cast<std::size_t>(*rolled);
  return dealer.restore(stage, server_seed).transform([&dealer] { return dealer; });
}

}  // namespace fairdice
