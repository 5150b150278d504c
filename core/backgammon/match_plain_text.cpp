// GNU Backgammon's "Plain Text" export: one game, with a drawn board and an analysis for each move.

#include <utility>

#include "match.hpp"

namespace fairdice {
namespace {

constexpr std::string_view game_mark = "The score (after ";
constexpr std::string_view turn_mark = "Move number ";

// "The score (after 1 game) is: Left 4, Right 0 (match to 5 points)".
void read_score(std::string_view line, MatchGame& game) {
  game.starts_match = line.substr(game_mark.size()).starts_with("0 ");
  line.remove_prefix(std::min(line.find("is: "), line.size() - 4) + 4);
  line = line.substr(0, std::min(line.rfind(" (match to"), line.rfind(" (money")));
  std::size_t comma = line.find(", ");
  while (comma < line.size() && (comma == 0 || !is_digit(bytes_of(line)[comma - 1])))
    comma = line.find(", ", comma + 1);
  if (comma >= line.size()) return;
  const auto name = [](std::string_view scored) { return player_name(scored.substr(0, scored.rfind(' '))); };
  game.players = {name(line.substr(0, comma)), name(line.substr(comma + 2))};
}

// "Move number 3:  Right to play 64". False if a roll is there, and cannot be placed.
bool read_turn(std::string_view line, MatchGame& game) {
  const std::size_t colon = line.find(':');
  const std::size_t mark = line.rfind(" to play ");
  if (mark == std::string_view::npos) return true;
  if (colon > mark) return false;
  const std::string_view dice = line.substr(mark + 9);
  const auto player = std::ranges::find(game.players, player_name(line.substr(colon + 1, mark - colon - 1)));
  const auto number = read_number(line.substr(turn_mark.size(), colon - turn_mark.size()), UINT32_MAX);
  if (dice.size() != 2 || !is_face(dice[0]) || !is_face(dice[1]) || player == game.players.end() || !number)
    return false;
  game.turns.push_back(
      {dice_of(dice), static_cast<std::uint8_t>(player - game.players.begin()), static_cast<std::uint32_t>(*number)});
  return true;
}

}  // namespace

bool is_plain_text(std::string_view text) { return text.substr(0, 1000).contains(game_mark); }

Match read_plain_text(std::string_view text) {
  Match match;
  // Each roll is repeated beside the board, so one whose own line was lost still shows.
  std::string rolled = "?";
  for (std::size_t number = 1; !text.empty() && !match.is_too_long(); ++number) {
    const std::string_view line = trim(take_line(text));
    if (line.starts_with(game_mark)) read_score(line, match.add_game());
    if (match.games.empty()) continue;
    MatchGame& game = match.games.back();
    const std::size_t repeat = line.starts_with('|') ? line.find(" Rolled ") : std::string_view::npos;
    const std::size_t moves = line.starts_with("* ") ? line.rfind(" moves ") : std::string_view::npos;
    bool is_read = repeat == std::string_view::npos || std::exchange(rolled, "?") == line.substr(repeat + 8);
    if (line.starts_with(turn_mark)) {
      is_read = read_turn(line, game);
      rolled = line.substr(line.size() - 2);
    }
    if (moves != std::string_view::npos && !game.turns.empty()) read_moves(line.substr(moves + 7), game.turns.back());
    game.ended |= line.contains(" wins ");
    if (!is_read) match.unread_lines.push_back(number);
    game.damaged |= !is_read;
  }
  return match;
}

}  // namespace fairdice
