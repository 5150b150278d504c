#include "season.hpp"

#include <utility>

#include "../kernel/sha256.hpp"
#include "tally.hpp"

namespace fairdice {
namespace {

// Two games with fewer rolls than this may be alike by chance.
constexpr std::size_t distinctive_turns = 8;

Expected<void> replay(const MatchGame& game) {
  if (game.is_variant || game.damaged) return refuse(game.is_variant ? code::game_variant : code::game_damaged);
  if (const MatchTurn* turn = first_unplayable(game)) return refuse(code::game_not_replayed, {{"move", turn->move}});
  return {};
}

// The same whichever program wrote the game down, and on whichever side each player stands.
std::string signature(const MatchGame& game) {
  const std::size_t opener = game.turns.empty() ? 0 : game.turns.front().player;
  std::string text = game.players[opener] + '\n' + game.players[1 - opener] + '\n';
  for (const MatchTurn& turn : game.turns)
    text += static_cast<char>('A' + (6 * std::ranges::max(turn.dice)) + std::ranges::min(turn.dice));
  return text;
}

// A short game is known by its place, and by its neighbours in the match.
std::vector<Bytes32> identities_of(std::span<const MatchGame> games) {
  std::vector<Bytes32> identities(games.size());
  for (std::size_t i = 0; i < games.size(); ++i) {
    std::string identity = signature(games[i]);
    const bool is_short = games[i].turns.size() < distinctive_turns;
    const bool has_next = i + 1 < games.size() && !games[i + 1].starts_match;
    for (std::size_t before = i; is_short && before > 0 && !games[before].starts_match && before + 4 > i; --before)
      identity += signature(games[before - 1]);
    if (is_short && games[i].starts_match && has_next) identity += signature(games[i + 1]);
    identities[i] = sha256(bytes_of(identity));
  }
  return identities;
}

std::vector<std::string> names_in(const std::deque<Played>& games) {
  std::map<std::string_view, std::size_t> counts;
  std::vector<std::string> names;
  for (const Played& played : games) {
    for (const std::string& name : played.game.players) {
      if (counts[name]++ == 0) names.push_back(name);
    }
  }
  if (names.size() > 2)
    std::ranges::stable_sort(names, std::greater{}, [&counts](const std::string& name) { return counts[name]; });
  return names;
}

// Adds each roll to its player's tally. The first is that of the player on this `side`.
void count_game(const Played& played, std::size_t side, std::array<Tally, 2>& tallies, Stats& stats) {
  Board board;
  for (std::uint32_t i = 0; i < played.game.turns.size(); ++i) {
    const MatchTurn& turn = played.game.turns[i];
    Tally& tally = tallies[turn.player == side ? 0 : 1];
    tally.add(turn.dice, i == 0);
    ++stats.rolls;
    stats.doubles += is_double(turn.dice) ? 1 : 0;
    if (!played.can_be_replayed) continue;
    if (i > 0) tally.add_tries(board, played, i);
    board.play(turn);
  }
}

}  // namespace

void Season::add_file(const std::string& name, std::string_view text) {
  auto match = read_match(text, OnDamage::go_on);
  if (!match) {
    if (!first_refusal_) first_refusal_ = match.error();
    findings_.add(Finding{code::file_left_out, {{"file", name}}}.caused_by(match.error()));
    return;
  }
  files_.push_back(name);
  const std::vector<Bytes32> identities = identities_of(match->games);
  for (std::size_t i = 0; i < match->games.size() && turns_ <= limit::season_rolls; ++i) {
    MatchGame& game = match->games[i];
    if (!seen_.insert(identities[i]).second) {
      ++repeats_;
      continue;
    }
    auto replayed = replay(game);
    if (!replayed) findings_.add(replayed.error().with({{"file", name}, {"game", i + 1}}));
    turns_ += game.turns.size();
    game.turns.shrink_to_fit();
    games_.push_back({std::move(game), files_.back(), i + 1, replayed.has_value()});
  }
}

Expected<Stats> Season::finish(std::string_view player) const {
  if (turns_ > limit::season_rolls) return refuse(code::too_many_rolls, {{"limit", limit::season_rolls}});
  if (games_.empty()) return std::unexpected(first_refusal_.value_or(code::nothing_to_count));
  Stats stats;
  stats.names = names_in(games_);
  auto chosen = std::ranges::find(stats.names, excerpt(trim(player)));
  if (chosen == stats.names.end())
    chosen = std::ranges::find(stats.names, lower_case(excerpt(trim(player))), lower_case);
  if (trim(player).empty()) chosen = stats.names.begin();
  if (chosen == stats.names.end())
    return refuse(code::no_such_player,
                  {{"field", "player"}, {"text", excerpt(player)}, {"player", stats.names.front()}});
  stats.pooled = !trim(player).empty() || stats.names.size() > 2;

  std::array<Tally, 2> tallies;
  for (const Played& played : games_) {
    const MatchGame& game = played.game;
    // Names that were lost in decoding cannot show when the players change sides.
    if (game.players[0] == game.players[1] && is_undecodable(game.players[0]))
      return refuse(code::not_utf8, {{"field", "match"}});
    if (std::ranges::count(game.players, *chosen) == 0) continue;
    count_game(played, game.players[0] == *chosen ? 0 : 1, tallies, stats);
    ++stats.games;
    stats.matches += game.starts_match ? 1 : 0;
  }
  stats.matches = std::max<std::size_t>(stats.matches, 1);
  tallies[0].finish(*chosen, stats);
  tallies[1].finish(stats.pooled ? "opponents" : stats.names.back(), stats);
  Findings findings = findings_;
  if (repeats_ > 0) findings.add(code::games_repeated, {{"count", repeats_}});
  if (stats.games < games_.size()) findings.add(code::games_of_others, {{"count", games_.size() - stats.games}});
  stats.findings = findings.list();
  return stats;
}

std::vector<PlayerStats> players_in_turn(const Rolls& rolls) {
  std::size_t opening = 0;
  while (opening < rolls.size() && is_double(rolls[opening])) ++opening;
  std::array<Tally, 2> tallies;
  for (std::size_t i = 0; i < rolls.size(); ++i)
    tallies[i <= opening ? 0 : (i - opening) % 2].add(rolls[i], i <= opening);
  return {tallies[0].plain_stats(), tallies[1].plain_stats()};
}

}  // namespace fairdice
