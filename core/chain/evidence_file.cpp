#include "../report/limits.hpp"
#include "../text/unicode.hpp"
#include "evidence.hpp"

namespace fairdice {
namespace {

// Few events are shorter, so their list seldom has to grow, which would hold it twice.
constexpr std::size_t bytes_of_event = 150;
constexpr std::size_t most_members = 1000;
constexpr auto header_keys = std::to_array<std::string_view>(
    {"format", "version", "chainId", "contract", "fromBlock", "toBlock", "toBlockHash", "deployBlock", "parentBlocks"});

constexpr auto undecoded_causes = std::to_array<std::string_view>({"unmapped", "unknown", "unfit"});

using Member = std::pair<std::string_view, std::string_view>;

class EvidenceFile {
 public:
  EvidenceFile(Pieces pieces, std::size_t bytes) : json_(std::move(pieces)) {
    evidence_.events.reserve(std::min(bytes / bytes_of_event, limit::events));
  }

  Expected<Evidence> read() {
    json_.refill();
    if (json_.take('{')) {
      for (std::size_t count = 0; !refusal_ && json_.next_item('}', count);) read_member();
    } else {
      json_.skip_value();
    }
    if (refusal_) return std::unexpected(*refusal_);
    json_.finish();
    if (json_.failed()) return refuse(code::bad_json, {{"field", "evidence"}, {"line", json_.failed_line()}});
    if (header_["format"] != "fairdice-evidence")
      return refuse(code::wrong_format, {{"field", "format"}, {"format", "fairdice-evidence"}});
    if (header_["version"] != "1")
      return refuse(code::unknown_version, {{"field", "version"}, {"text", excerpt(header_["version"])}});
    if (!header_.contains("events")) fail("events", "", "list");
    if (!header_.contains("blockHashes")) fail("blockHashes", "", "object");
    read_header();
    return consistent();
  }

 private:
  void read_header() {
    const auto stated = [this](const char* key) { return number(key, header_[key]); };
    evidence_.chain_id = stated("chainId");
    evidence_.contract = header_["contract"];
    word("contract", evidence_.contract, read_hex_word(evidence_.contract, 20), "address");
    evidence_.range = {stated("fromBlock"), stated("toBlock")};
    evidence_.to_block_hash = header_["toBlockHash"];
    hash("toBlockHash", evidence_.to_block_hash);
    if (!header_["deployBlock"].empty()) evidence_.deploy_block = stated("deployBlock");
    if (!header_["parentBlocks"].empty()) evidence_.parent_blocks = boolean("parentBlocks", header_["parentBlocks"]);
  }

