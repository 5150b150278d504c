#pragma once

#include <cstdint>
#include <functional>
#include <vector>

namespace fairdice {

// The numbers 0 to count - 1, sorted by `before`, in n log n time whatever the input. Equals keep their order.
// One shared copy of the sort keeps the module small.
std::vector<std::uint32_t> order_by(std::size_t count, const std::function<bool(std::uint32_t, std::uint32_t)>& before);

}  // namespace fairdice
