#pragma once

// A slip is a mistake in copying or stating a game that we can name and mend. Each function here proposes the game that
// was meant, in the place of the first account's. The judge then rules on that, and a mended game is never a pass.

#include "../report/finding.hpp"
#include "alignment.hpp"
#include "typos.hpp"

namespace fairdice {

// Puts text into the Unicode normal form "NFC", "NFD" or "NFKC". The platform has the tables; the core does not.
using Normalizer = std::string (*)(std::string_view text, const char* form);

struct SlipTools {
  // Whether to make the searches that take thousands of hashes.
  bool thorough = true;
  Normalizer normalize = nullptr;
  // The other formulas to try.
  std::span<const std::shared_ptr<const Scheme>> schemes{};
  // A client seed to try.
  std::string pinned_seed{};
};

// One check of one game, while it is under way.
struct Inquiry {
  Inquiry(Account first, bool has_word) : stated(first.game.terms), confirmed(has_word) {
    accounts.push_back(std::move(first));
  }

  Game& game() { return accounts.front().game; }
  [[nodiscard]] const Game& game() const { return accounts.front().game; }
  [[nodiscard]] bool has_rolls_that_follow() const;

  std::vector<Account> accounts;
  // The first account's terms, before any slip was mended.
  Terms stated;
  // The player's word.
  bool confirmed;
  // The player has said that this is the game that they pinned, though it has another commitment.
  bool is_said_to_be_pinned = false;
  SlipTools tools;
  // The account from which the first took a value that it lacked, or 0.
  std::size_t lender = 0;
  // What the readers found.
  Findings findings;

  std::vector<Finding> slips;
  // A slip has changed the first account's rolls or seats, and not only its terms.
  bool has_mended_lists = false;
  // For each of its lists in which a slip filled in rolls: which were shown, and which not.
  std::map<std::size_t, std::vector<Mark>> filled_in;
  // Terms that fit, but too few rolls to rule out chance.
  std::optional<Terms> hint;
};

// Typos, labels, and values in the wrong place.
void mend_seeds(Inquiry& inquiry);
// Another start, formula or form of the client seed. It also picks the client seed's spelling, which is no slip.
// `listed` is the receipt's list as it was written. The match file, if there is one, must be the second account.
void mend_terms(Inquiry& inquiry, std::string_view listed = "");
// The receipt's list is numbered from this, and so may start later than the receipt says.
void mend_numbering(Inquiry& inquiry, std::uint64_t number);
// Rolls that were only noted in part, or in any order. Gives whether it changed an account.
bool mend_lists(Inquiry& inquiry, const Judgement& judgement);

// What `mend_terms` would propose for this list.
Terms closest_terms(const Terms& terms, const Shown& list, const SlipTools& tools);
// What may be meant by a text that was copied with its label, or with the punctuation after it.
std::vector<std::string> unlabelled(std::string_view text);

}  // namespace fairdice
