#pragma once

// From all that was given about one game, to what each source says of it.

#include "match.hpp"
#include "options.hpp"
#include "roll_list.hpp"

namespace fairdice {

// One list of rolls, and the inputs that are said to give it.
struct Claim {
  Derivation derivation;
  Shown shown;
};

// The receipt, with what it leaves out filled in from the match file's headers and the pin.
struct Given {
  Receipt receipt;
  std::optional<Match> match;
  // What the match file leaves in doubt.
  Findings findings;
  // Every source that went into the receipt.
  Sources basis = only(Source::receipt);
  std::vector<Seat> seats{};  // NOLINT(*-redundant-member-init): lets a caller leave it out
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
  // The settings that the receipt leaves out, and a table's seats, without their rolls.
  std::vector<Term> unwritten;
  std::vector<Seat> seats;
  bool has_match = false;
  bool own_formula = false;

  // The pin with this commitment, unless it came too late; what it states; what its signed statement does; and the
  // settings that either leaves at their defaults.
  std::optional<Pin> pin;
  Account pinned;
  Account record;
  Receipt assumed;
  // The commitment of another pin that seems to be this game's.
  std::string rival;
  // The place among the player's pins of the one that bears on the game.
  std::optional<std::size_t> pin_number;
  Findings findings;

  // Where the pin has the rolls start. Empty if it does not say.
  [[nodiscard]] const std::string& pinned_start() const;
};

Expected<Given> read_given(Receipt receipt, const VerifyOptions& options);
Expected<Reading> read_claim(const Given& given, const VerifyOptions& options);

// Games `first` to `last`, counting from 1.
struct Scope {
  std::size_t first;
  std::size_t last;
};

Shown shown_in(const Match& match, Scope scope, const Derivation& derivation);

}  // namespace fairdice
