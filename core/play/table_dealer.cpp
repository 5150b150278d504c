#include "table_dealer.hpp"

#include "../read/commitment.hpp"
#include "../report/codes.hpp"
#include "../report/limits.hpp"
#include "../text/bytes.hpp"

namespace fairdice {
namespace {

constexpr std::string_view table_format = "fairdice-table-1";
constexpr std::size_t parts_before_seats = 3;
constexpr std::size_t parts_of_seat = 4;

}  // namespace

Expected<SealedSeed> draw_seed(std::string_view commitment, std::size_t seat) {
  if (seat < 1 || seat > limit::seats) return refuse(code::no_such_seat, {{"number", seat}, {"count", limit::seats}});
  return read_commitment(commitment).and_then([seat](const std::string& hash) {
    return random_seed().transform(
        [&](const std::string& seed) { return SealedSeed{seal_of(hash, seat, seed), seed}; });
  });
}

Expected<TableDealer> TableDealer::create() {
  TableDealer dealer;
  return dealer.draw().transform([&dealer] { return dealer; });
}

Finding TableDealer::about(const Code& code, std::size_t number) const {
  return at_seat({code}, number, table_.seats[number - 1].name);
}

Expected<void> TableDealer::check_seat(std::size_t number) const {
  if (stage_ == Stage::revealed) return refuse(code::dealer_revealed);
  if (number < 1 || number > table_.seats.size())
    return refuse(code::no_such_seat, {{"number", number}, {"count", table_.seats.size()}});
  return {};
}

Expected<std::size_t> TableDealer::seat(std::string_view name) {
  if (stage_ >= Stage::bound) return refuse(code::dealer_table_closed);
  const auto read = read_seat_name(name);
  if (!read) return std::unexpected(at_seat(read.error(), table_.seats.size() + 1, ""));
  Game table = table_;
  table.seats.push_back({*read});
  return check_seats(table, 1).transform([&] {
    table_ = std::move(table);
    counts_.emplace_back();
    return table_.seats.size();
  });
}

Expected<void> TableDealer::accept_seal(std::size_t number, std::string_view seal) {
  if (const auto known = check_seat(number); !known) return known;
  if (stage_ == Stage::drawn) return refuse(code::dealer_unpublished);
  Game table = table_;
  Seat& own = table.seats[number - 1];
  const auto read = read_seal(seal);
  if (!read) return std::unexpected(at_seat(read.error(), number, own.name));
  if (read->empty()) return std::unexpected(about(code::dealer_no_seal, number));
  // Until the seals are shown no seed is known, so a player may still send another.
  if (stage_ == Stage::bound && *read != own.seal) return std::unexpected(about(code::dealer_seal_fixed, number));
  own.seal = *read;
  return check_seats(table, 1).transform([&] { table_ = std::move(table); });
}

Expected<Receipt> TableDealer::show_seals() {
  if (stage_ == Stage::revealed) return refuse(code::dealer_revealed);
  if (const auto enough = check_seats(table_, 2); !enough) return std::unexpected(enough.error());
  for (std::size_t number = 1; number <= table_.seats.size(); ++number) {
    if (!table_.hash_of(number)) return std::unexpected(about(code::dealer_no_seal, number));
  }
  stage_ = Stage::bound;
  return progress();
}

Expected<void> TableDealer::accept_seed(std::size_t number, std::string_view seed) {
  if (const auto known = check_seat(number); !known) return known;
  if (stage_ != Stage::bound) return refuse(code::dealer_seals_unshown);
  Seat& own = table_.seats[number - 1];
  const auto read = read_seat_seed(seed);
  if (!read) return std::unexpected(at_seat(read.error(), number, own.name));
  if (read->empty() || seal_of(commitment(), number, *read) != own.seal)
    return std::unexpected(about(code::dealer_seed_unsealed, number));
  own.seed = *read;
  return {};
}

Rolls TableDealer::rolls_at(std::size_t number, Shape shape, std::size_t first, std::size_t count) const {
  return derive(Dice(table_).terms_for({{shape, {}}, number}).client_seed.value_or(""), shape, first, count);
}

Expected<std::vector<unsigned>> TableDealer::roll(std::size_t number, std::string_view shape) {
  const auto read = check_seat(number).and_then([shape] { return read_shape_name(shape); });
  if (!read) return std::unexpected(read.error());
  std::size_t dice = read->dice;
  for (std::size_t at = 0; at < table_.seats.size(); ++at) {
    if (!table_.seats[at].seed) return std::unexpected(about(code::dealer_no_seed, at + 1));
    for (const auto& [size, count] : counts_[at]) dice += size.first * count;
  }
  Counts& counts = counts_[number - 1];
  const std::pair size{read->dice, read->sides};
  if (dice > limit::table_dice || (!counts.contains(size) && counts.size() == limit::seat_shapes))
    return refuse(code::dealer_table_full, {{"limit", limit::table_dice}, {"count", limit::seat_shapes}});
  return faces_from_one(rolls_at(number, *read, counts[size]++, 1));
}

Expected<std::vector<std::vector<unsigned>>> TableDealer::opening_roll(std::size_t one, std::size_t other) {
  if (const auto known = check_seat(one).and_then([&] { return check_seat(other); }); !known)
    return std::unexpected(known.error());
  if (one == other) return std::unexpected(about(code::seat_twice, one).with({{"field", "seat"}, {"otherSeat", one}}));
  std::vector<std::vector<unsigned>> pairs;
  while (pairs.empty() || pairs.back()[0] == pairs.back()[1]) {
    const auto first = roll(one, "1d6");
    const auto second = first ? roll(other, "1d6") : first;
    if (!second) return std::unexpected(second.error());
    pairs.push_back({first->front(), second->front()});
  }
  return pairs;
}

Expected<Receipt> TableDealer::written(bool with_seeds) const {
  Game game = table_;
  game.terms.commitment = commitment();
  if (with_seeds) game.terms.server_seed = server_seed_;
  for (std::size_t seat = 1; seat <= game.seats.size(); ++seat) {
    if (!with_seeds) game.secret_of(seat).reset();
    if (stage_ < Stage::bound) game.hash_of(seat).reset();
    for (const auto& [size, count] : counts_[seat - 1]) {
      const Shape shape{size.first, size.second};
      game.list_of(seat, shape).rolls = rolls_at(seat, shape, 0, count);
    }
  }
  return check_seats(game, 2).transform([&game] { return write_game(game); });
}

Expected<Receipt> TableDealer::progress() const {
  return stage_ == Stage::drawn ? refuse(code::dealer_unpublished) : written(false);
}

Expected<Receipt> TableDealer::receipt() const {
  return stage_ == Stage::revealed ? written(true) : refuse(code::dealer_not_revealed);
}

std::string TableDealer::save() const {
  std::vector<std::string> parts{std::string(table_format), decimal(static_cast<unsigned>(stage_)), server_seed_};
  for (std::size_t at = 0; at < table_.seats.size(); ++at) {
    std::string counts;
    for (const auto& [size, count] : counts_[at])
      counts += shape_name({size.first, size.second}) + "=" + decimal(count) + ",";
    parts.insert(parts.end(), {to_hex(bytes_of(table_.seats[at].name)), table_.seats[at].seal.value_or(""),
                               table_.seats[at].seed.value_or(""), counts});
  }
  return with_checksum(parts);
}

bool TableDealer::read_seat(std::span<const std::string_view, parts_of_seat> parts) {
  const auto name = decode_hex(parts[0]);
  if (!name) return false;
  table_.seats.push_back({*name, unless_empty(parts[1]), unless_empty(parts[2])});
  Counts& counts = counts_.emplace_back();
  for (std::string_view rest = parts[3]; !rest.empty();) {
    const std::size_t equals = rest.find('=');
    const std::size_t comma = rest.find(',', equals);
    if (comma == std::string_view::npos) return false;
    const auto shape = read_shape_name(rest.substr(0, equals));
    const auto count = read_number(rest.substr(equals + 1, comma - equals - 1), limit::table_dice);
    if (!shape || !count) return false;
    counts[{shape->dice, shape->sides}] = static_cast<std::size_t>(*count);
    rest.remove_prefix(comma + 1);
  }
  return true;
}

Expected<TableDealer> TableDealer::resume(std::string_view saved) {
  const std::vector<std::string_view> parts = saved_parts(saved);
  if (parts.size() % parts_of_seat != parts_before_seats || parts[0] != table_format) return refuse(code::dealer_state);
  TableDealer dealer;
  for (std::size_t at = parts_before_seats; at < parts.size(); at += parts_of_seat) {
    if (!dealer.read_seat(std::span(parts).subspan(at).first<parts_of_seat>())) return refuse(code::dealer_state);
  }
  return dealer.restore(parts[1], parts[2]).transform([&dealer] { return dealer; });
}

}  // namespace fairdice
