#include "verify.hpp"

#include <utility>

#include "../read/keys.hpp"
#include "../text/unicode.hpp"
#include "steps.hpp"

namespace fairdice {

Report check_game(Receipt receipt, const VerifyOptions& options) {
  Findings unused;
  report_unused(options.arrival.unused, receipt, options.confirmed, unused);
  Report report = options.sent_pin ? check_dispute(receipt, options) : check_signed(std::move(receipt), options);
  if (report.verdict == Verdict::invalid || unused.list().empty()) return report;
  // They come after the game's own findings, which say more.
  Findings all;
  for (const Finding& finding : std::exchange(report.findings, unused.list())) all.add(finding);
  add_findings(report, all);
  return report;
}

Report verify(Receipt receipt, const VerifyOptions& options) {
  const std::string_view file = options.match.value_or("");
  if (!file.starts_with("\xff\xfe") && !file.starts_with("\xfe\xff")) return check_game(std::move(receipt), options);
  const std::string text = from_utf16(bytes_of(file));
  VerifyOptions decoded = options;
  decoded.match = text;
  return check_game(std::move(receipt), decoded);
}

}  // namespace fairdice
