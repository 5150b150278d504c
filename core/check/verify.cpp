#include "verify.hpp"

#include <iconv.h>

#include "../explain/explain.hpp"
#include "pass.hpp"

namespace fairdice {

Report check_game(Receipt receipt, const VerifyOptions& options) {
  auto given = read_given(std::move(receipt), options);
  if (!given) return refused_report(given.error());
  auto passed = try_pass(*given, options);
  return passed ? std::move(*passed) : explain(std::move(*given), options);
}

Report verify(Receipt receipt, const VerifyOptions& options) {
  std::string file(options.match.value_or(""));
  if (!file.starts_with("\xff\xfe") && !file.starts_with("\xfe\xff")) return check_game(std::move(receipt), options);
  std::string text(2 * file.size(), '\0');
  std::array ends{file.data(), text.data()};
  std::array left{file.size(), text.size()};
  iconv_t utf16 = iconv_open("UTF-8", "UTF-16");
  iconv(utf16, ends.data(), left.data(), &ends[1], &left[1]);
  iconv_close(utf16);
  VerifyOptions decoded = options;
  if (left[0] == 0) decoded.match = std::string_view(text.data(), ends[1]);
  return check_game(std::move(receipt), decoded);
}

}  // namespace fairdice
