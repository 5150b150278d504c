#pragma once

// The steps of checking one game, from the outermost in. Each has a file of its own.

#include "../explain/report.hpp"

namespace fairdice {

// A receipt with the pin of whoever sent it. It gives the sender's result, and says what is only their word.
Report check_dispute(const Receipt& receipt, const VerifyOptions& options);
// Checks a game or a table, with whatever signatures it and the player's pins have, and says whether that accuses.
Report check_signed(Receipt receipt, const VerifyOptions& options);
// A receipt with `seats`. Each seat's rolls of each shape are one list, and a pass takes a proof of them all.
Report check_table(Given given, const VerifyOptions& options);
// A receipt whose scheme is "live".
Report check_live(const Given& given, const VerifyOptions& options);
// Tries each spelling of the seeds on the receipt's own list. On success, `reading.claim` is the claim that holds.
std::optional<Proof> prove_list(Reading& reading, bool confirmed);
// None unless every roll that was shown, in the list and in the match file, is proved.
std::optional<Report> try_pass(const Given& given, const VerifyOptions& options);

// A table's rolls of one seat and shape.
struct SeatSequence {
  Claim claim;
  // Where each roll stands, if they come from a match file.
  std::vector<Origin> origins;
};

// `table` has the server seed.
std::vector<SeatSequence> listed_sequences(const Derivation& table, std::span<const Seat> seats);
// The whole match, or the game that the receipt is for. Players are matched to seats by name.
std::vector<SeatSequence> played_sequences(const Derivation& table, std::span<const Seat> seats, const Match& match,
                                           std::size_t game, Findings& findings);

// What is known of the sources, from how each arrived. Whatever is signed is intact too.
struct Trust {
  Sources signed_sources = 0;
  Sources intact = 0;
  bool has_own_formula = false;
};

bool has_violation_within(const Report& report, Sources sources);
// An accusation is earned, as a pass is: by accounts that are known to be intact.
// Sets `accuses`, puts the violations that weigh most first, and says what they are worth to others.
void assign_blame(Report& report, Trust trust, bool confirmed);

}  // namespace fairdice
