#pragma once

// When a bet was placed, as far as a site's way of writing it says.

#include <array>
#include <cstdint>
#include <string_view>

namespace fairdice {

// Seconds since 1970, with the day first and with the month first, as 03/04/2026 may be meant. 0 if it cannot be.
using Timestamp = std::array<std::uint32_t, 2>;

inline constexpr std::uint32_t seconds_a_day = 86'400;

inline bool is_known(Timestamp time) { return time != Timestamp{}; }
// Unix time, or a date with or without a time of day. A word that we do not know could change it, so it is not read.
Timestamp read_time(std::string_view text);

}  // namespace fairdice
