#pragma once

#include "../report/finding.hpp"

namespace fairdice {

// The 64 or 128 lower-case hex digits, whatever spaces, capitals or 0x came with them.
Expected<std::string> read_commitment(std::string_view text);
// Without spaces, capitals, quotes or 0x.
std::string plain_hex(std::string_view text);

// The seed as it stands, then with each usual slip of copy and paste undone.
std::vector<std::string> spellings(std::string_view seed);
// Such as 1.69E+19: what a spreadsheet makes of a seed that is all digits.
bool looks_rounded(std::string_view seed);
// "Hidden", "not yet revealed" or "-": what sites write where the seed will be.
bool is_placeholder(std::string_view seed);

// Gives the server seed the spelling that opens the commitment, which then derives the rolls too. False if none does.
bool spell_server_seed(Game& game);

}  // namespace fairdice