  Expected<Evidence> consistent() {
    const BlockSpan range = evidence_.range;
    if (range.from > range.to) fail("toBlock", decimal(range.to), "span");
    const auto last = evidence_.block_hashes.find(range.to);
    if (last != evidence_.block_hashes.end() && last->second != read_hex_word(evidence_.to_block_hash, 32))
      fail("toBlockHash", evidence_.to_block_hash, "single");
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

  void refuse_repeat(std::string_view key) { refusal_ = Finding{code::repeated_key, {{"key", excerpt(key)}}}; }

  void read_member() {
    json_.refill();
    const std::string key(json_.key());
    const bool is_scalar = std::ranges::count(header_keys, key) > 0;
    constexpr std::array parts{"events", "blockHashes", "rules", "undecoded", "unconfirmed", "disputed"};
    if (!is_scalar && std::ranges::count(parts, key) == 0) {
      json_.skip_value();
      return;
    }
    const std::string value(is_scalar ? json_.scalar() : "");
    const auto [entry, is_new] = header_.emplace(key, value);
    if (!is_new && (!is_scalar || entry->second != value)) refuse_repeat(key);
    if (key == "events") read_events(key);
    if (key == "blockHashes") read_hashes(key);
    if (key == "rules") read_rules(key);
    if (key == "undecoded") read_undecoded(key);
    if (key == "unconfirmed" || key == "disputed") read_spans(key);
  }

  // Takes the mark that opens a part. One that is null counts as left out.
  bool open(char mark, std::string_view key, const char* expected, bool is_optional) {
    if (json_.take(mark)) return true;
    if (!json_.scalar().empty() || !is_optional) fail(key, "", expected);
    return false;
  }

  // The members of a small object, or none of anything else.
  void read_object() {
    json_.refill();
    members_.clear();
    if (!json_.take('{')) {
      json_.scalar();
      return;
    }
    for (std::size_t count = 0; !refusal_ && json_.next_item('}', count);) {
      const std::string_view key = json_.key();
      const std::string_view text = json_.scalar();
      const Member* known = find_member(key);
      if (known != nullptr && known->second != text) refuse_repeat(key);
      if (count > most_members) refusal_ = Finding{code::too_long, {{"field", "event"}, {"limit", most_members}}};
      members_.emplace_back(key, text);
    }
  }

  [[nodiscard]] std::string_view member(std::string_view key) const {
    const Member* found = find_member(key);
    return found == nullptr ? "" : found->second;
  }

  // Keys of one length mostly differ at their end, which spares comparing the rest.
  [[nodiscard]] const Member* find_member(std::string_view key) const {
    for (const Member& each : members_) {
      if (each.first.size() == key.size() && (key.empty() || each.first.back() == key.back()) && each.first == key)
        return &each;
    }
    return nullptr;
  }

  // Not inlined, because browsers switch to optimised code only between calls.
  [[gnu::noinline]] void read_event() {
    read_object();
    if (error_) return;
    in_event_ = true;
    const std::vector<EventLayout>& layouts = event_layouts();
    const auto layout = std::ranges::find(layouts, member("event"), &EventLayout::name);
    Event event;
    if (layout == layouts.end()) {
      fail("event", member("event"), "event");
    } else {
      event.kind = static_cast<Event::Kind>(layout - layouts.begin());
      event.at = {number("block", member("block")), number("logIndex", member("logIndex"))};
      for (const std::string_view field : layout->fields) read_field(event, field, member(field));
    }
    evidence_.events.push_back(event);
    in_event_ = false;
  }

  void read_events(const std::string& key) {
    if (!open('[', key, "list", false)) return;
    for (std::size_t count = 0; !refusal_ && json_.next_item(']', count);) {
      if (count > limit::events)
        refusal_ = Finding{code::too_many_events, {{"field", "events"}, {"limit", limit::events}}};
      read_event();
    }
  }

  void read_hashes(const std::string& key) {
    if (!open('{', key, "object", false)) return;
    for (std::size_t count = 0; json_.next_item('}', count);) {
      json_.refill();
      const std::string_view block = json_.key();
      const std::string_view text = json_.scalar();
      const auto read = read_hex_word(text, 32);
      const Word& kept = evidence_.block_hashes.emplace(number(key, block), read.value_or(Word{})).first->second;
      if (kept != read) fail(key + "." + excerpt(block), text, read ? "single" : "hash");
    }
  }

  void read_rules(const std::string& key) {
    if (!open('{', key, "object", true)) return;
    std::map<std::string_view, std::string_view> rules;
    for (std::size_t count = 0; json_.next_item('}', count);) {
      const std::string_view name = json_.key();
      const std::string_view text = json_.scalar();
      if (rules.emplace(name, text).first->second != text) refuse_repeat(name);
      evidence_.rules.push_back({std::string(name), std::string(text)});
    }
  }

  void read_spans(const std::string& key) {
    if (!open('[', key, "spans", true)) return;
    for (std::size_t count = 0; json_.next_item(']', count);) {
      json_.refill();
      if (!open('[', key, "spans", false)) continue;
      std::vector<std::string_view> ends;
      for (std::size_t listed = 0; json_.next_item(']', listed);) ends.push_back(json_.scalar());
      if (ends.size() != 2) fail(key, "", "spans");
      if (error_) continue;
      const BlockSpan span{number(key, ends[0]), number(key, ends[1])};
      if (span.from > span.to) fail(key, ends[1], "span");
      (key == "disputed" ? evidence_.disputed : evidence_.unconfirmed).push_back(span);
    }
  }

  void read_undecoded(const std::string& key) {
    if (!open('[', key, "list", true)) return;
    for (std::size_t count = 0; !refusal_ && json_.next_item(']', count);) {
      read_object();
      const auto cause = std::ranges::find(undecoded_causes, member("cause")) - undecoded_causes.begin();
      if (cause == std::ssize(undecoded_causes)) fail("undecoded.cause", member("cause"), "cause");
      if (error_) continue;
      evidence_.undecoded.push_back({static_cast<Undecoded::Cause>(cause), excerpt(member("name")),
                                     number("undecoded.count", member("count")),
                                     number("undecoded.block", member("block"))});
    }
  }

  // A result needs its total only without its dice, and its player and nonce only without its id.
  static bool is_left_out(Event& event, std::string_view key) {
    if (key == "total") return !event.lacks(Lack::dice);
    if (key == "player" || key == "nonce")
      return event.kind == Event::Kind::roll_resolved && !event.lacks(Lack::roll_id);
    if (key == "die2") return event.lacks(Lack::dice);
    const auto lack = std::ranges::find(lackable, key == "die1" ? "dice" : key);
    if (lack == lackable.end()) return false;
    event.absent |= bit_of(static_cast<Lack>(lack - lackable.begin()));
    return true;
  }

  void read_field(Event& event, std::string_view key, std::string_view text) {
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
      event.seed = hash(key, text);
    }
  }

