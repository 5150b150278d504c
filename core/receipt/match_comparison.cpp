#include "match_comparison.hpp"

#include <algorithm>

#include "../report/codes.hpp"

namespace fairdice {
namespace {

// Each game of a longer match is tried under the stated readings only.
constexpr std::size_t most_games_diagnosed = 64;

// Games `first` to `last`, counting from 1.
struct Scope {
  std::size_t first;
  std::size_t last;
};

// The rolls of these games and where each stands, not yet compared with anything.
Comparison played_in(const Match& match, Scope scope, const Derivation& stated) {
  const bool ties_in_sequence = stated.includes_opening();
  Comparison played{{{}, true, {}}, {}, {}};
  Shown& shown = played.shown;
  for (std::size_t number = scope.first; number <= scope.last; ++number) {
    const Game& game = match.games[number - 1];
    const bool opens =
        ties_in_sequence && !game.turns.empty() && (!stated.formula->has_opening() || shown.rolls.size() == 0);
    if (opens) shown.game_starts.push_back(shown.rolls.size());
    for (const Turn& turn : game.turns)
      shown.rolls.cells.insert(shown.rolls.cells.end(), turn.dice.begin(), turn.dice.end());
  }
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

Comparison compare_scope(const Match& match, Scope scope, Readings& readings) {
  Comparison played = played_in(match, scope, readings.stated().front().derivation);
  Comparison comparison = compare(std::move(played.shown), readings);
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

Comparison choose_scope(const Match& match, std::size_t game, Readings& readings, Findings& findings) {
  const std::size_t games = match.games.size();
  const auto played =
      static_cast<std::size_t>(std::ranges::count_if(match.games, [](const Game& g) { return !g.turns.empty(); }));
  if (game > 0 && games > 1) findings.add(code::game_only, {{"game", game}, {"games", games}});
  std::optional<Comparison> chosen;
  if (game > 0) chosen = compare_scope(match, {game, game}, readings);
  if (chosen && (chosen->fit.whole() || played == 1)) return std::move(*chosen);

  // Running on from the start of the match, up to the chosen game.
  Comparison whole = compare_scope(match, {1, game > 0 ? game : games}, readings);
  if (whole.fit.whole() || played == 1) return whole;

  Readings stated_only(readings.stated(), false, nullptr);
  std::optional<Comparison> best;
  std::size_t best_number = 0;
  for (std::size_t number = 1; number <= games; ++number) {
    if (match.games[number - 1].turns.empty()) continue;
    Comparison alone = compare_scope(match, {number, number}, games <= most_games_diagnosed ? readings : stated_only);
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
    const bool opens = std::ranges::binary_search(played.shown.game_starts, position);
    while (opens && at < listed.size() && is_double(listed[at])) ++at;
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
  if (listed.size() == played.shown.rolls.size() && played.fit.alignment.ties > 0) return;
  const Shown shown = shown_list(listed);
  Fit fit{played.fit.reading, align(shown, Roller(played.fit.reading.derivation))};
  describe_differences(shown, fit, Comparison{}.locate, findings);
}

}  // namespace

void fill_from_headers(Receipt& receipt, const Match& match) {
  const auto fill = [&match](std::string& field, const char* key) {
    if (field.empty()) field = match.header(key);
  };
  fill(receipt.scheme, "dice formula");
  fill(receipt.commitment, "dice seed hash");
  fill(receipt.server_seed, "dice seed");
}

void start_as_recorded(const Match& match, std::vector<Reading>& readings, Findings& findings) {
  const Derivation& stated = readings.front().derivation;
  if (!stated.formula->has_opening() || !stated.first.opening) return;

  const Roller roller(stated);
  const std::string derived = format_rolls(roller.rolls(roller.leading_ties(), 1));
  std::string recorded = match.header("opening roll");
  std::erase_if(recorded, [](char c) { return c < '0' || c > '9'; });
  if (!recorded.empty() && recorded != derived)
    findings.add(code::opening_differs, {{"shown", recorded.substr(0, 8)}, {"derived", derived}});

  const bool carried = lower_case(match.header("opening dice")) == "carried";
  findings.add(code::opening_dice, {{"value", carried ? "carried" : "fresh"}});
  for (Reading& reading : readings) {
    if (carried) {
      reading.derivation.first_turn = 2;
    } else {
      reading.derivation.first = {1, false};
    }
  }
}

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

Comparison compare_match(const Match& match, std::size_t game, const Rolls& listed, Readings& readings,
                         Findings& findings) {
  Comparison played = choose_scope(match, game, readings, findings);
  if (played.fit.alignment.ties > 0) findings.add(code::ties_skipped, {{"count", played.fit.alignment.ties}});
  if (listed.size() == 0) return played;
  compare_with_list(played, listed, findings);
  if (played.fit.whole() && !findings.has(code::rolls_disagree) && !findings.has(code::lengths_differ))
    check_list(played, listed, findings);
  return played;
}

}  // namespace fairdice
