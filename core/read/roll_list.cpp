#include "roll_list.hpp"

namespace fairdice {
namespace {

constexpr auto separators = [] {
  std::array<bool, 256> table{};
  for (const char c : std::string_view(" \t\r\n,;:-/|()[]{}\"'_+")) table[c] = true;
  return table;
}();

// A run of digits this long may be cut anywhere by line wrapping.
constexpr std::size_t wrapped_run = 16;

std::size_t most_rolls(Shape shape) { return std::min(limit::rolls, limit::cells / shape.dice); }

char plain_character(char32_t c) {
  if (c >= U'！' && c <= U'～') return static_cast<char>(c - U'！' + '!');
  if (c >= U'⚀' && c <= U'⚅') return static_cast<char>(c - U'⚀' + '1');
  if ((c >= U'‐' && c <= U'―') || c == U'−') return '-';
  if (c < 0x80) return static_cast<char>(c);
  // A mark that turns text right to left would show the rolls in another order than they are read in.
  if (std::u32string_view(U"\u061c\u200f\u202b\u202e\u2067").contains(c)) return '?';
  return is_space(c) || is_invisible(c) || is_quote(c) || c == U'、' ? ' ' : '?';
}

// One byte for each character, so that an offset is a position.
std::string to_plain(std::string_view text) {
  std::string plain;
  while (!text.empty()) plain += plain_character(take_character(text));
  return plain;
}

// NOLINTBEGIN(misc-no-recursion): one level deep, to read the first line of a list on its own.
class ListReader {
 public:
  ListReader(std::string_view original, std::string_view plain, Shape shape)
      : original_(original), text_(plain), rolls_{shape, {}} {}

  Expected<RollList> read() {
    find_numbering();
    const auto is_point = [](char mark, char next) { return mark == '.' && is_digit(next); };
    if (rolls_.shape.decimal && std::ranges::adjacent_find(text_, is_point) == text_.end()) decimal_mark_ = ',';
    rolls_.cells.reserve(std::min(text_.size(), cells_over_limit_));
    while (at_ < text_.size() && !over_limit()) {
      if (separators[static_cast<std::uint8_t>(text_[at_])] || (text_[at_] == '.' && !digit_at(at_ + 1))) {
        ++at_;
      } else if (const auto taken = take_token(); !taken) {
        return std::unexpected(taken.error());
      }
    }
    if (mid_roll() && !over_limit()) return incomplete();
    if (last_label_ && rolls_.size() == last_label_->rolls_before) return misnumbered(*last_label_);
    if (const auto extent = check_extent({}, rolls_.size(), rolls_.shape); !extent)
      return std::unexpected(extent.error());
    return RollList{std::move(rolls_), first_label_};
  }

 private:
  struct Label {
    std::uint64_t number;
    char mark;
    std::size_t start;
    std::size_t end;
    std::size_t rolls_before;
  };

  [[nodiscard]] char peek(std::size_t at) const { return at < text_.size() ? text_[at] : '\0'; }
  [[nodiscard]] bool digit_at(std::size_t at) const { return is_digit(static_cast<std::uint8_t>(peek(at))); }
  [[nodiscard]] bool over_limit() const { return rolls_.cells.size() >= cells_over_limit_; }
  [[nodiscard]] bool mid_roll() const { return in_roll_ != 0; }

  [[nodiscard]] std::size_t digits_end(std::size_t at) const {
    while (digit_at(at)) ++at;
    return at;
  }

  // "12.", "12)", "#12" or "Roll 12:", with the character that ends it.
  [[nodiscard]] std::optional<Label> label_at(std::size_t start) const {
    std::size_t at = start + (lower_case(text_.substr(start, 5)) == "roll " ? 5 : 0);
    if (peek(at) == '#') ++at;
    const std::size_t end = digits_end(at);
    const auto number = read_number(text_.substr(at, end - at), limit::index);
    if (!number || end == text_.size()) return std::nullopt;
    return Label{*number, text_[end], start, end + 1, rolls_.size()};
  }

