#pragma once

#include <unordered_map>

#include "../text/json_stream.hpp"
#include "chain_dice.hpp"

namespace fairdice {

template <class Map>
std::optional<typename Map::mapped_type> value_at(const Map& map, const typename Map::key_type& key) {
  const auto found = map.find(key);
  return found == map.end() ? std::nullopt : std::optional(found->second);
}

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
  [[nodiscard]] bool shows(Faces derived) const {
    return lacks(Lack::dice) ? total == derived[0] + derived[1] : faces == derived;
  }
  [[nodiscard]] std::string shown() const { return lacks(Lack::dice) ? decimal(total) : format_faces(faces); }
};

struct BlockSpan {
  std::uint64_t from = 0;
  std::uint64_t to = 0;
};

// What was read.
struct ChainSource {
  std::uint64_t chain_id = 0;
  std::string contract;
  BlockSpan range;
  std::string to_block_hash;
};

struct Evidence : ChainSource {
  // The chain's blocks name those of a parent chain, which is what its contracts may see.
  bool parent_blocks = false;
  // About the contract's logs that became no event, and how many of them the profile takes for no part of the game.
  std::vector<Finding> undecoded;
  std::uint64_t logs_left_out = 0;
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
  std::vector<std::string_view> fields;
};

// In the order of Event::Kind.
const std::vector<EventLayout>& event_layouts();

// Reads an evidence file's JSON, and refuses one that contradicts itself. `bytes` is about how long it is.
Expected<Evidence> read_evidence(Pieces pieces, std::size_t bytes);

Finding wrong_value(std::string_view field, std::string_view text, const char* expected);
Finding wrong_in_event(std::size_t number, std::string_view key, std::string_view text, const char* expected);

}  // namespace fairdice
