// Input: a link, a JSON receipt or a dispute file. What was read must survive being written as a link, and only a link
// with a check can arrive intact.

#include "input.hpp"
#include "read/keys.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace fairdice;
  using namespace fairdice::fuzzing;
  const std::string_view text = fuzzing::text_of(data, size);
  const auto contents = read_contents(text);
  if (!contents) return 0;
  require(!contents->arrival.intact || (!contents->arrival.damaged && !text.starts_with('{')));
  Findings findings;
  report_unused(contents->arrival.unused, contents->receipt, false, findings);
  const auto again = read_link(fragment_of(contents->receipt));
  require(again && again->arrival.intact && fragment_of(again->receipt) == fragment_of(contents->receipt));
  return 0;
}
