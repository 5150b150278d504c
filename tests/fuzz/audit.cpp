// Input: an evidence file, or one record a line, cells split by spaces. "@N" is link N of a real hash chain, and "%N"
// an address.

#include <utility>

#include "chain/audit.hpp"
#include "hash/keccak.hpp"
#include "input.hpp"

namespace {

std::string expand(std::string_view cell) {
  using namespace fairdice;
  static const auto links = [] {
    std::array<Word, 10> chain;
    for (std::size_t i = 9; i-- > 0;) chain.at(i) = keccak256(chain.at(i + 1));
    return chain;
  }();
  if (cell.size() != 2 || (cell[0] != '@' && cell[0] != '%')) return std::string(cell);
  const Word& link = links.at((bytes_of(cell)[1] + 2U) % 10);
  return hex_of(cell[0] == '@' ? Bytes(link) : address_of(link));
}

std::string in_quotes(std::string_view text) { return '"' + std::string(text) + '"'; }

// The evidence file that the records stand for.
std::string file_of(std::string_view text) {
  using namespace fairdice;
  using fuzzing::take;
  std::map<std::string, std::string> header{{"format", "fairdice-evidence"}, {"version", "1"},   {"chainId", "1"},
                                            {"contract", expand("%0")},      {"fromBlock", "0"}, {"toBlock", "0"},
                                            {"toBlockHash", expand("@0")}};
  std::map<std::string_view, std::string> parts;
  const auto add = [&parts](std::string_view part, const std::string& item) {
    parts[part] += (parts[part].empty() ? "" : ",") + item;
  };
  while (!text.empty()) {
    std::string_view line = take(text, '\n');
    const std::string_view tag = take(line, ' ');
    const std::string first = expand(take(line, ' '));
    const std::string second = expand(take(line, ' '));
    if (tag == "header") header[first] = second;
    if (tag == "rule" || tag == "hash") add(tag, in_quotes(first) + ":" + in_quotes(second));
    if (tag == "unconfirmed" || tag == "disputed") add(tag, "[" + in_quotes(first) + "," + in_quotes(second) + "]");
    const auto layout = std::ranges::find(event_layouts(), tag, &EventLayout::name);
    if (layout == event_layouts().end()) continue;
    std::string event =
        R"({"event":)" + in_quotes(tag) + R"(,"block":)" + in_quotes(first) + R"(,"logIndex":)" + in_quotes(second);
    for (const std::string_view field : layout->fields)
      event += "," + in_quotes(field) + ":" + in_quotes(expand(take(line, ' ')));
    add("event", event + "}");
  }
  std::string file = "{";
  for (const auto& [key, value] : header) file += in_quotes(key) + ":" + in_quotes(value) + ",";
  return file + R"("rules":{)" + parts["rule"] + R"(},"blockHashes":{)" + parts["hash"] + R"(},"unconfirmed":[)" +
         parts["unconfirmed"] + R"(],"disputed":[)" + parts["disputed"] + R"(],"events":[)" + parts["event"] + "]}";
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace fairdice;
  using namespace fairdice::fuzzing;
  const std::string_view text = fuzzing::text_of(data, size);
  const std::string file = text.starts_with('{') ? std::string(text) : file_of(text);
  bool is_read = false;
  const auto whole_file = [&](std::string& to) { return !std::exchange(is_read, true) && !to.append(file).empty(); };
  auto evidence = read_evidence(whole_file, file.size());
  if (!evidence) return 0;
  Evidence other_order = *evidence;
  const AuditReport report = audit(*evidence);
  for (const AuditedRoll& roll : report.rolls) {
    require(report.verdict != Verdict::verified || roll.resolve == nullptr || roll.reproduces());
  }
  // The order of the file must not matter.
  std::ranges::reverse(other_order.events);
  const AuditReport reversed = audit(other_order);
  require(reversed.verdict == report.verdict && reversed.counts == report.counts);
  return 0;
}
