#include "read/pin.hpp"
#include "wire.hpp"

namespace fairdice::binding {
namespace {

// The seats as a pin keeps them: names and seals alone.
Expected<Receipt> terms_to_pin(Receipt receipt) {
  if (receipt.seats.empty()) return pin_terms(receipt);
  return read_seats(receipt.seats).and_then([&receipt](std::vector<Seat>&& seats) {
    for (Seat& seat : seats) seat = {seat.name, seat.seal, "", {}};
    receipt.seats = write_seats(seats);
    return pin_terms(receipt);
  });
}

}  // namespace

void bind_pins() {
  Object<Pin>("Pin")
      .in<&Pin::terms>("terms")
      .in<&Pin::has_client_seed>("hasClientSeed")
      .in<&Pin::offered_seed>("offeredSeed")
      .in<&Pin::pinned_at>("pinnedAt")
      .in<&Pin::accepted_at>("acceptedAt")
      .in<&Pin::revealed_at>("revealedAt")
      .in<&Pin::seat>("seat")
      .in<&Pin::signed_terms>("signed");
  define<terms_to_pin>("pinTerms");
  define<merge_records>("mergePins");
  define<is_void>("isVoid");
}

}  // namespace fairdice::binding
