#include "seating.hpp"

#include "sha256.hpp"

namespace fairdice {
namespace {

std::string with_colons(std::span<const SealedSeed> seats, std::string SealedSeed::* part) {
  std::string text;
  for (const SealedSeed& seat : seats) text.append(&seat == seats.data() ? "" : ":").append(seat.*part);
  return text;
}

}  // namespace

bool is_seat_seed(std::string_view seed) {
  return seed.size() >= 32 && seed.size() <= 128 && seed.find_first_not_of("0123456789abcdef") == std::string::npos;
}

std::string seal_of(std::string_view commitment, std::size_t seat, std::string_view seed) {
  return to_hex(sha256(bytes_of(std::string(commitment) + ":" + decimal(seat) + ":" + std::string(seed))));
}

std::string shape_name(Shape shape) { return decimal(shape.dice) + "d" + decimal(shape.sides); }

std::string client_seed_at(const Seating& seating, Shape shape) {
  const std::string table_seed = to_hex(sha256(bytes_of(with_colons(seating.seats, &SealedSeed::seed))));
  return table_seed + ":" + decimal(seating.seat) + ":" + shape_name(shape);
}

std::string seals_of(std::span<const SealedSeed> seats) { return with_colons(seats, &SealedSeed::seal); }

}  // namespace fairdice
