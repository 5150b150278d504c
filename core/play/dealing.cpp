#include "dealing.hpp"

#include <sys/random.h>
#include <unistd.h>

namespace fairdice {
namespace {

constexpr std::size_t chain_stride = 128;
constexpr std::size_t value_digits = 64;

}  // namespace

Expected<std::string> random_seed() {
  Bytes32 seed{};
  if (getentropy(seed.data(), seed.size()) != 0) return refuse(code::no_entropy);
  return to_hex(seed);
}

Expected<std::string> draw_chain() {
  auto chain = random_seed();
  while (chain && !is_chain(*chain)) chain->insert(0, value_before(chain->substr(0, value_digits), chain_stride));
  return chain;
}

bool is_chain(std::string_view chain) { return chain.size() == value_digits * most_turns / chain_stride; }

std::string chain_value(const std::string& chain, std::size_t k) {
  const std::size_t above = std::max<std::size_t>(1, (k + chain_stride - 1) / chain_stride);
  return value_before(chain.substr((above - 1) * value_digits, value_digits), (above * chain_stride) - k);
}

Expected<std::size_t> add_seat(Game& game, std::string_view name) {
  const auto read = read_seat_name(name);
  if (!read) return std::unexpected(at_seat(read.error(), game.seats.size() + 1, ""));
  game.seats.push_back({*read});
  const auto fits = check_seats(game, 1);
  if (!fits) game.seats.pop_back();
  return fits.transform([&game] { return game.seats.size(); });
}

Expected<SeatSet> seat_set(const std::vector<std::size_t>& numbers, std::size_t count) {
  SeatSet set = 0;
  for (const std::size_t number : numbers) {
    if (number < 1 || number > count) return refuse(code::no_such_seat, {{"number", number}, {"count", count}});
    set |= seat_bit(number);
  }
  return set;
}

std::unexpected<Finding> refuse_at(const Game& game, std::size_t seat, const Finding& finding) {
  return std::unexpected(at_seat(finding, seat, game.seats[seat - 1].name));
}

std::vector<unsigned> faces_from_one(Bytes roll) {
  std::vector<unsigned> faces(roll.begin(), roll.end());
  for (unsigned& face : faces) ++face;
  return faces;
}

}  // namespace fairdice
