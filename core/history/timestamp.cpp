#include "timestamp.hpp"

#include <chrono>

#include "../text/bytes.hpp"

namespace fairdice {
namespace {

// Removes the next number, and what stands before it.
std::string_view take_digits(std::string_view& text) {
  while (!text.empty() && !is_digit(text.front())) text.remove_prefix(1);
  std::size_t length = 0;
  while (length < text.size() && is_digit(text[length])) ++length;
  const std::string_view digits = text.substr(0, length);
  text.remove_prefix(length);
  return digits;
}

unsigned value_of(std::string_view digits) {
  return static_cast<unsigned>(read_number(digits, UINT32_MAX).value_or(0));
}

// Since the date's midnight in Greenwich.
std::optional<int> read_clock(std::string_view text) {
  unsigned hour = value_of(take_digits(text));
  if (!text.starts_with(':')) return std::nullopt;
  const unsigned minute = value_of(take_digits(text));
  const unsigned second = text.starts_with(':') ? value_of(take_digits(text)) : 0;
  const std::string rest = lower_case(text.substr(0, 20));
  if (rest.contains("am") || rest.contains("pm")) hour = (hour % 12) + (rest.contains("pm") ? 12 : 0);
  if (hour > 24 || minute > 59 || second > 60) return std::nullopt;
  int ahead = 0;
  if (const std::size_t sign = text.find_first_of("+-"); sign != std::string_view::npos) {
    std::string_view zone = text.substr(sign);
    const std::string_view digits = take_digits(zone);
    const unsigned minutes = value_of(digits.size() == 4 ? digits.substr(2) : take_digits(zone).substr(0, 2));
    ahead = (text[sign] == '+' ? 60 : -60) * static_cast<int>((60 * value_of(digits.substr(0, 2))) + minutes);
  }
  return static_cast<int>((3600 * hour) + (60 * minute) + second) - ahead;
}

}  // namespace

Timestamp read_time(std::string_view text) {
  const std::string_view first = take_digits(text);
  if (first.size() == 10 || first.size() == 13) return {value_of(first.substr(0, 10)), value_of(first.substr(0, 10))};
  if (text.empty()) return {};
  const bool is_dotted = text.starts_with('.');
  const unsigned second = value_of(take_digits(text));
  const unsigned third = value_of(take_digits(text));
  const auto clock = read_clock(text);
  const auto on = [&clock](unsigned year, unsigned month, unsigned day) -> std::uint32_t {
    const auto date =
        std::chrono::year{static_cast<int>(2000 + (year % 100))} / std::chrono::month{month} / std::chrono::day{day};
    if (!clock || month > 12 || day > 31 || !date.ok()) return 0;
    return static_cast<std::uint32_t>((std::int64_t{86'400} * std::chrono::sys_days{date}.time_since_epoch().count()) +
                                      *clock);
  };
  const std::uint32_t usual =
      first.size() == 4 ? on(value_of(first), second, third) : on(third, second, value_of(first));
  const std::uint32_t american = first.size() == 4 || is_dotted ? 0 : on(third, value_of(first), second);
  return {usual > 0 ? usual : american, american > 0 ? american : usual};
}

}  // namespace fairdice
