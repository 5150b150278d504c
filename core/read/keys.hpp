#pragma once

// Which field a key of a link, a JSON object or a table's header stands for.

#include <optional>
#include <span>

#include "../kernel/receipt.hpp"
#include "../report/finding.hpp"
#include "arrival.hpp"

namespace fairdice {

// In lower case, without spaces or punctuation, except for the dots that part the keys of nested objects.
std::string plain_key(std::string_view key);
// Null if it stands for none.
std::string Receipt::* field_named(std::string_view key);

// What a link or an object holds.
struct Carried {
  Receipt receipt;
  Arrival arrival;
  // It has a `check`, which its values do not fit.
  bool damaged = false;
  // Instead of a receipt, the inputs of one on-chain roll, by their keys.
  std::vector<Entry> chain_roll;
};

// `site` is the host of the link that the entries came in, and absent if they came in an object.
// Two values for one field must agree.
Expected<Carried> gather(std::span<const Entry> entries, const std::optional<std::string>& site);
// Exports mix games, and the result of another would look like a rigged roll. A game's number is no name.
bool is_other_game(std::string_view game);
// Whether two texts say the same for this field.
bool agree(std::string Receipt::* field, std::string_view one, std::string_view other);

}  // namespace fairdice
