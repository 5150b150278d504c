// A witness crosses as its saved state. One call takes a whole step, so that it fits in one transaction of a store.

#include "play/witness.hpp"

#include "read/commitment.hpp"
#include "read/link.hpp"
#include "wire.hpp"

namespace fairdice::binding {
namespace {

struct WitnessStep {
  std::string state;
  std::optional<std::string> reply;
  Report report;
  Receipt accepted;
  // That of the message, which may be another game's. Empty if the message cannot be read.
  std::string commitment;
};

struct WitnessRecord {
  Receipt receipt;
  std::pair<Receipt, Receipt> evidence;
  std::string without_secret;
  std::size_t seat = 0;
};

// `message` is JSON or a link. With an empty one, the witness only reports.
Expected<WitnessStep> take_witness_step(const std::string& state, const std::string& message, bool confirmed,
                                        bool is_playing, const SignatureCheck& signature_holds) {
  return Witness::resume(state).transform([&](Witness&& witness) {
    WitnessStep step;
    if (const auto contents = read_contents(message); contents && !contents->arrival.damaged && !contents->dispute) {
      step.reply = witness.see(contents->receipt, signature_holds);
      step.commitment = read_commitment(contents->receipt.commitment).value_or("");
    }
    step.state = witness.save();
    step.report = witness.report(confirmed, is_playing);
    step.accepted = witness.accepted();
    return step;
  });
}

Expected<WitnessRecord> record_of(const std::string& state) {
  return Witness::resume(state).transform([](const Witness& witness) {
    return WitnessRecord{witness.receipt(), witness.evidence(), witness.save(false), witness.seat()};
  });
}

}  // namespace

void bind_witness() {
  Object<WitnessStep>("WitnessStep")
      .out<&WitnessStep::state, &WitnessStep::reply, &WitnessStep::report, &WitnessStep::accepted,
           &WitnessStep::commitment>();
  Object<WitnessRecord>("WitnessRecord")
      .out<&WitnessRecord::receipt, &WitnessRecord::without_secret, &WitnessRecord::seat>()
      .out<[](const WitnessRecord& r) { return r.evidence.first; }>("lastWord")
      .out<[](const WitnessRecord& r) { return r.evidence.second; }>("pin");
  define_tool<+[](std::size_t seat) {
    return Witness::create(seat).transform([](const Witness& w) { return w.save(); });
  }>("createWitness");
  define_tool<take_witness_step>("witnessStep");
  define_tool<record_of>("witnessRecord");
}

}  // namespace fairdice::binding
