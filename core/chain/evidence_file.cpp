#include "evidence.hpp"

namespace fairdice {
namespace {

// Few events are shorter, so their list seldom has to grow, which would hold it twice.
constexpr std::size_t bytes_of_event = 150;
constexpr std::size_t most_members = 1000;
constexpr auto header_keys = std::to_array<std::string_view>(
    {"format", "version", "chainId", "contract", "fromBlock", "toBlock", "toBlockHash", "deployBlock", "parentBlocks"});

class EvidenceFile {
 public:
  EvidenceFile(Pieces pieces, std::size_t bytes) : json_(std::move(pieces)) {
    evidence_.events.reserve(std::min(bytes / bytes_of_event, limit::events));
  }

  Expected<Evidence> read() {
    each('{', [this] { read_member(); });
    key_.clear();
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
    if (error_) return std::unexpected(*error_);
    const BlockSpan live{std::max(evidence_.range.from, evidence_.deploy_block), evidence_.range.to};
    for (std::size_t number = 0; number < evidence_.events.size(); ++number) {
      const std::uint64_t block = evidence_.events[number].at.block;
      if (block >= live.from && block <= live.to) continue;
      const std::string field = "events[" + decimal(number) + "].block";
      return refuse(code::event_out_of_range,
                    {{"field", field}, {"block", block}, {"from", live.from}, {"to", live.to}});
    }
    return std::move(evidence_);
  }

 private:
  void read_header() {
    const auto stated = [this](const char* key) { return number(key, header_[key]); };
    evidence_.chain_id = stated("chainId");
    evidence_.contract = header_["contract"];
    word("contract", evidence_.contract, read_hex_word(evidence_.contract, 20), "address");
    evidence_.range = {stated("fromBlock"), stated("toBlock")};
    evidence_.to_block_hash = header_["toBlockHash"];
    const Word last_hash = hash("toBlockHash", evidence_.to_block_hash);
    if (!header_["deployBlock"].empty()) evidence_.deploy_block = stated("deployBlock");
    if (!header_["parentBlocks"].empty()) evidence_.parent_blocks = boolean("parentBlocks", header_["parentBlocks"]);

    if (evidence_.range.from > evidence_.range.to) fail("toBlock", decimal(evidence_.range.to), "span");
    if (value_at(evidence_.block_hashes, evidence_.range.to).value_or(last_hash) != last_hash)
      fail("toBlockHash", evidence_.to_block_hash, "single");
  }

  void refuse_repeat(std::string_view key) { refusal_ = Finding{code::repeated_key, {{"key", excerpt(key)}}}; }

  // Reads each item of the object or list that `mark` opens. Any other value is skipped, and gives false.
  bool each(char mark, const auto& read_item) {
    json_.refill();
    const bool opens = json_.take(mark);
    if (!opens) json_.skip_value();
    for (std::size_t count = 0; opens && !refusal_ && json_.next_item(mark == '[' ? ']' : '}', count);) read_item();
    return opens;
  }

  // Any but the events and the block hashes may be null, which counts as left out.
  void read_part(char mark, const char* expected, void (EvidenceFile::*read_item)()) {
    if (!header_.emplace(key_, "").second) refuse_repeat(key_);
    const bool is_left_out = json_.peek() == 'n' && key_ != "events" && key_ != "blockHashes";
    if (!each(mark, [&] { (this->*read_item)(); }) && !is_left_out) fail(key_, "", expected);
  }

  void read_member() {
    json_.refill();
    key_ = json_.key();
    if (key_ == "events") {
      read_part('[', "list", &EvidenceFile::read_event);
    } else if (key_ == "blockHashes") {
      read_part('{', "object", &EvidenceFile::read_block_hash);
    } else if (key_ == "rules") {
      read_part('{', "object", &EvidenceFile::read_rule);
    } else if (key_ == "undecoded") {
      read_part('[', "list", &EvidenceFile::read_undecoded);
    } else if (key_ == "unconfirmed" || key_ == "disputed") {
      read_part('[', "spans", &EvidenceFile::read_span);
    } else if (!std::ranges::contains(header_keys, key_)) {
      json_.skip_value();
    } else if (const std::string_view text = json_.scalar(); header_.emplace(key_, text).first->second != text) {
      refuse_repeat(key_);
    }
  }

