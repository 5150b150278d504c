#include <utility>

#include "../read/commitment.hpp"
#include "dealer.hpp"
#include "saved.hpp"

namespace fairdice {

constexpr const char* table_format = "fairdice-table-1";

Expected<SealedSeed> draw_seed(std::string_view commitment, std::size_t seat) {
  const auto hash = seat_set({seat}, most_seats).and_then([&](SeatSet) { return read_commitment(commitment); });
  if (!hash) return std::unexpected(hash.error());
  return random_seed().transform([&](const std::string& seed) { return SealedSeed{seal_of(*hash, seat, seed), seed}; });
}

Expected<TableDealer> TableDealer::create() {
  return random_seed().and_then(
      [](const std::string& seed) { return resume(with_checksum({table_format, "0", seed})); });
}

Expected<SeatSet> TableDealer::seats_in_play(const std::vector<std::size_t>& numbers) const {
  return stage_ == Stage::revealed ? refuse(code::dealer_revealed) : seat_set(numbers, game_.seats.size());
}

Expected<std::size_t> TableDealer::seat(std::string_view name) {
  return stage_ >= Stage::bound ? refuse(code::dealer_table_closed) : add_seat(game_, name);
}

Expected<void> TableDealer::accept_seal(std::size_t number, std::string_view seal) {
  if (const auto known = seats_in_play({number}); !known) return std::unexpected(known.error());
  if (stage_ == Stage::drawn) return refuse(code::dealer_unpublished);
  const auto read = read_seal(seal);
  if (!read || read->empty()) return refuse_at(game_, number, read ? code::dealer_no_seal : read.error());
  // Until the seals are shown no seed is known, so a player may still send another.
  if (stage_ == Stage::bound && *read != game_.hash_of(number))
    return refuse_at(game_, number, code::dealer_seal_fixed);
  Game sealed = game_;
  sealed.hash_of(number) = *read;
  return check_seats(sealed, 1).transform([&] { game_ = std::move(sealed); });
}

Expected<Receipt> TableDealer::show_seals() {
  if (stage_ == Stage::revealed) return refuse(code::dealer_revealed);
  if (const auto enough = check_seats(game_, 2); !enough) return std::unexpected(enough.error());
  for (std::size_t number = 1; number <= game_.seats.size(); ++number) {
    if (!game_.hash_of(number)) return refuse_at(game_, number, code::dealer_no_seal);
  }
  stage_ = Stage::bound;
  return progress();
}

Expected<void> TableDealer::accept_seed(std::size_t number, std::string_view seed) {
  if (const auto known = seats_in_play({number}); !known) return std::unexpected(known.error());
  if (stage_ != Stage::bound) return refuse(code::dealer_seals_unshown);
  const auto read = read_seat_seed(seed);
  if (!read || read->empty() || hash_for(game_, number, *read) != game_.hash_of(number))
    return refuse_at(game_, number, read ? code::dealer_seed_unsealed : read.error());
  game_.secret_of(number) = *read;
  return {};
}

Expected<std::vector<unsigned>> TableDealer::roll(std::size_t number, std::string_view shape) {
  const auto read = seats_in_play({number}).and_then([shape](SeatSet) { return read_shape_name(shape); });
  if (!read) return std::unexpected(read.error());
  for (std::size_t seat = 1; seat <= game_.seats.size(); ++seat) {
    if (!game_.secret_of(seat)) return refuse_at(game_, seat, code::dealer_no_seed);
  }
  std::uint64_t dice = read->dice;
  for (const Shown& list : game_.lists) dice += list.rolls.shape.dice * count_of(list);
  const bool has_every_shape =
      std::cmp_equal(std::ranges::count(game_.lists, number, &Shown::seat), limit::seat_shapes);
  if (dice > limit::table_dice || (has_every_shape && game_.find_list(number, *read) == nullptr))
    return refuse(code::dealer_table_full, {{"limit", limit::table_dice}, {"count", limit::seat_shapes}});
  return roll_next(game_.list_of(number, *read));
}

Expected<std::vector<std::vector<unsigned>>> TableDealer::opening_roll(std::size_t one, std::size_t other) {
  if (const auto known = seats_in_play({one, other}); !known) return std::unexpected(known.error());
  if (one == other) return refuse_at(game_, one, {code::seat_twice, {{"field", "seat"}, {"otherSeat", one}}});
  std::vector<std::vector<unsigned>> pairs;
  while (pairs.empty() || pairs.back()[0] == pairs.back()[1]) {
    const auto first = roll(one, "1d6");
    const auto second = first ? roll(other, "1d6") : first;
    if (!second) return std::unexpected(second.error());
    pairs.push_back({first->front(), second->front()});
  }
  return pairs;
}

// After three parts, each seat has four: its name, its seal, its seed, and counts such as "1d6=2,2d6=9,".
std::string TableDealer::save() const {
  std::vector<std::string> parts{table_format, decimal(std::to_underlying(stage_)),
                                 game_.terms.server_seed.value_or("")};
  for (const auto& [name, seal, seed] : game_.seats)
    parts.insert(parts.end(), {to_hex(bytes_of(name)), seal.value_or(""), seed.value_or(""), ""});
  for (const Shown& list : game_.lists)
    parts[2 + (4 * list.seat)] += shape_name(list.rolls.shape) + "=" + decimal(count_of(list)) + ",";
  return with_checksum(parts);
}

Expected<TableDealer> TableDealer::resume(std::string_view saved) {
  const std::vector<std::string_view> parts = saved_parts(saved);
  if (parts.size() % 4 != 3 || parts[0] != table_format) return refuse(code::dealer_state);
  TableDealer dealer;
  for (auto seat = std::span(parts).subspan(3); !seat.empty(); seat = seat.subspan(4)) {
    const auto name = decode_hex(seat[0]);
    if (!name) return refuse(code::dealer_state);
    dealer.game_.seats.push_back({*name, unless_empty(seat[1]), unless_empty(seat[2])});
    for (const std::string_view counted : split(seat[3], ",")) {
      const auto shape = read_shape_name(counted.substr(0, counted.find('=')));
      const auto count = read_number(counted.substr(counted.find('=') + 1), limit::table_dice);
      if (!shape || !count) return refuse(code::dealer_state);
      dealer.game_.list_of(dealer.game_.seats.size(), *shape).start = Index{*count};
    }
  }
  return dealer.restore(parts[1], parts[2]).transform([&dealer] { return dealer; });
}

}  // namespace fairdice
