#include "match.hpp"

namespace fairdice {
namespace {

std::optional<std::uint8_t> read_point(std::string_view text) {
  if (text.ends_with('*')) text.remove_suffix(1);
  if (const auto number = read_number(text, bar_point)) return static_cast<std::uint8_t>(*number);
  const std::string word = lower_case(text);
  if (word == "bar" || word == "off") return word == "bar" ? bar_point : 0;
  return std::nullopt;
}

// Moves as the text formats write them: 25/21 or bar/21, 6/0 or 6/off, 24/18*/13 and 8/4(2).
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

Expected<Match> read_match(std::string_view text, OnDamage on_damage) {
  if (text.size() > limit::match_bytes)
    return refuse(code::too_long, {{"field", "match"}, {"limit", limit::match_bytes}});
  const bool is_bgf = text.starts_with('{') && text.substr(0, 300).contains("\"BGF\"");
  if (is_bgf || text.starts_with("RGMH"))
    return refuse(code::match_binary, {{"field", "match"}, {"format", is_bgf ? "bgf" : "xg"}});
  if (trim(text).empty()) return refuse(code::match_unknown, {{"field", "match"}, {"empty", 1}});
  if (text.contains('\0')) return refuse(code::match_binary, {{"field", "match"}});
  if (text.starts_with("\xef\xbb\xbf")) text.remove_prefix(3);
  const std::size_t start = std::min(text.find_first_not_of(" \t\r\n"), text.size());
  const bool sgf = text.substr(start).starts_with('(') && text.contains("GM[");
  const auto read_other = sgf ? read_sgf : read_mat;
  Match match = is_plain_text(text) ? read_plain_text(text) : read_other(text);
  if (match.damaged_line > 0 && on_damage == OnDamage::refuse)
    return refuse(code::match_damaged, {{"field", "match"}, {"line", match.damaged_line}});
  if (match.is_too_long())
    return refuse(code::match_too_many_games, {{"field", "match"}, {"limit", limit::match_games}});
  if (match.games.empty()) return refuse(code::match_unknown, {{"field", "match"}});
  return match;
}

}  // namespace fairdice
