// Smart Game Format, GM[6]. Each game's main line is read, without recursion. A roll anywhere else is unread.

#include "../read/roll_list.hpp"
#include "../report/codes.hpp"
#include "match_formats.hpp"

namespace fairdice {
namespace {

class SgfReader {
 public:
  SgfReader(std::string_view text, OnDamage on_damage) : text_(text), on_damage_(on_damage) {}

  Expected<Match> read() {
    for (; at_ < text_.size(); ++at_) {
      const auto done = read_character(text_[at_]);
      if (!done && !(done.error().code == code::match_damaged && skip_game())) return std::unexpected(done.error());
    }
    if (depth_ > 0 && !skip_game()) return damaged();
    return std::move(match_);
  }

 private:
  bool skip_game() {
    if (on_damage_ == OnDamage::refuse) return false;
    match_.games.back().damaged = true;
    depth_ = 0;
    at_ = std::min(text_.find("(;FF", std::min(at_, text_.size())), text_.size()) - 1;
    return true;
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

  Expected<void> read_character(char c) {
    if (c == '(' && depth_++ == 0) {
      main_line_ = true;
      unplayed_ = false;
      row_ = 0;
      return add_game(match_);
    }
    if (depth_ == 0) return skip_between_games();
    if (c == ';') name_.clear();
    if (c == '[') return read_value();
    if (c == ')') {
      --depth_;
      main_line_ = false;
    } else if (c >= 'A' && c <= 'Z') {
      if (after_value_) name_.clear();
      after_value_ = false;
      if (name_.size() < 3) name_ += c;
    } else if ((c < 'a' || c > 'z') && !std::string_view("(; \t\r\n").contains(c)) {
      return damaged();
    }
    return {};
  }

  Expected<void> read_value() {
    const std::size_t start = at_ + 1;
    for (++at_; at_ < text_.size() && text_[at_] != ']'; ++at_) at_ += text_[at_] == '\\' ? 1 : 0;
    if (at_ >= text_.size()) return damaged();
    after_value_ = true;
    const std::string_view value = text_.substr(start, at_ - start);
    const bool holds_dice = name_.empty() || name_ == "W" || name_ == "B" || name_ == "DI";
    const bool is_read = main_line_ && !name_.empty() && !value.empty() && is_digit(bytes_of(value)[0]);
    if (holds_dice && !is_read && could_hold_roll(value)) note_unread();
    return main_line_ ? read_property(value) : Expected<void>{};
  }

  Expected<void> skip_between_games() {
    const std::size_t end = std::min(text_.find('(', at_), text_.size());
    if (could_hold_roll(text_.substr(at_, end - at_))) note_unread();
    at_ = end - 1;
    return {};
  }

  void note_unread() {
    if (match_.unread_lines.size() < Findings::most_per_code) match_.unread_lines.push_back(line());
  }

  [[nodiscard]] std::size_t line() const { return std::ranges::count(text_.substr(0, at_), '\n') + 1; }

  // White is the left column when GNU Backgammon exports the same match as .mat.
  Expected<void> read_property(std::string_view value) {
    MatchGame& game = match_.games.back();
    if (name_ == "GM" && value != "6") return refuse(code::match_unknown, {{"field", "match"}});
    if (name_ == "PW" || name_ == "PB") game.players[name_ == "PW" ? 0 : 1] = player_name(unescaped(value));
    game.ended |= name_ == "RE" || value == "drop";
    game.starts_match |= name_ == "MI" && value == "game:0";
    game.is_variant |= name_ == "AB" || name_ == "AW" || (name_ == "RU" && value.contains("gammon"));
    if (name_ == "PL") to_play_ = value == "W" || value == "w" ? 0 : 1;
    if (name_ != "W" && name_ != "B" && name_ != "DI") return {};

    const bool set_only = name_ == "DI";
    const std::uint8_t player = set_only ? to_play_ : static_cast<std::uint8_t>(name_ == "B");
    const bool is_roll = !value.empty() && is_digit(bytes_of(value)[0]);
    if (is_roll && (value.size() < 2 || !is_face(value[0]) || !is_face(value[1]) || has_digit(value.substr(2))))
      return damaged();
    // Dice that were set and then played are one roll.
    const bool played_now = unplayed_ && is_roll && game.turns.back().player == player &&
                            same_faces(game.turns.back().dice, dice_of(value));
    unplayed_ = set_only && is_roll;
    if (played_now) {
      read_points(value.substr(2), game.turns.back());
      return {};
    }
    if (player == 0 || row_ == 0 || last_player_ == 1) ++row_;
    last_player_ = player;
    if (is_roll) read_points(value.substr(2), game.turns.emplace_back(MatchTurn{dice_of(value), player, row_}));
    return {};
  }

  static std::string unescaped(std::string_view value) {
    std::string text;
    for (std::size_t at = 0; at < value.size(); ++at) text += value[at] == '\\' ? value[++at] : value[at];
    return text;
  }

  [[nodiscard]] std::unexpected<Finding> damaged() const {
    return refuse(code::match_damaged, {{"field", "match"}, {"line", line()}});
  }

  std::string_view text_;
  OnDamage on_damage_;
  std::size_t at_ = 0;
  Match match_;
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

Expected<Match> read_sgf(std::string_view text, OnDamage on_damage) { return SgfReader(text, on_damage).read(); }

}  // namespace fairdice
