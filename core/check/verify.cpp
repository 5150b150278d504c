#include "verify.hpp"

#include "../explain/explain.hpp"
#include "../text/unicode.hpp"
#include "pass.hpp"

namespace fairdice {

Report check_game(Receipt receipt, const VerifyOptions& options) {
  auto given = read_given(std::move(receipt), options);
  if (!given) return refused_report(given.error());
  auto passed = try_pass(*given, options);
  return passed ? std::move(*passed) : explain(std::move(*given), options);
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
