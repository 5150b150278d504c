#pragma once

// Slips that the commitment proves, whatever the rolls: no search can stumble on a seed that opens it.

#include <functional>

#include "../read/commitment.hpp"
#include "../read/seats.hpp"

namespace fairdice {

// Rewrites the receipt so that its seed opens its commitment, if a slip explains why it does not, and says what it did.
// `commit_over` is then stated. Typos take thousands of hashes to find, and are looked for only if `thorough`.
std::vector<Finding> mend_fields(Receipt& receipt, bool thorough);
// The fields in which `mended` differs.
std::vector<Detail> fix_from(const Receipt& original, const Receipt& mended);
// The hex text that fits, if it has one digit other than `seed`, one more or less, or two neighbours swapped.
std::optional<std::string> near_hex(const std::string& seed, const std::function<bool(const std::string&)>& fits);
// Whether at most two characters are wrong, or one is missing or added.
bool is_mistyped(std::string_view typed, std::string_view hash);
// What may be meant by a text that was copied with its label, or with the punctuation after it.
std::vector<std::string> unlabelled(std::string_view text);

// At a table, each seal proves its seat's seed too. Mends the receipt and the seats, and says what it did. Each finding
// carries the whole fix.
std::vector<Finding> mend_table(Receipt& receipt, std::vector<Seat>& seats, bool thorough);

}  // namespace fairdice
