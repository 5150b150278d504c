#include "evidence_file.hpp"

#include "../report/codes.hpp"
#include "../report/limits.hpp"
#include "../text/unicode.hpp"

namespace fairdice {
namespace {

// Few events are shorter, so their list seldom has to grow, which would hold it twice.
constexpr std::size_t bytes_of_event = 150;
constexpr std::size_t most_members = 1000;
constexpr auto header_keys = std::to_array<std::string_view>(
    {"chainId", "contract", "fromBlock", "toBlock", "toBlockHash", "deployBlock", "parentBlocks"});

using Member = std::pair<std::string_view, std::string_view>;

class EvidenceFile {
 public:
  EvidenceFile(Pieces pieces, std::size_t bytes)
      : json_(std::move(pieces)), reader_(std::min(bytes / bytes_of_event, limit::events)) {}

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
    if (!header_.contains("events")) reader_.fail("events", "", "list");
    if (!header_.contains("blockHashes")) reader_.fail("blockHashes", "", "object");
    for (const std::string_view key : header_keys) reader_.read_header(key, header_[std::string(key)]);
    return reader_.finish();
  }

 private:
  void refuse_repeat(std::string_view key) { refusal_ = Finding{code::repeated_key, {{"key", excerpt(key)}}}; }

  void read_member() {
    json_.refill();
    const std::string key(json_.key());
    const bool is_scalar = key == "format" || key == "version" || std::ranges::count(header_keys, key) > 0;
    const auto read_part = is_scalar ? nullptr : reader_of(key);
    if (!is_scalar && read_part == nullptr) {
      json_.skip_value();
      return;
    }
    const std::string value(is_scalar ? json_.scalar() : "");
    const auto [entry, is_new] = header_.emplace(key, value);
    if (!is_new && (!is_scalar || entry->second != value)) refuse_repeat(key);
    if (read_part != nullptr) (this->*read_part)(key);
  }

  using PartReader = void (EvidenceFile::*)(const std::string&);

  static PartReader reader_of(std::string_view key) {
    if (key == "events") return &EvidenceFile::read_events;
    if (key == "blockHashes") return &EvidenceFile::read_hashes;
    if (key == "rules") return &EvidenceFile::read_rules;
    if (key == "undecoded") return &EvidenceFile::read_undecoded;
    return key == "unconfirmed" || key == "disputed" ? &EvidenceFile::read_spans : nullptr;
  }

  // Takes the mark that opens a part. One that is null counts as left out.
  bool open(char mark, std::string_view key, const char* expected, bool is_optional) {
    if (json_.take(mark)) return true;
    if (!json_.scalar().empty() || !is_optional) reader_.fail(key, "", expected);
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
    const std::string_view name = member("event");
    values_.assign({member("block"), member("logIndex")});
    const auto layout = std::ranges::find(event_layouts(), name, &EventLayout::name);
    if (layout != event_layouts().end()) {
      for (const std::string_view field : layout->fields) values_.push_back(member(field));
    }
    reader_.read_event(name, values_);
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
      reader_.read_block_hash(block, json_.scalar());
    }
  }

  void read_rules(const std::string& key) {
    if (!open('{', key, "object", true)) return;
    std::map<std::string_view, std::string_view> rules;
    for (std::size_t count = 0; json_.next_item('}', count);) {
      const std::string_view name = json_.key();
      const std::string_view text = json_.scalar();
      if (rules.emplace(name, text).first->second != text) refuse_repeat(name);
      reader_.read_rule(name, text);
    }
  }

  void read_spans(const std::string& key) {
    if (!open('[', key, "spans", true)) return;
    for (std::size_t count = 0; json_.next_item(']', count);) {
      json_.refill();
      values_.clear();
      if (!open('[', key, "spans", false)) continue;
      for (std::size_t ends = 0; json_.next_item(']', ends);) values_.push_back(json_.scalar());
      if (values_.size() == 2) {
        reader_.read_span(key, values_[0], values_[1]);
      } else {
        reader_.fail(key, "", "spans");
      }
    }
  }

  void read_undecoded(const std::string& key) {
    if (!open('[', key, "list", true)) return;
    for (std::size_t count = 0; !refusal_ && json_.next_item(']', count);) {
      read_object();
      reader_.read_undecoded(member("cause"), member("name"), member("count"), member("block"));
    }
  }

  JsonStream json_;
  EvidenceReader reader_;
  // The values that stand alone, and an empty one for each list or object that was met.
  std::map<std::string, std::string> header_;
  std::vector<Member> members_;
  std::vector<std::string_view> values_;
  // What stops the reading at once.
  std::optional<Finding> refusal_;
};

}  // namespace

Expected<Evidence> read_evidence(Pieces pieces, std::size_t bytes) {
  return EvidenceFile(std::move(pieces), bytes).read();
}

}  // namespace fairdice
