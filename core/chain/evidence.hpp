#pragma once

#include <compare>
#include <unordered_map>

#include "chain_dice.hpp"

namespace fairdice {

// Events are ordered by this alone, never by time.
struct Place {
  std::uint64_t block = 0;
  std::uint64_t log_index = 0;

  auto operator<=>(const Place&) const = default;
};

// Any of the five events. Each kind leaves the fields that it lacks at zero.
struct Event {
  enum class Kind : std::uint8_t { chain_announced, client_seed_set, roll_committed, seed_revealed, roll_resolved };

  Place at;
  // The root, the client seed, the revealed seed or the operator seed.
  Word seed;
  Word player;
  Word roll_id;
  Word nonce;
  std::uint64_t chain_no = 0;
  // `activeFrom` of an announcement, or `index` of a reveal.
  std::uint64_t number = 0;
  Faces faces{};
  std::uint8_t total = 0;
  bool degraded = false;
  Kind kind = Kind::chain_announced;
  // One bit for each Lack among its fields.
  std::uint8_t absent = 0;

  bool operator==(const Event&) const = default;
  [[nodiscard]] bool lacks(Lack what) const { return (absent & bit_of(what)) != 0; }
  // Of a result: whether it shows these dice, or their total, and what it does show.
  [[nodiscard]] bool shows(Faces derived) const;
  [[nodiscard]] std::string shown() const;
};

struct BlockSpan {
  std::uint64_t from = 0;
  std::uint64_t to = 0;
};

// Logs of the contract that became no event.
struct Undecoded {
  // The profile has their event and makes no use of it, does not have it, or maps it and cannot decode them.
  enum class Cause : std::uint8_t { unmapped, unknown, unfit };

  Cause cause;
  std::string name;
  std::uint64_t count;
  std::uint64_t first_block;
};

struct Evidence {
  std::uint64_t chain_id = 0;
  std::string contract;
  std::string last_hash;
  // The chain's blocks name those of a parent chain, which is what its contracts may see.
  bool parent_blocks = false;
  std::vector<Undecoded> undecoded;
  BlockSpan range;
  std::uint64_t deploy_block = 0;
  std::vector<BlockSpan> unconfirmed;
  // Where two nodes gave different answers.
  std::vector<BlockSpan> disputed;
  StatedRules rules;
  std::unordered_map<std::uint64_t, Word> block_hashes;
  // In the file's order, so that a finding can point into the file.
  std::vector<Event> events;
};

struct EventLayout {
  std::string_view name;
  // After "block" and "logIndex".
  std::span<const std::string_view> fields;
};

// In the order of Event::Kind.
std::span<const EventLayout> event_layouts();

Finding wrong_in_event(std::size_t number, std::string_view key, std::string_view text, const char* expected);
// For an event that leaves out a field which the rules do not say that the contract lacks.
Finding missing_in_event(std::size_t number, const Event& event, const Rules& rules);

// Builds evidence from the text of a file's values, and keeps the first that is wrong, with its place in the file.
class EvidenceReader {
 public:
  explicit EvidenceReader(std::size_t events = 0) { evidence_.events.reserve(events); }

  void read_header(std::string_view key, std::string_view text);
  void read_span(std::string_view list, std::string_view from, std::string_view to);
  void read_rule(std::string_view key, std::string_view text) { evidence_.rules.emplace_back(key, text); }
  void read_block_hash(std::string_view block, std::string_view hash);
  void read_undecoded(std::string_view cause, std::string_view name, std::string_view count, std::string_view block);
  // `values` are the block, the log index, then the fields of the event's layout.
  void read_event(std::string_view name, std::span<const std::string_view> values);
  void fail(std::string_view key, std::string_view text, const char* expected);
  // Refuses a file that contradicts itself.
  Expected<Evidence> finish();

 private:
  static bool is_left_out(Event& event, std::string_view key);
  bool boolean(std::string_view key, std::string_view text);
  void read_field(Event& event, std::string_view key, std::string_view text);
  std::uint64_t number(std::string_view key, std::string_view text, std::uint64_t most);
  Word word(std::string_view key, std::string_view text, const std::optional<Word>& read, const char* expected);

  Evidence evidence_;
  Word last_hash_;
  bool in_event_ = false;
  std::optional<Finding> error_;
};

}  // namespace fairdice
