#include "order.hpp"

#include <algorithm>

namespace fairdice {

std::vector<std::uint32_t> order_by(std::size_t count,
                                    const std::function<bool(std::uint32_t, std::uint32_t)>& before) {
  std::vector<std::uint32_t> order(count);
  for (std::uint32_t i = 0; i < count; ++i) order[i] = i;
  // Logs come nearly in order, so the runs that are sorted already are found first, then merged in pairs.
  std::vector<std::uint32_t> run_starts;
  for (std::uint32_t i = 0; i < count; ++i) {
    if (i == 0 || before(i, i - 1)) run_starts.push_back(i);
  }
  const auto start_of = [&](std::size_t run) { return run < run_starts.size() ? run_starts[run] : count; };
  std::vector<std::uint32_t> merged(run_starts.size() > 1 ? count : 0);
  for (std::size_t width = 1; width < run_starts.size(); width *= 2, order.swap(merged)) {
    for (std::size_t run = 0; run < run_starts.size(); run += 2 * width) {
      const std::uint32_t* all = order.data();
      const std::uint32_t* middle = all + start_of(run + width);
      std::merge(all + start_of(run), middle, middle, all + start_of(run + (2 * width)), merged.data() + start_of(run),
                 std::cref(before));
    }
  }
  return order;
}

}  // namespace fairdice
