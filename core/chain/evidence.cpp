#include "evidence.hpp"

#include <algorithm>

#include "../report/codes.hpp"
#include "../report/limits.hpp"
#include "../text/unicode.hpp"

namespace fairdice {
namespace {

constexpr auto announced = std::to_array<std::string_view>({"chainNo", "root", "activeFrom"});
constexpr auto seed_set = std::to_array<std::string_view>({"player", "clientSeed"});
constexpr auto committed = std::to_array<std::string_view>({"rollId", "player", "clientSeed", "nonce"});
constexpr auto revealed = std::to_array<std::string_view>({"chainNo", "index", "seed"});
constexpr auto resolved = std::to_array<std::string_view>({"rollId", "operatorSeed", "die1", "die2", "degraded"});

constexpr auto layouts = std::to_array<EventLayout>({
    {"ChainAnnounced", announced},
    {"ClientSeedSet", seed_set},
    {"RollCommitted", committed},
    {"SeedRevealed", revealed},
    {"RollResolved", resolved},
});

}  // namespace

std::span<const EventLayout> event_layouts() { return layouts; }

void EvidenceReader::read_header(std::string_view key, std::string_view text) {
  if (key == "contract") word(key, text, read_hex_word(text, 20), "address");
  if (key == "toBlockHash") word(key, text, read_hex_word(text, 32), "hash");
  if (key == "chainId") number(key, text, limit::index);
  if (key == "fromBlock") evidence_.range.from = number(key, text, limit::index);
  if (key == "toBlock") evidence_.range.to = number(key, text, limit::index);
  if (key == "deployBlock" && !text.empty()) evidence_.deploy_block = number(key, text, limit::index);
}

void EvidenceReader::read_span(std::string_view list, std::string_view from, std::string_view to) {
  const BlockSpan span{number(list, from, limit::index), number(list, to, limit::index)};
  if (span.from > span.to) fail(list, to, "span");
  (list == "disputed" ? evidence_.disputed : evidence_.unconfirmed).push_back(span);
}

void EvidenceReader::read_block_hash(std::string_view block, std::string_view hash) {
  const auto read = read_hex_word(hash, 32);
  if (!read) fail("blockHashes." + excerpt(block), hash, "hash");
  evidence_.block_hashes.emplace(number("blockHashes", block, limit::index), read.value_or(Word{}));
}

void EvidenceReader::read_event(std::string_view name, std::span<const std::string_view> values) {
  if (error_) return;
  in_event_ = true;
  const auto* layout = std::ranges::find(layouts, name, &EventLayout::name);
  if (layout == layouts.end() || values.size() != layout->fields.size() + 2) {
    fail("event", name, "event");
    return;
  }
  Event event;
  event.kind = static_cast<Event::Kind>(layout - layouts.begin());
  event.at = {number("block", values[0], limit::index), number("logIndex", values[1], limit::index)};
  for (std::size_t i = 0; i < layout->fields.size(); ++i) read_field(event, layout->fields[i], values[i + 2]);
  evidence_.events.push_back(event);
  in_event_ = false;
}

void EvidenceReader::read_field(Event& event, std::string_view key, std::string_view text) {
  if (key == "rollId" || key == "nonce") {
    (key == "nonce" ? event.nonce : event.roll_id) = word(key, text, read_integer_word(text), "number");
  } else if (key == "player") {
    event.player = word(key, text, read_hex_word(text, 20), "address");
  } else if (key == "die1" || key == "die2") {
    event.faces[key == "die1" ? 0 : 1] = static_cast<std::uint8_t>(number(key, text, UINT8_MAX));
  } else if (key == "degraded") {
    event.degraded = text == "true";
    if (!event.degraded && text != "false") fail(key, text, "boolean");
  } else if (key == "chainNo") {
    event.chain_no = number(key, text, UINT64_MAX);
  } else if (key == "index" || key == "activeFrom") {
    // A contract can log any 256-bit number. Past 2^64 it makes no difference which.
    const Word read = word(key, text, read_integer_word(text), "number");
    const bool huge = std::ranges::any_of(Bytes(read).first(24), [](std::uint8_t byte) { return byte != 0; });
    event.number = huge ? UINT64_MAX : load_big_endian<std::uint64_t>(&read[24]);
  } else {
    event.seed = word(key, text, read_hex_word(text, 32), "hash");
  }
}

std::uint64_t EvidenceReader::number(std::string_view key, std::string_view text, std::uint64_t most) {
  const auto read = read_number(text, most);
  if (!read) fail(key, text, "number");
  return read.value_or(0);
}

Word EvidenceReader::word(std::string_view key, std::string_view text, const std::optional<Word>& read,
                          const char* expected) {
  if (!read) fail(key, text, expected);
  return read.value_or(Word{});
}

void EvidenceReader::fail(std::string_view key, std::string_view text, const char* expected) {
  if (error_) return;
  const std::string place = in_event_ ? "events[" + decimal(evidence_.events.size()) + "]." : "";
  error_ = Finding{code::evidence_field,
                   {{"field", place + std::string(key)}, {"text", excerpt(text)}, {"expected", expected}}};
}

Expected<Evidence> EvidenceReader::finish() {
  if (evidence_.range.from > evidence_.range.to) fail("toBlock", decimal(evidence_.range.to), "span");
  if (error_) return std::unexpected(*error_);
  return std::move(evidence_);
}

}  // namespace fairdice
