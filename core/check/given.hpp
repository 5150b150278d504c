#pragma once

// The receipt as text, the match file that came with it, and what stops them from being judged at all.

#include "../backgammon/match.hpp"
#include "../read/roll_list.hpp"
#include "verify.hpp"

namespace fairdice {

// The least trusted of the sources that filled something in. It is the receipt itself if none did.
struct Lender {
  Source source = Source::receipt;
  Origin origin = Origin::signature;

  void add(Source other, Origin its_origin) {
    if (its_origin < origin) *this = {other, its_origin};
  }
};

// The receipt, with what it leaves out filled in from the match file, the pin and the player's own formula.
struct Given {
  Receipt receipt;
  std::optional<Match> match;
  Lender lender;
  Findings findings;
  // Those that were mended in the text.
  std::vector<Finding> slips;
};

Expected<Given> complete(Receipt receipt, const VerifyOptions& options);

// Adds the whole match, or the one game that the receipt is for. `game` counts from 1, and 0 leaves it open.
void add_match_account(const Match& match, std::size_t game, Inquiry& inquiry);

// Any other list may hold the opening ties that a match file never does, or leave them out like the file.
void share_game_starts(Inquiry& inquiry);

// Refuses what no slip has explained, and what cannot be a seed or a list at all. `game` is the receipt as it was
// judged.
Expected<void> refusal_of(const Receipt& receipt, const Game& game, const Report& report,
                          const Expected<RollList>& list);

}  // namespace fairdice
