#include "season.hpp"

#include <bit>
#include <utility>

#include "../kernel/sha256.hpp"
#include "../report/codes.hpp"
#include "../report/limits.hpp"
#include "../text/unicode.hpp"

namespace fairdice {
namespace {

// Two games with fewer rolls than this may be alike by chance.
constexpr std::size_t distinctive_turns = 8;

Situation situation_of(const Board& board, const Turn& turn) {
  Situation situation;
  if (board.checkers(turn.player)[bar_point] > 0) {
    const unsigned closed = board.closed_points(turn.player);
    situation.entering_throws = static_cast<std::uint8_t>((36 - (closed * closed)) % 36);
    situation.enters =
        std::ranges::any_of(turn.dice, [&](unsigned die) { return board.is_open(turn.player, bar_point - 1 - die); });
  }
  const std::uint64_t throws = board.hitting_throws(turn.player);
  situation.hitting_throws = static_cast<std::uint8_t>(std::popcount(throws) % 36);
  situation.hits = (throws >> ((6U * turn.dice[0]) + turn.dice[1])) % 2 == 1;
  const unsigned own = board.pips(turn.player);
  const unsigned other = board.pips(1 - turn.player);
  situation.is_ahead = own < other;
  situation.is_behind = own > other;
  return situation;
}

// The last roll of a game that was resigned need not have been played.
Expected<std::vector<Situation>> replay(const Game& game) {
  if (game.is_variant || game.damaged) return refuse(game.is_variant ? code::game_variant : code::game_damaged);
  std::vector<Situation> situations;
  situations.reserve(game.turns.size());
  Board board;
  std::uint8_t last_player = 2;
  for (const Turn& turn : game.turns) {
    situations.push_back(situation_of(board, turn));
    const bool unplayed = &turn == &game.turns.back() && turn.move_count == 0;
    if (std::exchange(last_player, turn.player) == turn.player || (!unplayed && (turn.unclear || !board.play(turn))))
      return refuse(code::game_not_replayed, {{"move", turn.move}});
  }
  return situations;
}

// The same whichever program wrote the game down, and on whichever side each player stands.
std::string signature(const Game& game) {
  const std::size_t opener = game.turns.empty() ? 0 : game.turns.front().player;
  std::string text = game.players[opener] + '\n' + game.players[1 - opener] + '\n';
  for (const Turn& turn : game.turns)
    text += static_cast<char>('A' + (6 * std::ranges::max(turn.dice)) + std::ranges::min(turn.dice));
  return text;
}

// A short game is known by its place, and by its neighbours in the match.
std::vector<Bytes32> identities_of(std::span<const Game> games) {
  std::vector<std::string> signatures(games.size());
  std::ranges::transform(games, signatures.begin(), signature);
  std::vector<Bytes32> identities(games.size());
  for (std::size_t i = 0; i < games.size(); ++i) {
    std::string identity = signatures[i];
    const bool is_short = games[i].turns.size() < distinctive_turns;
    const bool has_next = i + 1 < games.size() && !games[i + 1].starts_match;
    for (std::size_t before = i; is_short && before > 0 && !games[before].starts_match && before + 4 > i; --before)
      identity += signatures[before - 1];
    if (is_short && games[i].starts_match && has_next) identity += signatures[i + 1];
    identities[i] = sha256(bytes_of(identity));
  }
  return identities;
}

}  // namespace

void Season::add_file(const std::string& name, std::string_view text) {
  auto match = read_match(text, OnDamage::go_on);
  if (match) {
    add(name, std::move(*match));
    return;
  }
  if (!first_refusal_) first_refusal_ = match.error();
  Finding listed{code::file_left_out, {{"file", name}, {"cause", match.error().code.name}}};
  listed.details.insert(listed.details.end(), match.error().details.begin(), match.error().details.end());
  findings_.add(listed);
}

void Season::add(const std::string& name, Match match) {
  files_.push_back(name);
  const std::vector<Bytes32> identities = identities_of(match.games);
  for (std::size_t i = 0; i < match.games.size() && turns_ <= limit::season_rolls; ++i) {
    Game& game = match.games[i];
    if (!seen_.insert(identities[i]).second) {
      ++repeats_;
      continue;
    }
    auto situations = replay(game);
    if (!situations) findings_.add(situations.error().with({{"file", name}, {"game", i + 1}}));
    turns_ += game.turns.size();
    game.turns.shrink_to_fit();
    games_.push_back(
        {std::move(game), std::move(situations).value_or(std::vector<Situation>{}), files_.size() - 1, i + 1});
  }
}

std::vector<std::string> Season::names() const {
  std::map<std::string_view, std::size_t> counts;
  std::vector<std::string> names;
  for (const Played& played : games_) {
    for (const std::string& name : played.game.players) {
      if (counts[name]++ == 0) names.push_back(name);
    }
  }
  if (names.size() > 2)
    std::ranges::stable_sort(names, std::greater{}, [&counts](const std::string& name) { return counts[name]; });
  return names;
}

Position Season::position_at(TurnPlace place) const {
  const Played& played = games_[place.game];
  Board board;
  for (const Turn& turn : std::span(played.game.turns).first(place.turn)) board.play(turn);
  const Turn& turn = played.game.turns[place.turn];
  return {files_[played.file],
          played.number,
          turn.move,
          {turn.dice[0] + 1U, turn.dice[1] + 1U},
          board.checkers(turn.player),
          board.checkers(1 - turn.player)};
}

Expected<Stats> Season::finish(std::string_view player) const {
  if (turns_ > limit::season_rolls) return refuse(code::too_many_rolls, {{"limit", limit::season_rolls}});
  if (games_.empty()) return std::unexpected(first_refusal_.value_or(code::nothing_to_count));
  Stats stats;
  stats.names = names();
  auto chosen = std::ranges::find(stats.names, excerpt(trim(player)));
  if (chosen == stats.names.end())
    chosen = std::ranges::find(stats.names, lower_case(excerpt(trim(player))), lower_case);
  if (trim(player).empty()) chosen = stats.names.begin();
  if (chosen == stats.names.end())
    return refuse(code::no_such_player,
                  {{"field", "player"}, {"text", excerpt(player)}, {"player", stats.names.front()}});
  stats.pooled = !trim(player).empty() || stats.names.size() > 2;

  std::array<Tally, 2> tallies;
  std::size_t without_player = 0;
  for (std::uint32_t number = 0; number < games_.size(); ++number) {
    const auto& [game, situations, file, in_file] = games_[number];
    // Names that were lost in decoding cannot show when the players change sides.
    if (game.players[0] == game.players[1] && is_undecodable(game.players[0]))
      return refuse(code::not_utf8, {{"field", "match"}});
    const auto side = static_cast<std::size_t>(std::ranges::find(game.players, *chosen) - game.players.begin());
    without_player += side == game.players.size() ? 1 : 0;
    if (side == game.players.size()) continue;
    ++stats.games;
    stats.matches += game.starts_match ? 1 : 0;
    for (std::uint32_t i = 0; i < game.turns.size(); ++i) {
      Tally& tally = tallies[game.turns[i].player == side ? 0 : 1];
      tally.add(game.turns[i].dice, i == 0);
      if (i > 0 && !situations.empty()) tally.add_situation(game.turns[i].dice, situations[i], {number, i});
    }
  }
  stats.matches = std::max<std::size_t>(stats.matches, 1);
  tallies[0].finish(*chosen, stats);
  tallies[1].finish(stats.pooled ? "opponents" : stats.names.back(), stats);
  for (std::size_t i = 0; i < tallies.size(); ++i)
    stats.players[i].board =
        tallies[i].board_stats(i == 1 && stats.pooled, [this](TurnPlace place) { return position_at(place); });
  Findings findings = findings_;
  if (repeats_ > 0) findings.add(code::games_repeated, {{"count", repeats_}});
  if (without_player > 0) findings.add(code::games_of_others, {{"count", without_player}});
  stats.findings = findings.list();
  stats.answer = answer_for(stats);
  return stats;
}

}  // namespace fairdice
