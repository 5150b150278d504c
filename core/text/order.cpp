#include "order.hpp"

#include <algorithm>
#include <numeric>

namespace fairdice {

std::vector<std::uint32_t> order_by(std::size_t count,
                                    const std::function<bool(std::uint32_t, std::uint32_t)>& before) {
  std::vector<std::uint32_t> order(count);
  std::iota(order.begin(), order.end(), 0);
  if (!std::ranges::is_sorted(order, std::cref(before))) std::ranges::stable_sort(order, std::cref(before));
  return order;
}

}  // namespace fairdice
