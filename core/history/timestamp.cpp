// When a bet was placed, as far as a site's way of writing it says.

#include <chrono>
#include <utility>

#include "bets.hpp"

namespace fairdice {
namespace {

constexpr std::array<std::string_view, 12> month_names{"january",   "february", "march",    "april",
                                                       "may",       "june",     "july",     "august",
                                                       "september", "october",  "november", "december"};
constexpr auto morning_words = "a am πμ ÖÖ 上午 午前 오전";
constexpr auto evening_words = "p pm μμ ÖS 下午 午後 오후";
constexpr auto idle_words = "m at uhr st nd rd th mon tue wed thu fri sat sun 年 月 日";

std::string_view take_while(std::string_view& text, auto test) {
  const std::string_view taken(text.begin(), std::ranges::find_if_not(text, test));
  text.remove_prefix(taken.size());
  return taken;
}

bool take_mark(std::string_view& text, std::string_view marks) {
  const bool is_there = text.size() > 1 && std::ranges::contains(marks, text[0]) && is_digit(text[1]);
  if (is_there) text.remove_prefix(1);
  return is_there;
}

int take_value(std::string_view& text) {
  return static_cast<int>(read_number(take_while(text, is_digit), 9999).value_or(99'999));
}

// In minutes, from 5, 05:30 or 0530.
int take_offset(std::string_view& text) {
  const int value = take_value(text);
  return value < 15 ? (60 * value) + (take_mark(text, ":") ? take_value(text) : 0) : (value / 100 * 60) + (value % 100);
}

bool is_iso_letter(std::string_view text) {
  return text == "Z" || (text.starts_with('T') && has_digit(text.substr(1, 1)));
}
bool is_of_word(char c) { return is_letter(c) || static_cast<std::uint8_t>(c) > 0x7f; }

class TimeReader {
 public:
  Timestamp read(std::string_view text) {
    // What follows a bracket only names the zone again.
    while (!text.empty() && text[0] != '(' && text[0] != '[') {
      const bool is_behind = text[0] == '-';
      if (has_clock_ && has_date() && take_mark(text, "+-")) {
        seconds_ += (is_behind ? 60 : -60) * take_offset(text);
      } else if (!is_digit(text[0]) && (!is_of_word(text[0]) || is_iso_letter(text))) {
        text.remove_prefix(1);
      } else if (!(is_digit(text[0]) ? take_numbers(text) : take_word(text))) {
        return {};
      }
    }
    if (!has_date() || hour_ > 24) return {};
    const auto [one, two, three] = numbers_;
    if (month_ == 0 && one <= 31) return {on(three, two, one), on(three, one, two)};
    const std::uint32_t time =
        month_ == 0 ? on(one, two, three) : on(one > 31 ? one : two, month_, one > 31 ? two : one);
    return {time, time};
  }

 private:
  [[nodiscard]] bool has_date() const { return count_ == (month_ > 0 ? 2U : 3U); }

  bool take_numbers(std::string_view& text) {
    const int value = take_value(text);
    if (!take_mark(text, ":")) {
      if (count_ < numbers_.size()) numbers_.at(count_) = value;
      return ++count_ <= numbers_.size();
    }
    const int minute = take_value(text);
    const int second = take_mark(text, ":") ? take_value(text) : 0;
    if (take_mark(text, has_date() ? ".," : ".")) take_while(text, is_digit);
    hour_ = value;
    seconds_ = (60 * minute) + second;
    return !std::exchange(has_clock_, true) && minute < 60 && second <= 60;
  }

  bool take_word(std::string_view& text) {
    const std::string_view written =
        take_while(text, [](char c) { return is_of_word(c) || std::ranges::contains(std::string_view("./_"), c); });
    std::string word = lower_case(squeeze(written));
    std::erase_if(word, [](char c) { return c == '.' || c == '/'; });
    const auto month = std::ranges::find_if(
        month_names, [&word](std::string_view name) { return word.size() >= 3 && name.starts_with(word); });
    if (month != month_names.end()) return std::exchange(month_, 1 + (month - month_names.begin())) == 0;
    const bool is_evening = is_among(evening_words, word);
    if (is_evening || is_among(morning_words, word)) return !std::exchange(noon_, is_evening ? 12 : 0);
    // As CET or Europe/Amsterdam. Times in one zone are in the same order, whichever it is.
    const bool is_zone = has_clock_ && word.size() >= 2 &&
                         (written.contains('/') || written.ends_with('T') || word == "utc" || word == "msk");
    return word.empty() || is_zone || (word.ends_with("day") && is_among(idle_words, word.substr(0, 3))) ||
           is_among(idle_words, word);
  }

  [[nodiscard]] std::uint32_t on(int year, int month, int day) const {
    const auto date = std::chrono::year{year < 100 ? 2000 + year : year} / month / day;
    if (year > 2100 || date.year() < std::chrono::year{1971} || month > 12 || day > 31 || !date.ok()) return 0;
    const std::int64_t days = std::chrono::sys_days{date}.time_since_epoch().count();
    return static_cast<std::uint32_t>((days * seconds_a_day) + (3600LL * (noon_ ? (hour_ % 12) + *noon_ : hour_)) +
                                      seconds_);
  }

  std::array<int, 3> numbers_{};
  std::size_t count_ = 0;
  int month_ = 0;
  bool has_clock_ = false;
  int hour_ = 0;
  // On a clock of twelve hours: 0 before noon, and 12 after.
  std::optional<int> noon_;
  // Past the hour, less the zone's offset.
  int seconds_ = 0;
};

}  // namespace

Timestamp read_time(std::string_view text) {
  std::string_view rest = text = trim(text);
  const std::string_view digits = take_while(rest, is_digit);
  // ISO 8601 without its marks, as 20260311T101500Z.
  if (digits.size() == 8 && rest.size() >= 7 && rest.starts_with('T') && !rest.substr(0, 7).contains(':'))
    return TimeReader().read(std::string(text).insert(13, ":").insert(11, ":").insert(6, "-").insert(4, "-"));
  // Unix time is in seconds, or in thousandths, millionths or billionths of one.
  if (digits.size() < 10 || digits.size() % 3 != 1) return TimeReader().read(text);
  const auto seconds = static_cast<std::uint32_t>(read_number(digits.substr(0, 10), UINT32_MAX).value_or(0));
  return {seconds, seconds};
}

}  // namespace fairdice