  // The members of a small object, or none of anything else.
  void read_object() {
    members_.clear();
    each('{', [this] {
      const std::string_view key = json_.key();
      const std::string_view text = json_.scalar();
      if (member(key, text) != text) refuse_repeat(key);
      if (members_.size() == most_members)
        refusal_ = Finding{code::too_long, {{"field", "event"}, {"limit", most_members}}};
      members_.emplace_back(key, text);
    });
  }

  // Keys of one length mostly differ at their end, which spares comparing the rest.
  [[nodiscard]] std::string_view member(std::string_view key, std::string_view absent = "") const {
    for (const auto& [name, text] : members_) {
      if (name.size() == key.size() && (key.empty() || name.back() == key.back()) && name == key) return text;
    }
    return absent;
  }

  // Not inlined, because browsers switch to optimised code only between calls.
  [[gnu::noinline]] void read_event() {
    if (++events_met_ > limit::events)
      refusal_ = Finding{code::too_many_events, {{"field", "events"}, {"limit", limit::events}}};
    read_object();
    const std::vector<EventLayout>& layouts = event_layouts();
    const auto layout = std::ranges::find(layouts, member("event"), &EventLayout::name);
    if (layout == layouts.end()) fail("event", member("event"), "event");
    if (error_) return;
    Event& event = evidence_.events.emplace_back();
    event.kind = static_cast<Event::Kind>(layout - layouts.begin());
    event.at = {number("block", member("block")), number("logIndex", member("logIndex"))};
    for (const std::string_view field : layout->fields) read_field(event, field, member(field));
  }

  void read_block_hash() {
    json_.refill();
    const std::string_view block = json_.key();
    const std::string_view text = json_.scalar();
    const auto read = read_hex_word(text, 32);
    const Word& kept = evidence_.block_hashes.emplace(number(key_, block), read.value_or(Word{})).first->second;
    if (kept != read) fail("blockHashes." + excerpt(block), text, read ? "single" : "hash");
  }

  void read_rule() {
    const auto& [name, text] =
        evidence_.rules.emplace_back(Entry{std::string(json_.key()), std::string(json_.scalar())});
    if (header_.emplace("rules." + name, text).first->second != text) refuse_repeat(name);
  }

  void read_span() {
    std::vector<std::string_view> ends;
    each('[', [&] { ends.push_back(json_.scalar()); });
    if (ends.size() != 2) fail(key_, "", "spans");
    if (error_) return;
    const BlockSpan span{number(key_, ends[0]), number(key_, ends[1])};
    if (span.from > span.to) fail(key_, ends[1], "span");
    (key_ == "disputed" ? evidence_.disputed : evidence_.unconfirmed).push_back(span);
  }

  void read_undecoded() {
    read_object();
    const std::string_view cause = member("cause");
    if (cause != "unmapped" && cause != "unknown" && cause != "unfit") fail("undecoded.cause", cause, "cause");
    const std::uint64_t count = number("undecoded.count", member("count"));
    const Code& unused = cause == "unmapped" ? code::logs_unmapped : code::logs_unknown;
    evidence_.undecoded.push_back(
        {cause == "unfit" ? code::logs_unfit : unused,
         {{"name", excerpt(member("name"))}, {"count", count}, {"block", number("undecoded.block", member("block"))}}});
    if (cause != "unfit") evidence_.logs_left_out += count;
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
    const bool in_event = key_ == "events" && key != key_;
    if (!error_)
      error_ = in_event ? wrong_in_event(events_met_ - 1, key, text, expected) : wrong_value(key, text, expected);
  }

  JsonStream json_;
  Evidence evidence_;
  // The values that stand alone, and an empty one for each list or object that was met.
  std::map<std::string, std::string> header_;
  // Of the file's member that is being read.
  std::string key_;
  std::vector<std::pair<std::string_view, std::string_view>> members_;
  std::size_t events_met_ = 0;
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
