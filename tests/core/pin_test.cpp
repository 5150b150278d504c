#include "support.hpp"

namespace fairdice::testing {
namespace {

Pin pin_of(const std::string& commitment, const std::string& client_seed, double pinned_at = 10) {
  Receipt terms;
  terms.commitment = commitment;
  terms.client_seed = client_seed;
  return {pin_terms(terms).value(), true, "", pinned_at};
}

std::string against(const std::vector<Pin>& pins, bool confirmed = false) {
  return outline(verify(long_receipt(), {.confirmed = confirmed, .pins = pins}));
}

}  // namespace

TEST_CASE("the core chooses the pin that a game meets") {
  const std::string ours = long_receipt().commitment;
  const std::string other(64, 'a');
  CHECK(against({pin_of(other, "unrelated")}) == "verified:");
  CHECK(against({pin_of(other, "unrelated"), pin_of(ours, "mine")}) == "mismatch:pin-differs");
  CHECK(against({pin_of(other, "lucky-7")}, true) == "inconclusive:seed-pinned-elsewhere");
  CHECK(against({pin_of(other, "lucky-7"), pin_of(ours, "lucky-7", 11)}) == "inconclusive:seed-pinned-elsewhere");
  CHECK(against({pin_of(other, "lucky-7"), pin_of(ours, "lucky-7", 9)}) == "verified:");
}

TEST_CASE("a seed that was only offered is asked about, and a void pin counts for nothing") {
  Pin pin = pin_of(long_receipt().commitment, "");
  CHECK(against({pin}) == "verified:pin-void");
  pin.has_client_seed = false;
  pin.offered_seed = "offered";
  CHECK(against({pin}) == "inconclusive:seed-not-offered");
  CHECK(against({pin}, true) == "verified:");
  pin.revealed_at = pin.pinned_at;
  CHECK(against({pin}) == "verified:pin-void");
}

TEST_CASE("a pinned seed may sit in either seat, and the other seat still needs a word") {
  const auto all = vectors("sites");
  const Receipt receipt =
      receipt_from(*std::ranges::find(all, "durust-tavla", [](Record record) { return record["scheme"]; }));
  for (const std::string& mine : {receipt.client_seed, receipt.client_seed2}) {
    Pin pin{receipt, true};
    pin.terms.client_seed = mine;
    pin.terms.client_seed2.clear();
    CHECK(outline(verify(receipt, {pin})) == "inconclusive:other-players-seed");
    CHECK(outline(verify(receipt, {pin, true})) == "verified:");
  }
}

TEST_CASE("two records of one pin merge, unless they contradict each other") {
  const Pin accepted = pin_of(std::string(64, 'a'), "mine", 20);
  Pin earlier = pin_of(std::string(64, 'a'), "");
  earlier.has_client_seed = false;
  const Pin merged = merge_pins(earlier, accepted).value_or(Pin{});
  CHECK(merged.terms.client_seed == "mine");
  CHECK(merged.pinned_at == 10);
  CHECK(!merge_pins(accepted, pin_of(std::string(64, 'a'), "another")));
  earlier.terms.dice = "3";
  CHECK(!merge_pins(earlier, accepted));
}

}  // namespace fairdice::testing
