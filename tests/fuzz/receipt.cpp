// Input: the receipt's fields, then a dealer's state, split by "|". A pass must survive a plain recomputation.

#include "fairdice.hpp"
#include "input.hpp"
#include "text/unicode.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace fairdice;
  using namespace fairdice::fuzzing;
  std::string_view text = text_of(data, size);
  Receipt receipt;
  for (const auto& [key, field] : receipt_fields) receipt.*field = take(text, '|');
  VerifyOptions options;
  if (size % 3 == 0) options.pin = Pin{receipt, size % 2 == 0};
  const Report report = verify(receipt, options);
  if (report.verdict == Verdict::verified && report.reading) {
    require(report.checked > 0 &&
            commit(report.reading->server_seed, report.opening.form).value_or("") == report.opening.commitment);
    const Rolls derived = Roller(*report.reading).rolls(0, report.checked);
    for (std::size_t i = 0; i < report.checked; ++i) require(same_faces(derived[i], report.shown[i]));
  }
  require(!escape_hidden(receipt.client_seed).contains('\x1b'));
  require(!write_link(receipt, "").value_or("").contains(' '));
  if (const auto dealer = Dealer::resume(text)) require(Dealer::resume(dealer->save()).has_value());
  return 0;
}
