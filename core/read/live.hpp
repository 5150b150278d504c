#pragma once

// A live game's receipt, to an account and back.

#include "../kernel/account.hpp"
#include "../report/finding.hpp"

namespace fairdice {

bool is_live(const Receipt& receipt);
// A live game takes no other setting. A refusal names the seat or the turn.
Expected<Account> read_live(const Receipt& receipt);

// JSON is for programs, and has the notes. A link has the short spelling of `write_turns`.
enum class Spelling : std::uint8_t { json, link };
Receipt write_live(const Account& account, Spelling spelling);

// Adds the turn's number to a finding, unless it is 0.
Finding at_turn(Finding finding, std::size_t turn);
// A turn's own text, if it is short enough.
Expected<std::string> read_note(std::string_view text);

}  // namespace fairdice
