#include "seating.hpp"

#include "sha256.hpp"

namespace fairdice {
namespace {

std::string json_member(std::string_view key, const std::string& value) {
  return value.empty() ? "" : "," + json_string(key) + ":" + json_string(value);
}

std::string json_object(const std::string& members) { return "{" + members.substr(members.empty() ? 0 : 1) + "}"; }

std::string json_lists(std::string_view key, const Seat& seat, bool summed) {
  std::string members;
  for (const Rolls& rolls : seat.rolls) {
    if (rolls.shape.summed == summed)
      members += "," + json_string(shape_name(rolls.shape)) + ":" + json_string(format_rolls(rolls));
  }
  return members.empty() ? "" : "," + json_string(key) + ":" + json_object(members);
}

}  // namespace

Rolls& Seat::rolls_of(Shape shape) {
  const auto size_of = [](const Rolls& list) { return std::pair{list.shape.dice, list.shape.sides}; };
  const std::pair size{shape.dice, shape.sides};
  const auto place = std::ranges::lower_bound(rolls, size, {}, size_of);
  return place != rolls.end() && size_of(*place) == size ? *place : *rolls.insert(place, {shape, {}});
}

bool is_seat_seed(std::string_view seed) {
  return seed.size() >= 32 && seed.size() <= 128 && seed.find_first_not_of("0123456789abcdef") == std::string::npos;
}

std::string seal_of(std::string_view commitment, std::size_t seat, std::string_view seed) {
  return sha256_hex(std::string(commitment) + ":" + decimal(seat) + ":" + std::string(seed));
}

std::string shape_name(Shape shape) { return decimal(shape.dice) + "d" + decimal(shape.sides); }

std::string client_seed_at(std::span<const Seat> seats, std::size_t seat, Shape shape) {
  std::string seeds;
  for (const Seat& each : seats) seeds.append(&each == seats.data() ? "" : ":").append(each.seed);
  return sha256_hex(seeds) + ":" + decimal(seat) + ":" + shape_name(shape);
}

std::string write_seats(std::span<const Seat> seats) {
  std::string list;
  for (const Seat& seat : seats) {
    list += list.empty() ? "" : ",";
    list += json_object(json_member("name", seat.name) + json_member("seal", seat.seal) +
                        json_member("root", seat.root) + json_member("seed", seat.seed) +
                        json_lists("rolls", seat, false) + json_lists("totals", seat, true));
  }
  return "[" + list + "]";
}

}  // namespace fairdice