  // The first label decides whether the list is numbered, since "4:5" and "1 4" are rolls.
  void find_numbering() {
    const std::size_t start = std::min(text_.find_first_not_of(" \t\r\n"), text_.size());
    const auto first = label_at(start);
    if (!first) return;
    const bool spaced = peek(first->end) == ' ' || peek(first->end) == '\t';
    const bool punctuated = first->mark == ')' || (spaced && (first->mark == '.' || first->mark == ':'));
    if (punctuated || !digit_at(start) || counts_lines(*first)) label_mark_ = first->mark;
    labels_start_lines_ = !punctuated && digit_at(start);
  }

  // Whether the first two lines are "1 45" and "2 15": a count, then one whole roll.
  [[nodiscard]] bool counts_lines(const Label& first) const {
    const std::size_t line_end = text_.find('\n', first.end);
    if (first.number > 1 || line_end == std::string_view::npos || line_end > 1000 || first.mark == '\n') return false;
    if (rolls_.shape.decimal && first.mark != '\t' && first.mark != ' ' && first.mark != ';') return false;
    const auto second = label_at(line_end + 1);
    if (!second || second->number != first.number + 1 || second->mark != first.mark) return false;
    const auto rest = read_rolls(text_.substr(first.end, line_end - first.end), rolls_.shape);
    return rest && rest->size() == 1;
  }

  [[nodiscard]] std::optional<Label> next_label() const {
    if (label_mark_ == '\0') return std::nullopt;
    const auto label = label_at(at_);
    if (!label || label->mark != label_mark_) return std::nullopt;
    const std::size_t before = text_.substr(0, at_).find_last_not_of(" \t");
    const bool starts_line = before == std::string_view::npos || text_[before] == '\n' || text_[before] == '\r';
    if (starts_line || !digit_at(at_)) return label;
    const bool punctuated = !labels_start_lines_ && label_mark_ != ' ' && label_mark_ != '\t';
    return punctuated && !mid_roll() && peek(at_ - 1) == ' ' && !digit_at(label->end) ? label : std::nullopt;
  }

  Expected<void> take_token() {
    if (const auto label = next_label()) {
      if (mid_roll()) return incomplete();
      // Each number heads some rolls and is one more than the last, so that none of them can be a roll in disguise.
      if (last_label_ && (label->number != last_label_->number + 1 || rolls_.size() == last_label_->rolls_before))
        return misnumbered(*label);
      if (!last_label_) first_label_ = label->number;
      last_label_ = label;
      at_ = label->end;
      return {};
    }
    if (!digit_at(at_)) return refuse_at(code::roll_character, at_, 1);
    if (rolls_.shape.decimal) return take_result();
    if (rolls_.shape.summed) return take_total();
    return rolls_.shape.sides <= 9 ? take_digits() : take_number();
  }

  Expected<void> take_digits() {
    const std::size_t start = at_;
    const std::size_t dice = rolls_.shape.dice;
    const std::size_t before = in_roll_;
    for (; digit_at(at_) && !over_limit(); ++at_) {
      const auto die = static_cast<std::uint8_t>(text_[at_] - '1');
      if (die >= rolls_.shape.sides) return refuse_at(code::roll_face, at_, 1);
      rolls_.cells.push_back(die);
    }
    const std::size_t length = at_ - start;
    if (before == 0 && length == dice) return {};
    // A group that straddles two rolls means a lost digit, which would shift every later roll.
    const bool wrapped = length >= wrapped_run;
    const bool straddles = before + length > dice && !wrapped;
    if (straddles && before > 0 && !after_wrap_) return incomplete();
    in_roll_ = (before + length) % dice;
    if (in_roll_ <= length) roll_start_ = at_ - in_roll_;
    after_wrap_ = wrapped;
    if (straddles && mid_roll()) return incomplete();
    return {};
  }

