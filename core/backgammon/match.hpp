#pragma once

#include <map>

#include "../dice/rolls.hpp"
#include "../report/finding.hpp"

namespace fairdice {

struct Turn {
  // Faces minus 1, as written.
  std::array<std::uint8_t, 2> dice;
  // 0 for the left column of a .mat file, 1 for the right.
  std::uint8_t player;
  // The numbered row that it stands in.
  std::uint32_t move;
};

struct Game {
  std::array<std::string, 2> players;
  std::vector<Turn> turns;
  // The file says who won it.
  bool ended = false;
};

struct Match {
  std::vector<Game> games;
  // From "; [Key "Value"]" lines, by lower-case key.
  std::map<std::string, std::string> headers;
  // Lines with something that could be a roll, and was not read as one.
  std::vector<std::size_t> unread_lines;

  [[nodiscard]] std::string header(const char* key) const {
    const auto found = headers.find(key);
    return found == headers.end() ? "" : found->second;
  }
};

// The text of a .mat, .txt or .sgf file, told apart by its content.
Expected<Match> read_match(std::string_view text);

}  // namespace fairdice
