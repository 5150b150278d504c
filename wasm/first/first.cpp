// The module that the page starts with, so that an ordinary link need not wait for the rest of the file. It holds the
// readers and the proof, and nothing that explains. It answers only with a pass that needs no remark.

#include <emscripten/bind.h>

#include "check/pass.hpp"
#include "read/link.hpp"

namespace fairdice {
namespace {

struct Link {
  VerifyOptions options;
};

Link& link() {
  static Link given;
  return given;
}

// This much shows whether a pin bears on the game. If one does, there is something to say.
void add_pin(const std::string& commitment, const std::string& client_seed) {
  Pin& pin = link().options.pins.emplace_back();
  pin.terms.commitment = commitment;
  pin.offered_seed = client_seed;
}

// How many rolls were proved, or 0.
std::size_t plain_pass(const std::string& address) {
  auto carried = read_link(address);
  if (!carried || carried->damaged || !carried->arrival.unused.empty() || !carried->receipt.seats.empty() ||
      !carried->receipt.operator_signature.empty())
    return 0;
  const auto report = try_pass({std::move(carried->receipt), {}, {}}, link().options);
  return report && report->verdict == Verdict::verified && report->findings.empty() ? report->checked : 0;
}

}  // namespace

EMSCRIPTEN_BINDINGS(first) {
  emscripten::function("addPin", &add_pin);
  emscripten::function("plainPass", &plain_pass);
}

}  // namespace fairdice