  Expected<void> take_number() {
    const std::size_t end = digits_end(at_);
    const auto face = read_number(text_.substr(at_, end - at_), rolls_.shape.sides);
    if (!face || *face == 0) return refuse_at(code::roll_face, at_, end - at_);
    if (!mid_roll()) roll_start_ = at_;
    rolls_.cells.push_back(static_cast<std::uint8_t>(*face - 1));
    in_roll_ = (in_roll_ + 1) % rolls_.shape.dice;
    at_ = end;
    return {};
  }

  Expected<void> take_total() {
    const auto [dice, sides] = std::pair{rolls_.shape.dice, rolls_.shape.sides};
    const std::size_t end = digits_end(at_);
    const auto total = static_cast<std::size_t>(read_number(text_.substr(at_, end - at_), dice * sides).value_or(0));
    if (total < dice) return refuse_at(code::roll_total, at_, end - at_);
    rolls_.cells.resize(rolls_.cells.size() + dice);
    store_total(total - dice, sides, std::span(rolls_.cells).last(dice));
    at_ = end;
    return {};
  }

  Expected<void> take_result() {
    std::size_t end = digits_end(at_);
    if (peek(end) == decimal_mark_ && digit_at(end + 1)) end = digits_end(end + 1);
    const std::size_t exponent = end + (peek(end + 1) == '+' || peek(end + 1) == '-' ? 2 : 1);
    if ((peek(end) == 'e' || peek(end) == 'E') && digit_at(exponent)) end = digits_end(exponent);
    const bool negative = at_ > 0 && text_[at_ - 1] == '-';
    const bool runs_on = peek(end) == decimal_mark_ && digit_at(end + 1);
    const auto value = read_result(text_.substr(at_, end - at_), rolls_.shape.places);
    rolls_.cells.resize(rolls_.cells.size() + rolls_.shape.dice);
    if (!value || negative || runs_on || !store_result(*value, std::span(rolls_.cells).last(rolls_.shape.dice)))
      return std::unexpected(
          refuse_at(code::roll_not_result, at_, end - at_).error().with({{"places", rolls_.shape.places}}));
    at_ = end;
    return {};
  }

  [[nodiscard]] std::unexpected<Finding> misnumbered(const Label& label) const {
    return refuse_at(code::roll_numbering, label.start, label.end - 1 - label.start);
  }

  [[nodiscard]] std::unexpected<Finding> incomplete() const {
    return refuse_at(code::roll_incomplete, roll_start_, digits_end(roll_start_) - roll_start_);
  }

  [[nodiscard]] std::unexpected<Finding> refuse_at(const Code& code, std::size_t at, std::size_t length) const {
    const std::string_view from = original_.substr(first_characters(original_, at).size());
    return refuse(code, {{"field", rolls_.shape.summed ? "totals" : "rolls"},
                         {"position", at + 1},
                         {"text", excerpt(first_characters(from, length))},
                         {"dice", rolls_.shape.dice},
                         {"sides", rolls_.shape.sides}});
  }

