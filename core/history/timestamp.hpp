#pragma once

// When a bet was placed, as far as a site's way of writing it says.

#include <cstdint>
#include <string_view>

namespace fairdice {

// Seconds since 1970, or 0. A date such as 03/04/2026 has two readings, and is before another only if it is under both.
struct Timestamp {
  std::uint32_t day_first = 0;
  std::uint32_t month_first = 0;

  [[nodiscard]] bool is_known() const { return day_first > 0; }
  [[nodiscard]] bool is_before(Timestamp other, std::uint32_t by = 0) const {
    return is_known() && day_first + by < other.day_first && month_first + by < other.month_first;
  }
};

// Unix time, or a date in numbers and then a time of day.
Timestamp read_time(std::string_view text);

}  // namespace fairdice
