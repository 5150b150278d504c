// A dealer crosses as its saved state, so that JavaScript holds nothing that must be freed.

#include "dealer/dealer.hpp"

#include "wire.hpp"

namespace fairdice::binding {
namespace {

// The state after a step, and whichever answer that step has.
struct Dealt {
  std::string state;
  std::string text;
  std::vector<std::vector<unsigned>> rolls;
  Receipt receipt;
};

Expected<std::string> create_dealer(const Receipt& settings) {
  return dealer_shape(settings).and_then(Dealer::create).transform(&Dealer::save);
}

Expected<void> take_step(Dealer& dealer, std::string_view step, const std::string& seed, Dealt& dealt) {
  if (step == "publish") dealt.text = dealer.publish();
  if (step == "reveal") dealt.text = dealer.reveal();
  if (step == "accept") return dealer.accept_client_seed(seed);
  if (step == "roll") return dealer.roll().transform([&](auto&& faces) { dealt.rolls = {faces}; });
  if (step == "openingRoll") return dealer.opening_roll().transform([&](auto&& rolls) { dealt.rolls = rolls; });
  if (step == "receipt") return dealer.receipt().transform([&](auto&& receipt) { dealt.receipt = receipt; });
  return {};
}

Expected<Dealt> dealer_step(const std::string& state, const std::string& step, const std::string& seed) {
  Dealt dealt;
  return Dealer::resume(state).and_then([&](Dealer&& dealer) {
    return take_step(dealer, step, seed, dealt).transform([&] {
      dealt.state = dealer.save();
      return dealt;
    });
  });
}

}  // namespace

void bind_dealer() {
  Object<Dealt>("Dealt")
      .out<&Dealt::state>("state")
      .out<&Dealt::text>("text")
      .out<&Dealt::rolls>("rolls")
      .out<&Dealt::receipt>("receipt");
  define<create_dealer>("createDealer");
  define<dealer_step>("dealerStep");
  define<random_seed>("randomSeed");
}

}  // namespace fairdice::binding
