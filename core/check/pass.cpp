#include "steps.hpp"

#include "../explain/choices.hpp"
#include "../report/codes.hpp"

namespace fairdice {
namespace {

// Puts the receipt's own list, as it is now read, to the proof with every other account.
std::optional<Proof> prove_reading(const Reading& reading, Account played, bool confirmed) {
  const auto& [derivation, listed] = reading.claim;
  const Dice dice = dice_of(derivation, std::max(listed.rolls.size(), played.rolls()));
  Accounts accounts = accounts_of(reading, derivation, confirmed, {listed});
  accounts.of(Source::match) = std::move(played);
  // Rolls that only a pin has are held to the seeds, but make no game.
  if (listed.rolls.size() + accounts.of(Source::match).rolls() == 0) return std::nullopt;
  return prove(accounts, dice, confirmed);
}

// Tries each spelling of the seeds, with the dice in their order and then, if they are sorted, in any.
std::optional<Proof> prove_spellings(Reading& reading, const Account& played, bool confirmed) {
  Claim& claim = reading.claim;
  for (const bool unordered : {false, true}) {
    if (unordered && !is_sorted(claim.shown.rolls)) break;
    claim.shown.unordered = unordered;
    for (const Derivation& spelling : reading.spellings) {
      claim.derivation = spelling;
      if (auto proof = prove_reading(reading, played, confirmed)) return proof;
    }
  }
  claim.derivation = reading.spellings.front();
  return std::nullopt;
}

// The whole match, or the chosen game: by itself, or with the sequence running on from the games before.
// On success, the claim has the match file's rolls.
std::optional<Proof> prove_match(const Match& match, Reading& reading, const VerifyOptions& options) {
  const bool has_other_games = options.game > 0 && match.games.size() > 1;
  std::vector<Scope> scopes{{1, options.game > 0 ? options.game : match.games.size()}};
  if (options.game > 1) scopes.insert(scopes.begin(), {options.game, options.game});
  const Shown listed = reading.claim.shown;
  for (const Scope scope : scopes) {
    const Shown shown = shown_in(match, scope, reading.claim.derivation);
    const Account played{{}, {}, {shown}, match.unread_lines.size(), !has_other_games};
    // The list may hold the opening ties that a match file never does, or leave them out like the file.
    Shown without_ties = shown_in(match, {scope.first, match.games.size()}, reading.claim.derivation);
    without_ties.rolls = listed.rolls;
    for (const Shown& list : {listed, without_ties}) {
      reading.claim.shown = list;
      auto proof = shown.rolls.size() > 0 ? prove_spellings(reading, played, options.confirmed) : std::nullopt;
      if (!proof) continue;
      reading.claim.shown = shown;
      if (has_other_games)
        reading.findings.add(code::game_only, {{"game", options.game}, {"games", match.games.size()}});
      return proof;
    }
  }
  return std::nullopt;
}

std::vector<std::size_t> ties_in(const Claim& claim, bool confirmed) {
  if (claim.shown.game_starts.empty()) return {};
  const Account receipt{spell_out(claim.derivation), {}, {}};
  const Dice dice = dice_of(claim.derivation, claim.shown.rolls.size());
  return follow(claim.shown, receipt, dice, confirmed).value_or(std::vector<std::size_t>{});
}

}  // namespace

std::optional<Proof> prove_list(Reading& reading, bool confirmed) { return prove_spellings(reading, {}, confirmed); }

std::optional<Report> try_pass(const Given& given, const VerifyOptions& options) {
  auto reading = read_claim(given, options);
  if (!reading) return std::nullopt;
  const auto proof =
      given.match ? prove_match(*given.match, *reading, options) : prove_list(*reading, options.confirmed);
  if (!proof) return std::nullopt;

  Claim& claim = reading->claim;
  Findings& findings = reading->findings;
  const std::vector<std::size_t> ties = ties_in(claim, options.confirmed);
  if (given.match && !ties.empty()) findings.add(code::ties_skipped, {{"count", ties.size()}});
  report_cleaning(given.receipt, claim.derivation, findings);
  report_choices(*reading, claim, ties, true, options.confirmed, findings);
  if (claim.shown.unordered) findings.add(code::order_unchecked);

  Report report;
  report.checked = claim.shown.rolls.size();
  report.conclude(*reading, findings, proof);
  report.reading = claim.derivation;
  report.shown = std::move(claim.shown.rolls);
  report.marks.resize(report.checked + ties.size(), Mark::same);
  for (std::size_t tie = 0; tie < ties.size(); ++tie) report.marks[ties[tie] + tie] = Mark::tie;
  return report;
}

}  // namespace fairdice
