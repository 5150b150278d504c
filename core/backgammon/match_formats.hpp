#pragma once

#include "match.hpp"

namespace fairdice {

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
