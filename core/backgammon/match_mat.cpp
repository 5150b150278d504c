// The text format of Jellyfish, GNU Backgammon, eXtreme Gammon and the sites that imitate them.

#include <utility>

#include "../read/roll_list.hpp"
#include "match.hpp"

namespace fairdice {
namespace {

constexpr std::string_view decimal_digits = "0123456789";
constexpr std::string_view blanks = " \t";
constexpr std::size_t npos = std::string_view::npos;
// A lone roll with more blank than this before it stands in the right-hand column.
constexpr std::size_t widest_left_margin = 8;

// "Left : 0      Right : 3". Names may hold digits, spaces and colons, so the scores are found first.
std::optional<std::array<std::string, 2>> read_names(std::string_view line) {
  const std::size_t last = line.rfind(':');
  if (last == npos) return std::nullopt;
  for (const char* colon : {" :", ":"}) {
    for (std::size_t at = line.find(colon); at < last - std::min<std::size_t>(last, 1); at = line.find(colon, at + 1)) {
      const std::size_t score = line.find_first_not_of(blanks, line.find(':', at) + 1);
      const std::size_t score_end = line.find_first_not_of(decimal_digits, score);
      if (score_end == score || score_end > last || !blanks.contains(line[score_end])) continue;
      return std::array{player_name(line.substr(0, at)), player_name(line.substr(score_end, last - score_end))};
    }
  }
  return std::nullopt;
}

// The words of a row that are neither a roll, nor a move that follows one, nor the number in a cube action or a win.
std::string left_over(std::string_view cells, std::span<const std::size_t> rolls) {
  std::string text(cells);
  for (const std::size_t at : rolls) text.replace(at, 3, "R  ");
  std::string rest;
  bool rolled = false;
  bool number_due = false;
  for (const std::string_view written : split(text, blanks)) {
    const std::string word = lower_case(written);
    rolled |= std::ranges::contains(rolls, static_cast<std::size_t>(&written.back() - text.data()));
    const bool known = (rolled && word.contains('/')) || (number_due && read_number(word, UINT32_MAX));
    rest += known ? "x " : word + " ";
    number_due = word == "=>" || word == "wins" || word == "losses";
  }
  return rest;
}

class MatReader {
 public:
  Match read(std::string_view text) {
    has_columns_ = text.contains("  ") || text.contains('\t');
    for (; !text.empty() && !match_.is_too_long(); ++line_number_) read_line(trim(take_line(text)));
    return std::move(match_);
  }

 private:
  void read_line(std::string_view line) {
    const std::string lower = lower_case(line);
    if (line.starts_with(';')) {
      read_header(line);
    } else if (lower.starts_with("game") && read_number(trim(line.substr(4)), UINT32_MAX)) {
      last_row_ = 0;
      MatchGame& game = match_.add_game();
      game.starts_match |= trim(line.substr(4)) == "1";
      // A file that is joined to another starts with its own headers.
      if (game.starts_match) is_variant_ = std::exchange(variant_stated_, false);
      game.is_variant = is_variant_;
    } else if (match_.games.empty() || !read_in_game(line, lower, match_.games.back())) {
      const bool gives_length =
          lower.substr(std::min(lower.find_first_not_of(decimal_digits), lower.size())) == " point match";
      if (!gives_length && could_hold_roll(left_over(line, {}))) match_.unread_lines.push_back(line_number_);
    }
  }

  // False unless the line holds the players' names or is a numbered row.
  bool read_in_game(std::string_view line, std::string_view lower, MatchGame& game) {
    const std::size_t number_end = line.find_first_not_of(decimal_digits);
    const bool is_row = number_end > 0 && number_end != npos && line[number_end] == ')';
    if (const auto names = !is_row && last_row_ == 0 && game.players[0].empty() ? read_names(line) : std::nullopt) {
      game.players = *names;
      return true;
    }
    game.ended |= lower.contains("wins") || lower.contains("drops") || lower.contains("resign");
    if (is_row &&
        !read_row(read_number(line.substr(0, number_end), UINT32_MAX).value_or(0), line.substr(number_end + 1))) {
      game.damaged = true;
      if (match_.damaged_line == 0) match_.damaged_line = line_number_;
    }
    return is_row;
  }

  void read_header(std::string_view line) {
    const std::size_t open = line.find('[');
    const std::size_t quote = line.find('"');
    const std::size_t close = line.rfind('"');
    if (open >= quote || quote == close || match_.headers.size() >= 100) return;
    const std::string_view value = line.substr(quote + 1, close - quote - 1);
    const std::string key = lower_case(trim(line.substr(open + 1, quote - open - 1)));
    if (key == "variation")
      variant_stated_ = !value.empty() && lower_case(value) != "backgammon" && lower_case(value) != "standard";
    const std::string& first = match_.headers.emplace(key, value).first->second;
    if (first != value && (key.starts_with("dice") || key.starts_with("opening")))
      match_.unread_lines.push_back(line_number_);
  }

  // A lost row would shift every later roll and look like cheating, so rows must count up. False for damage.
  bool read_row(std::uint64_t number, std::string_view cells) {
    if (number <= last_row_) return false;
    const bool is_next = number == std::exchange(last_row_, static_cast<std::uint32_t>(number)) + 1;
    std::vector<std::size_t> rolls;
    for (std::size_t colon = cells.find(':'); colon != npos; colon = cells.find(':', colon + 1)) {
      if (colon == 0 || !decimal_digits.contains(cells[colon - 1])) continue;
      const bool alone = colon == 2 || (colon > 2 && !decimal_digits.contains(cells[colon - 3]));
      // Backgammon Studio writes a resignation as "00: ????".
      const bool resigns =
          alone && cells.substr(colon - 2, 2) == "00" && trim(cells.substr(colon + 1)).starts_with('?');
      match_.games.back().ended |= resigns;
      if (resigns) continue;
      if (!alone || !is_face(cells[colon - 2]) || !is_face(cells[colon - 1]) || rolls.size() == 2) return false;
      rolls.push_back(colon - 2);
    }
    if (could_hold_roll(left_over(cells, rolls))) match_.unread_lines.push_back(line_number_);
    std::vector<MatchTurn>& turns = match_.games.back().turns;
    // Without its columns, a first row of one roll is known for the right-hand player's only by the row after it.
    if (!has_columns_ && turns.size() == 1 && rolls.size() == 2) turns.front().player = 1;
    for (std::size_t i = 0; i < rolls.size(); ++i) {
      const std::string_view before = cells.substr(0, rolls[i]);
      const bool is_set_in = !trim(before).empty() || before.size() > widest_left_margin || before.contains('\t');
      const bool right = rolls.size() == 2 ? i == 1 : is_set_in;
      turns.push_back({dice_of(cells.substr(rolls[i])), static_cast<std::uint8_t>(right), last_row_});
      const std::size_t end = i + 1 < rolls.size() ? rolls[i + 1] : cells.size();
      read_moves(cells.substr(rolls[i] + 3, end - std::min(end, rolls[i] + 3)), turns.back());
    }
    return is_next;
  }

  Match match_;
  bool variant_stated_ = false;
  bool is_variant_ = false;
  bool has_columns_ = true;
  std::size_t line_number_ = 1;
  std::uint32_t last_row_ = 0;
};

}  // namespace

Match read_mat(std::string_view text) { return MatReader().read(text); }

}  // namespace fairdice
