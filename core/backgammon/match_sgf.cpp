// Smart Game Format, GM[6]. Each game's main line is read, without recursion. A roll anywhere else is unread.

#include <utility>

#include "../read/roll_list.hpp"
#include "match.hpp"

namespace fairdice {
namespace {

class SgfReader {
 public:
  explicit SgfReader(std::string_view text) : text_(text) {}

  Match read() {
    for (; at_ < text_.size() && !match_.is_too_long() && is_backgammon_; ++at_) read_character(text_[at_]);
    if (depth_ > 0 && is_backgammon_ && !match_.is_too_long()) skip_damaged_game();
    return is_backgammon_ ? std::move(match_) : Match{};
  }

 private:
  void skip_damaged_game() {
    match_.games.back().damaged = true;
    if (match_.damaged_line == 0) match_.damaged_line = line();
    depth_ = 0;
    at_ = std::min(text_.find("(;FF", std::min(at_, text_.size())), text_.size()) - 1;
  }

  // Pairs of letters: a to x are the points from White's home on, y is the bar and z is off.
  static void read_points(std::string_view letters, MatchTurn& turn) {
    const auto point = [&turn](char letter) {
      turn.unclear |= letter < 'a' || letter > 'z';
      if (letter < 'a' || letter >= 'y') return letter == 'y' ? bar_point : std::uint8_t{0};
      return static_cast<std::uint8_t>(turn.player == 0 ? letter - 'a' + 1 : 'y' - letter);
    };
    for (; letters.size() >= 2; letters.remove_prefix(2)) turn.add_move({point(letters[0]), point(letters[1])});
    turn.unclear |= !letters.empty();
  }

  void read_character(char c) {
    if (c == '(' && depth_++ == 0) {
      main_line_ = true;
      unplayed_ = false;
      row_ = 0;
      match_.add_game();
    } else if (depth_ == 0) {
      const std::string_view between_games = text_.substr(at_, text_.find('(', at_) - at_);
      if (could_hold_roll(between_games)) note_unread();
      at_ += between_games.size() - 1;
    } else if (c == ')') {
      --depth_;
      main_line_ = false;
    } else if (c >= 'A' && c <= 'Z') {
      if (std::exchange(after_value_, false)) name_.clear();
      if (name_.size() < 3) name_ += c;
    } else if (c == ';') {
      name_.clear();
    } else if (c == '[' ? !read_value() : !is_letter(c) && !std::string_view("( \t\r\n").contains(c)) {
      skip_damaged_game();
    }
  }

  // False for damage.
  bool read_value() {
    const std::size_t start = at_ + 1;
    for (++at_; at_ < text_.size() && text_[at_] != ']'; ++at_) at_ += text_[at_] == '\\' ? 1 : 0;
    if (at_ >= text_.size()) return false;
    after_value_ = true;
    const std::string_view value = text_.substr(start, at_ - start);
    const bool is_turn = name_ == "W" || name_ == "B" || name_ == "DI";
    const bool is_roll = main_line_ && is_turn && has_digit(value.substr(0, 1));
    if ((is_turn || name_.empty()) && !is_roll && could_hold_roll(value)) note_unread();
    if (is_roll && (value.size() < 2 || !is_face(value[0]) || !is_face(value[1]) || has_digit(value.substr(2))))
      return false;
    if (main_line_) read_property(value, match_.games.back());
    if (main_line_ && is_turn) read_turn(value, is_roll, match_.games.back());
    return true;
  }

  void note_unread() {
    if (match_.unread_lines.size() < Findings::most_per_code) match_.unread_lines.push_back(line());
  }

  [[nodiscard]] std::size_t line() const { return std::ranges::count(text_.substr(0, at_), '\n') + 1; }

  // White is the left column when GNU Backgammon exports the same match as .mat.
  void read_property(std::string_view value, MatchGame& game) {
    is_backgammon_ = name_ != "GM" || value == "6";
    if (name_ == "PW" || name_ == "PB") game.players[name_ == "PW" ? 0 : 1] = player_name(unescaped(value));
    game.ended |= name_ == "RE" || value == "drop";
    game.starts_match |= name_ == "MI" && value == "game:0";
    game.is_variant |= name_ == "AB" || name_ == "AW" || (name_ == "RU" && value.contains("gammon"));
    if (name_ == "PL") to_play_ = value == "W" || value == "w" ? 0 : 1;
  }

  void read_turn(std::string_view value, bool is_roll, MatchGame& game) {
    const bool set_only = name_ == "DI";
    const std::uint8_t player = set_only ? to_play_ : static_cast<std::uint8_t>(name_ == "B");
    // Dice that were set and then played are one roll.
    const bool played_now = unplayed_ && is_roll && game.turns.back().player == player &&
                            same_faces(game.turns.back().dice, dice_of(value));
    unplayed_ = set_only && is_roll;
    if (!played_now && (player == 0 || row_ == 0 || last_player_ == 1)) ++row_;
    last_player_ = player;
    if (is_roll && !played_now) game.turns.push_back({dice_of(value), player, row_});
    if (is_roll) read_points(value.substr(2), game.turns.back());
  }

  static std::string unescaped(std::string_view value) {
    std::string text;
    for (std::size_t at = 0; at < value.size(); ++at) text += value[at] == '\\' ? value[++at] : value[at];
    return text;
  }

  std::string_view text_;
  std::size_t at_ = 0;
  Match match_;
  bool is_backgammon_ = true;
  std::size_t depth_ = 0;
  bool main_line_ = false;
  std::string name_;
  bool after_value_ = false;
  std::uint8_t to_play_ = 0;
  std::uint8_t last_player_ = 0;
  bool unplayed_ = false;
  std::uint32_t row_ = 0;
};

}  // namespace

Match read_sgf(std::string_view text) { return SgfReader(text).read(); }

}  // namespace fairdice
