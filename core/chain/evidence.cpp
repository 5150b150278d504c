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
constexpr auto resolved =
    std::to_array<std::string_view>({"rollId", "operatorSeed", "die1", "die2", "degraded", "total", "player", "nonce"});

constexpr auto layouts = std::to_array<EventLayout>({
    {"ChainAnnounced", announced},
    {"ClientSeedSet", seed_set},
    {"RollCommitted", committed},
    {"SeedRevealed", revealed},
    {"RollResolved", resolved},
});

// The fields that a contract may lack, with what each must be where it does not.
struct OptionalField {
  std::string_view key;
  Lack lack;
  const char* expected;
};

constexpr auto optional_fields = std::to_array<OptionalField>({
    {"chainNo", Lack::chain_no, "number"},
    {"activeFrom", Lack::active_from, "number"},
    {"index", Lack::index, "number"},
    {"rollId", Lack::roll_id, "number"},
    {"operatorSeed", Lack::operator_seed, "hash"},
    {"die1", Lack::dice, "number"},
    {"die2", Lack::dice, "number"},
    {"degraded", Lack::degraded, "boolean"},
});

constexpr auto undecoded_causes = std::to_array<std::string_view>({"unmapped", "unknown", "unfit"});

Finding wrong_value(std::string_view field, std::string_view text, const char* expected) {
  return {code::evidence_field, {{"field", field}, {"text", excerpt(text)}, {"expected", expected}}};
}

}  // namespace

bool Event::shows(Faces derived) const {
  return lacks(Lack::dice) ? total == derived[0] + derived[1] : faces == derived;
}

std::string Event::shown() const { return lacks(Lack::dice) ? decimal(total) : format_faces(faces); }

std::span<const EventLayout> event_layouts() { return layouts; }

Finding wrong_in_event(std::size_t number, std::string_view key, std::string_view text, const char* expected) {
  return wrong_value("events[" + decimal(number) + "]." + std::string(key), text, expected);
}

Finding missing_in_event(std::size_t number, const Event& event, const Rules& rules) {
  const auto field = std::ranges::find_if(
      optional_fields, [&](const OptionalField& each) { return event.lacks(each.lack) && !rules.lack(each.lack); });
  return wrong_in_event(number, field->key, "", field->expected);
}

void EvidenceReader::read_header(std::string_view key, std::string_view text) {
  if (key == "contract") word(key, text, read_hex_word(text, 20), "address");
  if (key == "contract") evidence_.contract = text;
  if (key == "toBlockHash") last_hash_ = word(key, text, read_hex_word(text, 32), "hash");
  if (key == "toBlockHash") evidence_.last_hash = text;
  if (key == "chainId") evidence_.chain_id = number(key, text, limit::index);
  if (key == "fromBlock") evidence_.range.from = number(key, text, limit::index);
  if (key == "toBlock") evidence_.range.to = number(key, text, limit::index);
  if (key == "deployBlock" && !text.empty()) evidence_.deploy_block = number(key, text, limit::index);
  if (key == "parentBlocks" && !text.empty()) evidence_.parent_blocks = boolean(key, text);
}

void EvidenceReader::read_span(std::string_view list, std::string_view from, std::string_view to) {
  const BlockSpan span{number(list, from, limit::index), number(list, to, limit::index)};
  if (span.from > span.to) fail(list, to, "span");
  (list == "disputed" ? evidence_.disputed : evidence_.unconfirmed).push_back(span);
}

void EvidenceReader::read_block_hash(std::string_view block, std::string_view hash) {
  const auto read = read_hex_word(hash, 32);
  const Word value = read.value_or(Word{});
  const Word& kept = evidence_.block_hashes.emplace(number("blockHashes", block, limit::index), value).first->second;
  if (!read || kept != value) fail("blockHashes." + excerpt(block), hash, read ? "single" : "hash");
}

