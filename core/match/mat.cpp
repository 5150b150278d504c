// The text format of Jellyfish, GNU Backgammon, eXtreme Gammon and the sites that imitate them.

#include "../report/codes.hpp"
#include "../text/unicode.hpp"
#include "formats.hpp"

namespace fairdice {
namespace {

constexpr std::string_view digits = "0123456789";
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
      const std::size_t score_end = line.find_first_not_of(digits, score);
      if (score_end == score || score_end > last || !blanks.contains(line[score_end])) continue;
      return std::array{player_name(line.substr(0, at)), player_name(line.substr(score_end, last - score_end))};
    }
  }
  return std::nullopt;
}

class MatReader {
 public:
  Expected<Match> read(std::string_view text) {
    while (!text.empty()) {
      const std::size_t end = std::min(text.find_first_of("\r\n"), text.size());
      ++line_number_;
      if (const auto done = read_line(trim(text.substr(0, end))); !done) return std::unexpected(done.error());
      text.remove_prefix(std::min(text.size(), end + (text.substr(end).starts_with("\r\n") ? 2 : 1)));
    }
    return std::move(match_);
  }

 private:
  Expected<void> read_line(std::string_view line) {
    if (line.starts_with(';')) {
      read_header(line);
      return {};
    }
    if (lower_case(line.substr(0, 4)) == "game" && read_number(trim(line.substr(4)), UINT32_MAX)) {
      last_row_ = 0;
      return add_game(match_);
    }
    const std::size_t number_end = line.find_first_not_of(digits);
    if (match_.games.empty() || line.empty()) return {};
    if (number_end > 0 && number_end != npos && line[number_end] == ')') {
      return read_row(read_number(line.substr(0, number_end), UINT32_MAX).value_or(0), line.substr(number_end + 1));
    }
    Game& game = match_.games.back();
    if (last_row_ == 0 && game.players[0].empty()) game.players = read_names(line).value_or(game.players);
    return {};
  }

  void read_header(std::string_view line) {
    const std::size_t open = line.find('[');
    const std::size_t quote = line.find('"');
    const std::size_t close = line.rfind('"');
    if (open >= quote || quote == close || match_.headers.size() >= 100) return;
    match_.headers.emplace(lower_case(trim(line.substr(open + 1, quote - open - 1))),
                           line.substr(quote + 1, close - quote - 1));
  }

  // A lost row would shift every later roll and look like cheating, so rows must count up.
  Expected<void> read_row(std::uint64_t number, std::string_view cells) {
    if (number != last_row_ + 1) return damaged();
    last_row_ = static_cast<std::uint32_t>(number);
    std::vector<std::size_t> rolls;
    for (std::size_t colon = cells.find(':'); colon != npos; colon = cells.find(':', colon + 1)) {
      if (colon == 0 || !digits.contains(cells[colon - 1])) continue;
      const bool alone = colon == 2 || (colon > 2 && !digits.contains(cells[colon - 3]));
      if (!alone || !is_face(cells[colon - 2]) || !is_face(cells[colon - 1]) || rolls.size() == 2) return damaged();
      rolls.push_back(colon - 2);
    }
    for (std::size_t i = 0; i < rolls.size(); ++i) {
      const bool right = rolls.size() == 2 ? i == 1 : in_right_column(cells.substr(0, rolls[i]));
      match_.games.back().turns.push_back(
          {dice_of(cells.substr(rolls[i])), static_cast<std::uint8_t>(right), last_row_});
    }
    return {};
  }

  [[nodiscard]] bool in_right_column(std::string_view before) const {
    if (!trim(before).empty()) return true;
    const std::vector<Turn>& turns = match_.games.back().turns;
    return turns.empty() ? before.size() > widest_left_margin || before.contains('\t') : turns.back().player == 0;
  }

  [[nodiscard]] std::unexpected<Finding> damaged() const {
    return refuse(code::match_damaged, {{"field", "match"}, {"line", line_number_}});
  }

  Match match_;
  std::size_t line_number_ = 0;
  std::uint32_t last_row_ = 0;
};

}  // namespace

Expected<Match> read_mat(std::string_view text) { return MatReader{}.read(text); }

}  // namespace fairdice
