#pragma once

// From all that was given about one game, to a Claim.

#include <functional>

#include "arrival.hpp"
#include "match.hpp"
#include "pin.hpp"
#include "roll_list.hpp"

namespace fairdice {

// Puts text into the Unicode normal form "NFC", "NFD" or "NFKC". The platform has the tables; the core does not.
using Normalizer = std::string (*)(std::string_view text, const char* form);

// Whether an Ed25519 signature of the message holds. The key and the signature are in hex.
using SignatureCheck = std::function<bool(std::string_view key, std::string_view message, std::string_view signature)>;

// Everything that does not come from the operator's receipt.
struct VerifyOptions {
  // The player's pin for this very game.
  std::optional<Pin> pin;
  // The player's word, for the findings that it can settle.
  bool confirmed = false;
  // A match file, and the game in it that the receipt is for, from 1.
  std::optional<std::string_view> match;
  std::size_t game = 0;
  bool diagnose = true;
  Normalizer normalize = nullptr;
  // All of the player's pins, of which one may bear on this game.
  std::vector<Pin> pins{};  // NOLINT(*-redundant-member-init): lets a caller leave it out
  // A description that the player brought. It takes the place of the receipt's formula, and needs no vouching.
  std::optional<std::string> formula = std::nullopt;
  // Without it, nothing that is signed can be checked.
  SignatureCheck signature_holds = nullptr;
  // The pin in a dispute file, which is the sender's and not this player's.
  std::optional<Pin> sent_pin = std::nullopt;
  Arrival arrival{};  // NOLINT(*-redundant-member-init): lets a caller leave it out
};

// The receipt, with what it leaves out filled in from the match file's headers and the pin.
struct Given {
  Receipt receipt;
  std::optional<Match> match;
  // What the match file leaves in doubt.
  Findings findings;
};

struct Reading {
  Reveal reveal;
  // As stated, with the likeliest spelling of the seeds. The shown rolls are the receipt's own list.
  Claim claim;
  // That derivation, then those that differ only in what was wrapped around a seed.
  std::vector<Derivation> spellings;
  // Why the list could not be read, or the number of its first line where that contradicts the stated start.
  std::optional<Finding> list_error;
  std::uint64_t stray_number = 0;
  // With its terms spelt out, and its place among the player's pins.
  std::optional<Pin> pin;
  std::optional<std::size_t> pin_number;
  Findings findings;
  bool own_formula = false;
};

Expected<Given> read_given(Receipt receipt, const VerifyOptions& options);
Expected<Reading> read_claim(const Given& given, const VerifyOptions& options);

// What the pin, the player's own formula and the player's word hold this derivation to.
Vouched vouch(const std::optional<Pin>& pin, bool own_formula, const Derivation& derivation, bool confirmed);

// Games `first` to `last`, counting from 1.
struct Scope {
  std::size_t first;
  std::size_t last;
};

Shown shown_in(const Match& match, Scope scope, const Derivation& derivation);

}  // namespace fairdice
