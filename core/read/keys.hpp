#pragma once

// Which field a key of a link, a JSON object or a sheet's header stands for, and what a link or an object holds.

#include "../kernel/link.hpp"
#include "../report/finding.hpp"

namespace fairdice {

// In one link or object, and of one key in bytes.
inline constexpr std::size_t most_keys = 1000;
inline constexpr std::size_t longest_key = 200;

// In lower case, without spaces or punctuation, except for the dots that part the keys of nested objects.
std::string plain_key(std::string_view key);
// Null if it stands for none.
Term field_named(std::string_view key);
// Only in a live game are `turns`, `ask` and `end` fields too. Elsewhere, sites use those words for values of their
// own.
bool says_live(std::string_view key, std::string_view text);
Term live_field_named(std::string_view key);

// How a receipt reached us. Its reader knows that, and no key inside the receipt can say it.
struct Arrival {
  // It came in a link whose `check` holds, and nothing was laid over it.
  bool intact = false;
  // Somebody typed some of it, or it is a link that the page wrote from typed values.
  bool typed = false;
  // It came in a link whose `check` its values do not fit.
  bool damaged = false;
  // Every value that no field took, under its place.
  std::vector<Entry> unused{};
};

// What a dispute file has beside its receipt, as text.
struct Dispute {
  std::string pin;
  std::optional<std::string> match;
  std::string game;
};

// What a link or an object holds.
struct Contents {
  Receipt receipt;
  Arrival arrival;
  // Instead of a receipt, the inputs of one on-chain roll, by their keys.
  std::vector<Entry> chain_roll;
  // It has a key for the client seed, even if an empty one.
  bool names_client_seed = false;
  std::optional<Dispute> dispute;
  // From an evidence file: a witness's record of a game, as it is saved.
  std::optional<std::string> record;
};

// `site` is the host of the link that the entries came in, and absent if they came in an object.
// Two values for one field must agree, and a value that no field takes is listed as unused.
Expected<Contents> gather(std::span<const Entry> entries, const std::optional<std::string>& site);
// The keys and values of a link's query and fragment, whatever a chat app did to it on the way.
std::vector<Entry> entries_in_link(std::string_view link);
// The link may have words around it, or be wrapped over lines.
Expected<Contents> read_link(std::string_view message);
// What a link, a JSON receipt or a dispute file holds.
Expected<Contents> read_contents(std::string_view text);

// Whether the JSON of some `seats` has anything to check.
bool seats_have_dice(std::string_view json);
// Exports mix games, and the result of another would look like a rigged roll. A game's number is no name.
bool is_other_game(std::string_view game);
bool names_dice(std::string_view game);
bool names_game(std::string_view game);
// Whether two texts say the same for this field.
bool agree(Term field, std::string_view one, std::string_view other);
std::unexpected<Finding> refuse_conflict(std::string_view field, std::string_view key, std::string_view other_key);

// No reader decides for itself what an unused value means.
// A value that could be a roll, a result or a second value for a field is a gap, until the player gives their word that
// it is none. `line` is that of a history's row.
void report_unused(std::span<const Entry> unused, const Receipt& receipt, bool confirmed, Findings& findings,
                   std::uint32_t line = 0);

}  // namespace fairdice
