// A dealer crosses as its saved state, so that JavaScript holds nothing that must be freed.

#include "dealer/dealer.hpp"

#include "convert.hpp"

namespace fairdice::binding {
namespace {

val faces_to_js(const std::vector<unsigned>& faces) { return list_of(faces, std::identity{}); }

val create(const val& shape) {
  const auto created = read_settings(receipt_of(shape)).and_then([](const Settings& settings) {
    return Dealer::create(settings.shape);
  });
  return outcome(created.transform(&Dealer::save));
}

Expected<val> take_step(Dealer& dealer, std::string_view step, const val& argument) {
  if (step == "publish") return to_js(dealer.publish());
  if (step == "accept") return dealer.accept_client_seed(text_of(argument)).transform(val::undefined);
  if (step == "roll") return dealer.roll().transform(faces_to_js);
  if (step == "openingRoll")
    return dealer.opening_roll().transform([](const auto& rolls) { return list_of(rolls, faces_to_js); });
  if (step == "reveal") return to_js(dealer.reveal());
  if (step == "receipt") return dealer.receipt().transform([](const Receipt& receipt) { return to_js(receipt); });
  return val::undefined();
}

val step(const val& state, const val& name, const val& argument) {
  auto dealer = Dealer::resume(text_of(state));
  if (!dealer) return failure(dealer.error());
  return outcome(take_step(*dealer, text_of(name), argument).transform([&dealer](const val& result) {
    return record("result", result, "state", dealer->save());
  }));
}

val seed() { return outcome(random_seed()); }

}  // namespace

EMSCRIPTEN_BINDINGS(dealer) {
  emscripten::function("createDealer", &create);
  emscripten::function("dealerStep", &step);
  emscripten::function("randomSeed", &seed);
}

}  // namespace fairdice::binding
