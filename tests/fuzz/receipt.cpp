// Input: the receipt's fields, then a dealer's state, split by "|". Random bytes would never open a commitment, so "@"
// stands for the true one, and for the true rolls. A pass is worked out again from the input, and not from the report.

#include "fairdice.hpp"
#include "input.hpp"
#include "kernel/derive.hpp"
#include "kernel/sha256.hpp"
#include "read/roll_list.hpp"
#include "read/settings.hpp"
#include "text/unicode.hpp"

namespace {

using namespace fairdice;
using namespace fairdice::fuzzing;

void check_pass(const Receipt& receipt, const Report& report, bool vouched) {
  const Terms used = read_settings(report.rolls.terms.value_or(Receipt{})).value();
  const std::string server_seed = used.server_seed.value_or("");
  const std::string client_seed = used.client_seed.value_or("");
  require(vouched || formula_of(used).built_in());
  const std::string hashed = used.form() == Form::text ? server_seed : decode_hex(server_seed).value_or("");
  require(!formula_of(used).commits_plainly() ||
          lower_case(squeeze(receipt.commitment)).contains(to_hex(sha256(bytes_of(hashed)))));
  require(cleaned(client_seed) == cleaned(receipt.client_seed));
  const Rolls shown = read_roll_list(receipt.rolls, used.shape()).value().rolls;
  require(shown.size() > 0 && shown.size() == report.checked);
  if (&formula_of(used) != &default_formula()) return;
  require(vouched || (used.start().number <= 1 && !client_seed.empty() && !has_hidden(client_seed)));
  std::vector<std::uint8_t> roll(used.shape().dice);
  // Against a pin, the start may lie before opening ties that the list leaves out.
  const std::uint64_t first = read_settings(receipt).value().start().number;
  for (std::size_t i = 0; i < shown.size(); ++i) {
    derive_roll(server_seed, client_seed, first + i, used.shape().sides, roll);
    require(is_sorted(shown) ? same_faces(roll, shown[i]) : same_roll(roll, shown[i]));
  }
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  std::string_view text = fuzzing::text_of(data, size);
  Receipt receipt;
  for (const auto& [key, field] : receipt_fields) receipt.*field = take(text, '|');
  if (const auto stated = read_usable_terms(receipt)) {
    if (const std::size_t at = receipt.commitment.find('@'); at != std::string::npos)
      receipt.commitment.replace(at, 1, commitment_of(stated->server_seed.value_or(""), *stated).value_or(""));
    if (const std::size_t at = receipt.rolls.find('@'); at != std::string::npos)
      receipt.rolls.replace(at, 1, spaced_rolls(Roller(*stated, stated->shape()).rolls(0, 6)));
  }
  VerifyOptions options;
  options.drawing = true;
  options.diagnose = size % 4 == 0;
  if (size % 3 == 0) options.pin = Pin{receipt, size % 2 == 0};
  const Report report = verify(receipt, options);
  if (report.verdict == Verdict::verified) {
    if (unwrap(receipt.commitment).empty() && options.pin) receipt.commitment = options.pin->terms.commitment;
    check_pass(receipt, report, options.pin.has_value());
  } else {
    require(!report.findings.empty() && report.findings.front().code.severity >= Severity::gap);
  }
  require(!escape_hidden(receipt.client_seed).contains('\x1b'));
  require(!write_link(receipt, "").value_or("").contains(' '));
  if (const auto dealer = Dealer::resume(text)) require(Dealer::resume(dealer->save()).has_value());
  return 0;
}
