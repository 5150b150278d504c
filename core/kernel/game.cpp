#include "game.hpp"

#include <tuple>

namespace fairdice {
namespace {

auto order_of(const Shown& list) { return std::tuple{list.seat, list.rolls.shape.dice, list.rolls.shape.sides}; }

}  // namespace

std::vector<std::size_t> seats_of(SeatSet set) {
  std::vector<std::size_t> seats;
  for (std::size_t seat = 1; seat <= most_seats; ++seat) {
    if ((set & seat_bit(seat)) != 0) seats.push_back(seat);
  }
  return seats;
}

std::size_t Game::rolls() const {
  std::size_t count = 0;
  for (const Shown& list : lists) count += list.rolls.size();
  return count;
}

const Shown* Game::find_list(std::size_t seat, Shape shape) const {
  const std::tuple wanted{seat, shape.dice, shape.sides};
  const auto found = std::ranges::lower_bound(lists, wanted, {}, order_of);
  return found != lists.end() && order_of(*found) == wanted ? &*found : nullptr;
}

Shown& Game::list_of(std::size_t seat, Shape shape) {
  const auto place = std::ranges::lower_bound(lists, std::tuple{seat, shape.dice, shape.sides}, {}, order_of);
  return find_list(seat, shape) != nullptr ? *place : *lists.insert(place, {{shape, {}}, seat});
}

void Game::add_turn(Turn turn, Bytes roll) {
  Shown& list = list_of(turn.seat, turn.shape);
  turn.position = list.rolls.size();
  turns.push_back(std::move(turn));
  list.rolls.cells.insert(list.rolls.cells.end(), roll.begin(), roll.end());
  list.places.push_back({last_turn()});
}

bool Game::takes_part(std::size_t party, const Turn& turn) const {
  return party == 0 || (seats[party - 1].seal && (turn.without & seat_bit(party)) == 0);
}

std::size_t Game::last_turn_with(std::size_t party) const {
  std::size_t k = turns.size();
  while (k > 0 && !takes_part(party, turns[k - 1])) --k;
  return k == 0 ? 0 : turns_before() + k;
}

}  // namespace fairdice
