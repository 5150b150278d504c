// Moves as the text formats write them: 25/21 or bar/21, 6/0 or 6/off, 24/18*/13 and 8/4(2).

#include "match_formats.hpp"

namespace fairdice {
namespace {

std::optional<std::uint8_t> read_point(std::string_view text) {
  if (text.ends_with('*')) text.remove_suffix(1);
  if (const auto number = read_number(text, bar_point)) return static_cast<std::uint8_t>(*number);
  const std::string word = lower_case(text);
  if (word == "bar" || word == "off") return word == "bar" ? bar_point : 0;
  return std::nullopt;
}

bool read_chain(std::string_view word, MatchTurn& turn) {
  const std::size_t open = word.find('(');
  const auto times = open == std::string_view::npos ? 1 : read_number(word.substr(open + 1, 1), 4);
  word = word.substr(0, open);
  auto from = read_point(word.substr(0, word.find('/')));
  while (times && from && word.contains('/')) {
    word.remove_prefix(word.find('/') + 1);
    const auto to = read_point(word.substr(0, word.find('/')));
    for (std::uint64_t i = 0; to && i < *times; ++i) turn.add_move({*from, *to});
    from = to;
  }
  return times && from;
}

}  // namespace

void read_moves(std::string_view text, MatchTurn& turn) {
  for (const std::string_view word : split(text, " \t")) turn.unclear |= word.contains('/') && !read_chain(word, turn);
}

}  // namespace fairdice
