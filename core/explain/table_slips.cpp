#include "field_slips.hpp"

#include "../report/codes.hpp"
#include "../text/unicode.hpp"

namespace fairdice {
namespace {

// A seal is a commitment to the text that it hashes, and is mended like one. Gives the field that had the typo.
const char* mend_seat(const std::string& commitment, std::size_t number, Seat& seat) {
  if (seat.seal.empty() || seat.seed.empty() || seal_of(commitment, number, seat.seed) == seat.seal) return nullptr;
  const std::string start = commitment + ":" + decimal(number) + ":";
  const auto fits = [&](const std::string& seed) { return seal_of(commitment, number, seed) == seat.seal; };
  Receipt sealed;
  sealed.commitment = seat.seal;
  sealed.server_seed = start + seat.seed;
  if (!mend_fields(sealed, false).empty() && sealed.server_seed == start + seat.seed) {
    seat.seal = sealed.commitment;
    return "seal";
  }
  const auto seed = near_hex(seat.seed, fits);
  if (!seed || !is_seat_seed(*seed)) return nullptr;
  seat.seed = *seed;
  return "seed";
}

// A seal hashes its seat's number, so it tells where a seat belongs that was listed by rank or by name.
bool mend_order(const std::string& commitment, std::vector<Seat>& seats) {
  std::vector<Seat> in_order;
  bool has_moved = false;
  for (std::size_t number = 1; number <= seats.size(); ++number) {
    const auto belongs = [&](const Seat& seat) { return seal_of(commitment, number, seat.seed) == seat.seal; };
    const auto found = std::ranges::find_if(seats, belongs);
    if (found == seats.end()) return false;
    has_moved |= &*found != &seats[number - 1];
    in_order.push_back(*found);
  }
  seats = std::move(in_order);
  return has_moved;
}

}  // namespace

std::vector<Finding> mend_table(Receipt& receipt, std::vector<Seat>& seats, bool thorough) {
  const Receipt original = receipt;
  std::vector<Finding> slips = mend_fields(receipt, thorough);
  const bool said_bytes = lower_case(unwrap(original.commit_over)) == "bytes";
  if (receipt.commit_over != original.commit_over && said_bytes != (receipt.commit_over == "bytes")) {
    slips.push_back({code::commit_over, {{"value", receipt.commit_over}}});
  } else {
    receipt.commit_over = original.commit_over;
  }
  const auto commitment = read_commitment(receipt.commitment);
  if (commitment && mend_order(*commitment, seats)) {
    slips.push_back({code::seat_typo, {{"field", "seats"}}});
    receipt.seats = write_seats(seats);
  }
  for (std::size_t at = 0; at < seats.size() && commitment && thorough; ++at) {
    const char* field = mend_seat(*commitment, at + 1, seats[at]);
    if (field == nullptr) continue;
    slips.push_back(at_seat({code::seat_typo, {{"field", field}}}, at + 1, seats[at].name));
    receipt.seats = write_seats(seats);
  }
  for (Finding& slip : slips) slip.fix = fix_from(original, receipt);
  return slips;
}

}  // namespace fairdice