  std::string_view original_;
  std::string_view text_;
  Rolls rolls_;
  std::size_t cells_over_limit_ = (most_rolls(rolls_.shape) + 1) * rolls_.shape.dice;
  std::size_t at_ = 0;
  std::size_t in_roll_ = 0;
  std::size_t roll_start_ = 0;
  bool after_wrap_ = false;
  char decimal_mark_ = '.';
  char label_mark_ = '\0';
  bool labels_start_lines_ = false;
  std::optional<Label> last_label_;
  std::uint64_t first_label_ = 0;
};

}  // namespace

std::optional<std::uint64_t> read_result(std::string_view text, unsigned places) {
  // A double shows its error from the 14th digit on, as a run of zeros or of nines.
  constexpr std::size_t sure_digits = 13;
  std::array<std::uint8_t, 32> digits{};
  std::size_t count = 0;
  std::size_t whole = SIZE_MAX;
  for (; !text.empty() && text.front() != 'e' && text.front() != 'E'; text.remove_prefix(1)) {
    const bool is_mark =
        (text.front() == '.' || text.front() == ',') && whole == SIZE_MAX && count > 0 && text.size() > 1;
    if (!is_mark && (!is_digit(bytes_of(text).front()) || count == digits.size())) return std::nullopt;
    if (is_mark) whole = count;
    if (!is_mark) digits[count++] = static_cast<std::uint8_t>(text.front() - '0');
  }
  const auto power = text.empty() ? 0 : read_number(text.substr(text.contains('+') || text.contains('-') ? 2 : 1), 9);
  if (count == 0 || !power) return std::nullopt;
  // How many of the digits make the result.
  std::size_t kept = std::min(whole, count) + places;
  if (text.contains('-') && *power > kept) return std::nullopt;
  kept = text.contains('-') ? kept - *power : kept + *power;
  if (kept >= sure_digits) return std::nullopt;
  std::uint64_t value = 0;
  for (const std::uint8_t digit : std::span(digits).first(kept)) value = (10 * value) + digit;
  const bool has_noise = count > sure_digits;
  const std::uint8_t filler = has_noise && digits[kept] == 9 ? 9 : 0;
  for (std::size_t i = kept; i < std::min(count, sure_digits); ++i) {
    if (digits[i] != filler) return std::nullopt;
  }
  return value + (filler / 9);
}

Expected<RollList> read_roll_list(std::string_view text, Shape shape) {
  std::uint8_t high_bits = 0;
  for (const std::uint8_t byte : bytes_of(text)) high_bits |= byte;
  if (high_bits < 0x80) return ListReader(text, text, shape).read();
  return ListReader(text, to_plain(text), shape).read();
}

Expected<Rolls> read_rolls(std::string_view text, Shape shape) {
  auto list = read_roll_list(text, shape);
  if (!list) return std::unexpected(list.error());
  if (list->first_number <= 1) return std::move(list->rolls);
  return refuse(code::roll_numbering, {{"field", "rolls"}, {"position", 1}, {"text", decimal(list->first_number)}});
}
// NOLINTEND(misc-no-recursion)

Expected<Rolls> read_rolls_or_totals(std::string_view rolls, std::string_view totals, Shape shape) {
  auto whole = read_rolls(rolls, shape);
  if (!whole || unwrap(totals).empty()) return whole;
  Rolls summed = *whole;
  keep_totals(summed);
  const auto given = read_rolls(totals, summed.shape);
  if (!given || whole->size() == 0) return given;
  if (given->cells == summed.cells) return whole;
  return refuse(code::conflicting_keys, {{"field", "rolls"}, {"key", "rolls"}, {"otherKey", "totals"}});
}

Expected<void> check_extent(Index first, std::uint64_t count, Shape shape) {
  const std::size_t most = most_rolls(shape);
  if (count > most) return refuse(code::too_many_rolls, {{"field", "rolls"}, {"limit", most}});
  if (count == 0 || first.number <= limit::index - (count - 1)) return {};
  return refuse(code::bad_number, {{"field", "firstIndex"},
                                   {"text", decimal(first.number)},
                                   {"least", std::uint64_t{0}},
                                   {"most", limit::index - (count - 1)}});
}

bool could_hold_roll(std::string_view text) {
  const std::string plain = to_plain(text);
  std::size_t faces = 0;
  for (std::size_t at = 0; at < plain.size(); ++at) {
    if (is_letter(plain[at])) faces = 0;
    if (!is_digit(bytes_of(plain)[at])) continue;
    const std::size_t end = std::min(plain.find_first_not_of("0123456789", at), plain.size());
    faces = end - at <= 2 && plain.find_first_not_of("123456", at) >= end ? faces + end - at : 0;
    if (faces >= 2) return true;
    at = end - 1;
  }
  return false;
}

}  // namespace fairdice
