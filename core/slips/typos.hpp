#pragma once

// The typos that a hash proves. The page's first module links this file too, so it needs little but the kernel.

#include <functional>
#include <optional>
#include <string>
#include <string_view>

namespace fairdice {

// With each letter that passes for a digit read as that digit. `hex` is in lower case.
std::string with_digits(std::string hex);
// Counted from 1.
std::size_t first_difference(std::string_view one, std::string_view other);
// Whether at most two characters are wrong, or one is missing or added.
bool is_mistyped(std::string_view typed, std::string_view hash);
// The secret that `fits`, if one typo has made `typed` of it. `hex` is `typed` as plain hex in lower case.
std::optional<std::string> without_typo(const std::string& typed, std::string hex, bool may_be_text,
                                        const std::function<bool(const std::string&)>& fits);

}  // namespace fairdice
