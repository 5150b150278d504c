#include "../report/codes.hpp"
#include "../report/limits.hpp"
#include "../text/unicode.hpp"
#include "match_formats.hpp"

namespace fairdice {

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
