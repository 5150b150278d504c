#include "pass.hpp"

#include "../explain/choices.hpp"
#include "../report/codes.hpp"

namespace fairdice {
namespace {

std::optional<Proof> prove_spellings(Claim& claim, const Reading& reading, bool confirmed) {
  for (const Derivation& spelling : reading.spellings) {
    claim.derivation = spelling;
    if (auto proof = prove(claim, vouch(reading.pin, reading.own_formula, spelling, confirmed))) return proof;
  }
  claim.derivation = reading.spellings.front();
  return std::nullopt;
}

std::size_t end_of(const Proof& proof) { return proof.rolls() + proof.ties().size(); }

// The list may hold the opening ties that a match file never does, or leave them out like the file.
bool list_agrees(const Match& match, Scope scope, const Proof& played, Reading& reading, const VerifyOptions& options) {
  Claim& listed = reading.claim;
  if (listed.shown.rolls.size() == 0) return true;
  reading.spellings = {listed.derivation};
  auto proof = prove_list(reading, options.confirmed);
  if (!proof) {
    const Shown starts = shown_in(match, {scope.first, match.games.size()}, listed.derivation);
    listed.shown.game_starts = starts.game_starts;
    listed.shown.unsure_starts = starts.unsure_starts;
    proof = prove_list(reading, options.confirmed);
  }
  const bool has_other_games = options.game > 0 && match.games.size() > 1;
  return proof && (end_of(*proof) == end_of(played) || (has_other_games && end_of(*proof) > end_of(played)));
}

// The whole match, or the chosen game: by itself, or with the sequence running on from the games before.
std::optional<Proof> prove_match(const Match& match, Reading& reading, const VerifyOptions& options) {
  const Scope running_on{1, options.game > 0 ? options.game : match.games.size()};
  std::vector<Scope> scopes{running_on};
  if (options.game > 1) scopes.insert(scopes.begin(), {options.game, options.game});
  for (const Scope scope : scopes) {
    Claim played{reading.claim.commitment, {}, shown_in(match, scope, reading.claim.derivation), reading.claim.unread};
    auto proof = prove_spellings(played, reading, options.confirmed);
    if (!proof) continue;
    reading.claim.derivation = played.derivation;
    if (!list_agrees(match, scope, *proof, reading, options)) return std::nullopt;
    reading.claim = std::move(played);
    if (options.game > 0 && match.games.size() > 1)
      reading.findings.add(code::game_only, {{"game", options.game}, {"games", match.games.size()}});
    if (!proof->ties().empty()) reading.findings.add(code::ties_skipped, {{"count", proof->ties().size()}});
    return proof;
  }
  return std::nullopt;
}

}  // namespace

std::optional<Proof> prove_list(Reading& reading, bool confirmed) {
  Shown& shown = reading.claim.shown;
  shown.unordered = false;
  auto proof = prove_spellings(reading.claim, reading, confirmed);
  if (proof || !is_sorted(shown.rolls)) return proof;
  shown.unordered = true;
  return prove_spellings(reading.claim, reading, confirmed);
}

std::optional<Report> try_pass(const Given& given, const VerifyOptions& options) {
  auto reading = read_claim(given, options);
  if (!reading) return std::nullopt;
  const auto proof =
      given.match ? prove_match(*given.match, *reading, options) : prove_list(*reading, options.confirmed);
  if (!proof) return std::nullopt;

  Claim& claim = reading->claim;
  Findings& findings = reading->findings;
  report_cleaning(given.receipt, claim.derivation, findings);
  report_choices(*reading, claim, proof->ties(), true, options.confirmed, findings);
  if (claim.shown.unordered) findings.add(code::order_unchecked);

  Report report;
  report.checked = claim.shown.rolls.size();
  report.verdict = verdict_of(proof, report.checked, findings);
  report.findings = findings.list();
  report.opening = reading->reveal;
  report.pin_number = reading->pin_number;
  report.reading = claim.derivation;
  report.shown = std::move(claim.shown.rolls);
  report.marks.resize(end_of(*proof), Mark::same);
  for (std::size_t tie = 0; tie < proof->ties().size(); ++tie) report.marks[proof->ties()[tie] + tie] = Mark::tie;
  return report;
}

}  // namespace fairdice