  bool boolean(std::string_view key, std::string_view text) {
    if (text != "true" && text != "false") fail(key, text, "boolean");
    return text == "true";
  }

  std::uint64_t number(std::string_view key, std::string_view text, std::uint64_t most = limit::index) {
    const auto read = read_number(text, most);
    if (!read) fail(key, text, "number");
    return read.value_or(0);
  }

  Word word(std::string_view key, std::string_view text, const std::optional<Word>& read, const char* expected) {
    if (!read) fail(key, text, expected);
    return read.value_or(Word{});
  }

  Word hash(std::string_view key, std::string_view text) { return word(key, text, read_hex_word(text, 32), "hash"); }

  // Keeps the first value that is wrong, with its place in the file.
  void fail(std::string_view key, std::string_view text, const char* expected) {
    if (error_) return;
    error_ =
        in_event_ ? wrong_in_event(evidence_.events.size(), key, text, expected) : wrong_value(key, text, expected);
  }

  JsonStream json_;
  Evidence evidence_;
  // The values that stand alone, and an empty one for each list or object that was met.
  std::map<std::string, std::string> header_;
  std::vector<Member> members_;
  bool in_event_ = false;
  std::optional<Finding> error_;
  // What stops the reading at once.
  std::optional<Finding> refusal_;
};

}  // namespace

const std::vector<EventLayout>& event_layouts() {
  static const std::vector<EventLayout> layouts{
      {"ChainAnnounced", {"chainNo", "root", "activeFrom"}},
      {"ClientSeedSet", {"player", "clientSeed"}},
      {"RollCommitted", {"rollId", "player", "clientSeed", "nonce"}},
      {"SeedRevealed", {"chainNo", "index", "seed"}},
      {"RollResolved", {"rollId", "operatorSeed", "die1", "die2", "degraded", "total", "player", "nonce"}},
  };
  return layouts;
}

Finding wrong_value(std::string_view field, std::string_view text, const char* expected) {
  return {code::evidence_field, {{"field", field}, {"text", excerpt(text)}, {"expected", expected}}};
}

Finding wrong_in_event(std::size_t number, std::string_view key, std::string_view text, const char* expected) {
  return wrong_value("events[" + decimal(number) + "]." + std::string(key), text, expected);
}

Expected<Evidence> read_evidence(Pieces pieces, std::size_t bytes) {
  return EvidenceFile(std::move(pieces), bytes).read();
}

}  // namespace fairdice
