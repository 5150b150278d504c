#pragma once

// Checks one game from its receipt, with whatever else the player has of it.

#include "../formulas/formula.hpp"
#include "../read/keys.hpp"
#include "../read/signature.hpp"
#include "pin.hpp"
#include "report.hpp"

namespace fairdice {

// Everything that does not come from the operator's receipt.
struct VerifyOptions {
  // The player's pin for this very game.
  std::optional<Pin> pin{};
  // The player's word: for the findings that it can settle, and that every value is as the game showed it.
  bool confirmed = false;
  // A match file in UTF-8 or UTF-16, and the game in it that the receipt is for, from 1.
  std::optional<std::string_view> match{};
  std::size_t game = 0;
  // Whether to make the slower searches for slips.
  bool diagnose = true;
  // A history makes that search once, for all its rows.
  bool may_search_formulas = true;
  Normalizer normalize = nullptr;
  // All of the player's pins, of which one may bear on this game.
  std::vector<Pin> pins{};
  // A description that the player brought. It takes the place of the receipt's formula, and needs no vouching.
  std::optional<std::string> formula{};
  // Without it, nothing that is signed can be checked.
  SignatureCheck signature_holds = nullptr;
  // The pin in a dispute file, which is the sender's and not this player's.
  std::optional<Pin> sent_pin{};
  Arrival arrival{};
  // Whether the report has what it takes to draw every roll.
  bool drawing = false;
};

Report verify(Receipt receipt, const VerifyOptions& options = {});

// Says if a formula that somebody brought is unfair in itself.
void report_bias(const Terms& terms, Findings& findings);

}  // namespace fairdice
