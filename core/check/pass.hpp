#pragma once

// Puts what was read to the proof, and reports a game that has one.

#include "../explain/report.hpp"
#include "../read/reading.hpp"

namespace fairdice {

// Tries each spelling of the seeds on the receipt's own list. On success, `reading.claim` is the claim that holds.
std::optional<Proof> prove_list(Reading& reading, bool confirmed);
// None unless every roll that was shown, in the list and in the match file, is proved.
std::optional<Report> try_pass(const Given& given, const VerifyOptions& options);

}  // namespace fairdice
