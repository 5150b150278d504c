#pragma once

#include "../report/finding.hpp"

namespace fairdice {

inline constexpr std::uint8_t bar_point = 25;

// In the mover's own numbering, where 0 is off. It may join several steps, and hits only where it ends.
struct Move {
  std::uint8_t from = 0;
  std::uint8_t to = 0;
};

struct MatchTurn {
  // Faces minus 1, as written.
  std::array<std::uint8_t, 2> dice;
  // 0 for the left column of a .mat file, 1 for the right.
  std::uint8_t player;
  // The numbered row that it stands in.
  std::uint32_t move;
  std::array<Move, 4> moves{};
  std::uint8_t move_count = 0;
  // Some of its moves could not be read.
  bool unclear = false;

  void add_move(Move next) {
    unclear |= move_count == moves.size();
    if (move_count < moves.size()) moves[move_count++] = next;
  }
};

struct MatchGame {
  std::array<std::string, 2> players;
  std::vector<MatchTurn> turns;
  // The file says who won it.
  bool ended = false;
  bool starts_match = false;
  // Nackgammon, say, or a position that was set up.
  bool is_variant = false;
  // Some of its rolls may be lost.
  bool damaged = false;
};

struct Match {
  std::vector<MatchGame> games;
  // From "; [Key "Value"]" lines, by lower-case key.
  std::map<std::string, std::string> headers;
  // Lines with something that could be a roll, and was not read as one.
  std::vector<std::size_t> unread_lines;
  // The first line of a .mat or .sgf file where a game is damaged, or 0.
  std::size_t damaged_line = 0;

  MatchGame& add_game() { return games.emplace_back(MatchGame{{}, {}, false, games.empty()}); }
  // A reader then stops.
  [[nodiscard]] bool is_too_long() const { return games.size() > limit::match_games; }
  [[nodiscard]] std::string header(const char* key) const {
    const auto found = headers.find(key);
    return found == headers.end() ? "" : found->second;
  }
};

// A check needs every roll. Statistics can do without a damaged game.
enum class OnDamage : std::uint8_t { refuse, go_on };

// The text of a .mat, .txt or .sgf file, told apart by its content.
Expected<Match> read_match(std::string_view text, OnDamage on_damage = OnDamage::refuse);

// The readers of each format, and what they share.
// Each goes on after a damaged game, and gives no games for a file that is not backgammon.
Match read_mat(std::string_view text);
Match read_sgf(std::string_view text);
bool is_plain_text(std::string_view text);
Match read_plain_text(std::string_view text);
// Passes over words that are no move, such as "Cannot Move" or a cube action.
void read_moves(std::string_view text, MatchTurn& turn);

inline std::string player_name(std::string_view written) { return excerpt(trim(written)); }
constexpr bool is_face(char c) { return c >= '1' && c <= '6'; }
constexpr std::array<std::uint8_t, 2> dice_of(std::string_view digits) {
  return {static_cast<std::uint8_t>(digits[0] - '1'), static_cast<std::uint8_t>(digits[1] - '1')};
}

}  // namespace fairdice
