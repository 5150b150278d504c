#include "play/pin_life.hpp"
#include "report/limits.hpp"
#include "support.hpp"

namespace fairdice::testing {
namespace {

Pin pin_of(const std::string& commitment, const std::string& client_seed, double pinned_at = 10) {
  Receipt terms;
  terms.commitment = commitment;
  terms.client_seed = client_seed;
  return {stated_terms(terms).value(), true, "", pinned_at};
}

std::string against(const std::vector<Pin>& pins, bool confirmed = false) {
  return outline(verify(long_receipt(), {.confirmed = confirmed, .pins = pins}));
}

}  // namespace

TEST_CASE("the core chooses the pin that a game meets") {
  const std::string ours = long_receipt().commitment;
  const std::string other(64, 'a');
  Pin unrelated = pin_of(other, "unrelated");
  CHECK(against({unrelated}) == "inconclusive:pin-still-open");
  unrelated.answer = Pin::Answer::no;
  CHECK(against({unrelated}) == "verified:");
  unrelated.answer = Pin::Answer::yes;
  CHECK(verify(long_receipt(), {.pins = {unrelated}}).accuses);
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
  // A setting that only one of them states is no contradiction.
  earlier.terms.dice = "3";
  Pin with_two = accepted;
  with_two.terms.dice = "2";
  CHECK(merge_pins(earlier, accepted).value_or(Pin{}).terms.dice == "3");
  CHECK(!merge_pins(earlier, with_two));
}

TEST_CASE("a pin that was typed holds only what was stated, and no pin takes the seed that came with it") {
  Receipt opening;
  opening.commitment = std::string(64, 'A');
  opening.client_seed = "the operator's";
  opening.sides = "20";
  const Receipt typed = new_pin(opening, true, 10).value().terms;
  CHECK(typed.commitment == std::string(64, 'a'));
  CHECK(typed.sides == "20");
  CHECK((typed.scheme + typed.dice + typed.first_index + typed.commit_over + typed.client_seed).empty());
  const Receipt linked = new_pin(opening, false, 10).value().terms;
  CHECK(linked.scheme == "fairdice");
  CHECK(linked.first_index == "0");
  CHECK(linked.client_seed.empty());
}

TEST_CASE("a pin takes one seed, is never replaced, and is closed by the reveal") {
  using enum PinChange::Refusal;
  Pin fresh = pin_of(std::string(64, 'a'), "");
  fresh.has_client_seed = false;
  CHECK(add_pin(std::nullopt, fresh).pin);
  CHECK(!add_pin(fresh, fresh).pin);
  CHECK(give_seed(fresh, "", true, 20).refusal == seed_empty);
  CHECK(give_seed(fresh, std::string(limit::seed_bytes + 1, 's'), false, 20).refusal == seed_too_long);
  CHECK(give_seed(fresh, "offered", false, 20).pin.value_or(Pin{}).offered_seed == "offered");

  const Pin accepted = give_seed(fresh, "mine", true, 20).pin.value_or(Pin{});
  CHECK(accepted.terms.client_seed == "mine");
  CHECK(!give_seed(accepted, "another", true, 30).pin);
  CHECK(take_seat(accepted, fresh, 1, "drawn").refusal == seed_fixed);

  // The clock has gone back.
  const Pin closed = close_pin(fresh, 5).pin.value_or(Pin{});
  CHECK(closed.revealed_at > closed.pinned_at);
  CHECK(!close_pin(closed, 50).pin);
  CHECK(give_seed(closed, "late", true, 60).refusal == game_over);
  CHECK(take_seat(closed, fresh, 1, "drawn").refusal == game_over);
  CHECK(complete_pin(closed, accepted).refusal == game_over);
  CHECK(import_pin(accepted, pin_of(std::string(64, 'a'), "another")).refusal == contradicts);
}

TEST_CASE("a seat gets a seed that was never on offer, and keeps it when the seat changes") {
  Pin offered = pin_of(std::string(64, 'a'), "");
  offered.has_client_seed = false;
  offered.offered_seed = "known";
  const Pin seated = take_seat(offered, offered, 2, "drawn").pin.value_or(Pin{});
  const Pin moved = take_seat(seated, offered, 3, "drawn again").pin.value_or(Pin{});
  CHECK(moved.seat == 3);
  CHECK(moved.offered_seed == "drawn");
  CHECK(!give_seed(moved, "typed", false, 20).pin);
}

}  // namespace fairdice::testing
