// Input: an evidence file, or one record a line, cells split by spaces. "@N" is link N of a real hash chain, and "%N"
// an address.

#include <utility>

#include "chain/audit.hpp"
#include "chain/evidence_file.hpp"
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

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace fairdice;
  using namespace fairdice::fuzzing;
  std::string_view text = fuzzing::text_of(data, size);
  const std::string_view file = text.starts_with('{') ? std::exchange(text, "") : "";
  EvidenceReader reader;
  while (!text.empty()) {
    std::string_view line = take(text, '\n');
    const std::string_view tag = take(line, ' ');
    std::vector<std::string> cells;
    while (!line.empty() || cells.size() < 2) cells.push_back(expand(take(line, ' ')));
    if (tag == "header") reader.read_header(cells[0], cells[1]);
    if (tag == "rule") reader.read_rule(cells[0], cells[1]);
    if (tag == "hash") reader.read_block_hash(cells[0], cells[1]);
    if (tag == "unconfirmed" || tag == "disputed") reader.read_span(tag, cells[0], cells[1]);
    if (tag.size() >= 12) reader.read_event(tag, std::vector<std::string_view>(cells.begin(), cells.end()));
  }
  bool is_read = false;
  const auto whole_file = [&](std::string& to) { return !std::exchange(is_read, true) && !to.append(file).empty(); };
  auto evidence = file.empty() ? reader.finish() : read_evidence(whole_file, file.size());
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