void EvidenceReader::read_undecoded(std::string_view cause, std::string_view name, std::string_view count,
                                    std::string_view block) {
  const auto known = std::ranges::find(undecoded_causes, cause);
  if (known == undecoded_causes.end()) fail("undecoded.cause", cause, "cause");
  evidence_.undecoded.push_back({static_cast<Undecoded::Cause>((known - undecoded_causes.begin()) % 3), excerpt(name),
                                 number("undecoded.count", count, limit::index),
                                 number("undecoded.block", block, limit::index)});
}

void EvidenceReader::read_event(std::string_view name, std::span<const std::string_view> values) {
  if (error_) return;
  in_event_ = true;
  const auto* layout = std::ranges::find(layouts, name, &EventLayout::name);
  Event event;
  if (layout == layouts.end() || values.size() < 2) {
    fail("event", name, "event");
  } else {
    event.kind = static_cast<Event::Kind>(layout - layouts.begin());
    event.at = {number("block", values[0], limit::index), number("logIndex", values[1], limit::index)};
    for (std::size_t i = 0; i < layout->fields.size(); ++i)
      read_field(event, layout->fields[i], i + 2 < values.size() ? values[i + 2] : "");
  }
  evidence_.events.push_back(event);
  in_event_ = false;
}

// A result needs its total only without its dice, and its player and nonce only without its id.
bool EvidenceReader::is_left_out(Event& event, std::string_view key) {
  if (key == "total") return !event.lacks(Lack::dice);
  if (key == "player" || key == "nonce") return event.kind == Event::Kind::roll_resolved && !event.lacks(Lack::roll_id);
  const auto field = std::ranges::find(optional_fields, key, &OptionalField::key);
  if (field == optional_fields.end() || (key == "die2" && !event.lacks(Lack::dice))) return false;
  event.absent |= bit_of(field->lack);
  return true;
}

void EvidenceReader::read_field(Event& event, std::string_view key, std::string_view text) {
  if (text.empty() && is_left_out(event, key)) return;
  if (key == "rollId" || key == "nonce") {
    (key == "nonce" ? event.nonce : event.roll_id) = word(key, text, read_integer_word(text), "number");
  } else if (key == "player") {
    event.player = word(key, text, read_hex_word(text, 20), "address");
  } else if (key == "die1" || key == "die2") {
    event.faces[key == "die1" ? 0 : 1] = static_cast<std::uint8_t>(number(key, text, UINT8_MAX));
    if (event.lacks(Lack::dice)) fail("die1", "", "number");
  } else if (key == "total") {
    event.total = static_cast<std::uint8_t>(number(key, text, UINT8_MAX));
    if (!event.lacks(Lack::dice) && event.total != event.faces[0] + event.faces[1]) fail(key, text, "sum");
  } else if (key == "degraded") {
    event.degraded = boolean(key, text);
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

bool EvidenceReader::boolean(std::string_view key, std::string_view text) {
  if (text != "true" && text != "false") fail(key, text, "boolean");
  return text == "true";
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
  error_ = in_event_ ? wrong_in_event(evidence_.events.size(), key, text, expected) : wrong_value(key, text, expected);
}

Expected<Evidence> EvidenceReader::finish() {
  const BlockSpan range = evidence_.range;
  if (range.from > range.to) fail("toBlock", decimal(range.to), "span");
  const auto last = evidence_.block_hashes.find(range.to);
  if (last != evidence_.block_hashes.end() && last->second != last_hash_)
    fail("toBlockHash", evidence_.last_hash, "single");
  if (error_) return std::unexpected(*error_);
  const BlockSpan live{std::max(range.from, evidence_.deploy_block), range.to};
  for (std::size_t number = 0; number < evidence_.events.size(); ++number) {
    const std::uint64_t block = evidence_.events[number].at.block;
    if (block >= live.from && block <= live.to) continue;
    return refuse(
        code::event_out_of_range,
        {{"field", "events[" + decimal(number) + "].block"}, {"block", block}, {"from", live.from}, {"to", live.to}});
  }
  return std::move(evidence_);
}

}  // namespace fairdice
