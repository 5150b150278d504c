#include "steps.hpp"

#include "../report/codes.hpp"

namespace fairdice {

Report check_dispute(const Receipt& receipt, const VerifyOptions& options) {
  VerifyOptions senders = options;
  senders.pin = options.sent_pin;
  senders.pins.clear();
  // The sender wrote the file, and could have written any link in it.
  senders.arrival.intact = false;
  Report report = check_signed(receipt, senders);
  if (report.verdict == Verdict::invalid) return report;

  // An operator can write such a file too, so it neither outranks the reader's own pin nor vouches for anything.
  VerifyOptions own = options;
  own.sent_pin.reset();
  own.arrival.intact = false;
  Report readers = check_signed(receipt, own);
  const bool is_softer = readers.verdict == Verdict::mismatch
                             ? report.verdict != Verdict::mismatch || (readers.accuses && !report.accuses)
                             : report.verdict == Verdict::verified && readers.verdict != Verdict::verified;
  if (is_softer && (options.pin || readers.pin_number || readers.verdict == Verdict::mismatch)) return readers;

  Findings findings;
  if (is_softer && !options.confirmed) findings.add(code::senders_pin);
  if (report.signed_by.empty()) findings.add(code::receipt_unsigned);
  if (!report.has(code::pin_signed)) findings.add(code::pin_unsigned);
  if (report.verdict == Verdict::mismatch && report.signed_by.empty()) findings.add(code::unsigned_part);
  std::erase_if(report.findings, [](const Finding& finding) { return finding.code == code::pinned; });
  add_findings(report, findings);
  for (Finding& finding : report.findings) finding.with({{"sent", 1}});
  return report;
}

}  // namespace fairdice
