#include "comparison.hpp"

#include "../report/codes.hpp"

namespace fairdice {
namespace {

// Each game of a longer match is tried under the stated guesses only.
constexpr std::size_t most_games_diagnosed = 64;

// The rolls of these games and where each stands, not yet compared with anything.
Comparison played_in(const Match& match, Scope scope, const Derivation& stated) {
  Comparison played{shown_in(match, scope, stated)};
  played.locate = [&match, scope](std::size_t position) -> std::optional<Origin> {
    for (std::size_t number = scope.first; number <= scope.last; ++number) {
      const Game& game = match.games[number - 1];
      if (position < game.turns.size())
        return Origin{number, game.turns[position].move, game.players[game.turns[position].player]};
      position -= game.turns.size();
    }
    return std::nullopt;
  };
  return played;
}

Comparison compare_scope(const Match& match, Scope scope, Guesses& guesses) {
  Comparison played = played_in(match, scope, guesses.stated().front().derivation);
  Comparison comparison = compare(std::move(played.shown), guesses);
  comparison.locate = std::move(played.locate);
  return comparison;
}

// Whether one sequence clearly runs through more than game `number`: outside it, 5 of the first 8 rolls agree, or any 8
// in a row.
bool runs_beyond(const Match& match, const Comparison& whole, std::size_t number) {
  std::size_t begin = 0;
  for (std::size_t before = 0; before + 1 < number; ++before) begin += match.games[before].turns.size();
  const std::size_t end = begin + match.games[number - 1].turns.size();
  std::size_t position = 0;
  std::size_t outside = 0;
  std::size_t early = 0;
  std::size_t run = 0;
  for (const Mark mark : whole.fit.alignment.marks) {
    if (!has_shown(mark)) continue;
    if (position < begin || position >= end) {
      run = mark == Mark::same ? run + 1 : 0;
      early += ++outside <= 8 && mark == Mark::same ? 1 : 0;
      if (early >= 5 || run >= 8) return true;
    }
    ++position;
  }
  return false;
}

// Better: fits everything; then, more rolls that agree beyond those that do not.
std::pair<bool, std::ptrdiff_t> merit(const Comparison& comparison) {
  const auto faults = static_cast<std::ptrdiff_t>(comparison.fit.alignment.faults);
  return {faults == 0, static_cast<std::ptrdiff_t>(comparison.shown.rolls.size()) - (2 * faults)};
}

Comparison choose_scope(const Match& match, std::size_t game, Guesses& guesses, Findings& findings) {
  const std::size_t games = match.games.size();
  const auto played =
      static_cast<std::size_t>(std::ranges::count_if(match.games, [](const Game& g) { return !g.turns.empty(); }));
  if (game > 0 && games > 1) findings.add(code::game_only, {{"game", game}, {"games", games}});
  std::optional<Comparison> chosen;
  if (game > 0) chosen = compare_scope(match, {game, game}, guesses);
  if (chosen && (chosen->fit.whole() || played == 1)) return std::move(*chosen);

  // Running on from the start of the match, up to the chosen game.
  Comparison whole = compare_scope(match, {1, game > 0 ? game : games}, guesses);
  if (whole.fit.whole() || played == 1) return whole;

  Guesses stated_only = guesses.without_slips();
  std::optional<Comparison> best;
  std::size_t best_number = 0;
  for (std::size_t number = 1; number <= games; ++number) {
    if (match.games[number - 1].turns.empty()) continue;
    Comparison alone = compare_scope(match, {number, number}, games <= most_games_diagnosed ? guesses : stated_only);
    if (best && merit(alone) <= merit(*best)) continue;
    best = std::move(alone);
    best_number = number;
  }
  if (!best || runs_beyond(match, whole, best_number)) return whole;
  if (chosen && merit(*chosen).second > 0) return std::move(*chosen);
  if (merit(*best).second <= 0) return chosen ? std::move(*chosen) : std::move(whole);
  if (best->fit.whole()) findings.add(code::one_game, {{"game", best_number}, {"games", games}});
  return std::move(*best);
}

// The receipt's list may hold the opening ties that a match file never does.
void compare_with_list(const Comparison& played, const Rolls& listed, Findings& findings) {
  const Rolls& rolls = played.shown.rolls;
  std::size_t at = 0;
  std::size_t position = 0;
  for (; position < rolls.size(); ++position, ++at) {
    while (played.shown.starts_game(position) && at < listed.size() && is_double(listed[at])) ++at;
    if (at == listed.size()) break;
    if (same_faces(rolls[position], listed[at])) continue;
    const Origin origin = played.locate(position).value_or(Origin{});
    findings.add(code::rolls_disagree, {{"game", origin.game},
                                        {"move", origin.move},
                                        {"player", origin.player},
                                        {"roll", at + 1},
                                        {"shown", format_roll(rolls[position], two_dice)},
                                        {"listed", format_roll(listed[at], two_dice)}});
    return;
  }
  const bool rest_is_other_games = findings.has(code::game_only) && position == rolls.size();
  if ((position < rolls.size() || at < listed.size()) && !rest_is_other_games) {
    findings.add(code::lengths_differ, {{"listed", listed.size()}, {"played", rolls.size()}});
  }
}

// The list also records the order of the dice and the ties, which the match file cannot vouch for.
void check_list(const Comparison& played, const Rolls& listed, Findings& findings) {
  Shown shown{listed, is_sorted(listed), {}, {}};
  if (listed.size() == played.shown.rolls.size()) shown.game_starts = played.shown.game_starts;
  Fit fit{played.fit.guess, align(shown, played.fit.guess.derivation)};
  shown.unordered |= !fit.whole();
  if (!fit.whole() && align(shown, fit.guess.derivation).faults == 0) {
    findings.add(mixed_order(listed));
  } else {
    describe_differences(shown, fit, Comparison{}.locate, findings);
  }
}

}  // namespace

void compare_unseeded(const Match& match, const Rolls& listed, Findings& findings) {
  if (listed.size() == 0) return;
  // With no seed to tell, the list may be that of any one game.
  for (std::size_t number = 1; number <= match.games.size(); ++number) {
    Findings alone;
    compare_with_list(played_in(match, {number, number}, {}), listed, alone);
    if (alone.gravest() == Severity::note) return;
  }
  compare_with_list(played_in(match, {1, match.games.size()}, {}), listed, findings);
}

Comparison compare_match(const Match& match, std::size_t game, const Rolls& listed, Guesses& guesses,
                         Findings& findings) {
  Comparison played = choose_scope(match, game, guesses, findings);
  if (!played.fit.alignment.ties.empty())
    findings.add(code::ties_skipped, {{"count", played.fit.alignment.ties.size()}});
  if (listed.size() == 0) return played;
  compare_with_list(played, listed, findings);
  if (played.fit.whole() && !findings.has(code::rolls_disagree) && !findings.has(code::lengths_differ))
    check_list(played, listed, findings);
  return played;
}

}  // namespace fairdice
