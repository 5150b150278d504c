#include "sequence.hpp"

#include "../report/codes.hpp"
#include "../text/order.hpp"

namespace fairdice {

void check_sequence(const std::deque<Usage>& usages, const BetTable& table, Findings& findings) {
  const auto order = order_by(usages.size(), [&usages](std::uint32_t a, std::uint32_t b) {
    const Usage& one = usages[a];
    const Usage& other = usages[b];
    if (one.server != other.server) return one.server < other.server;
    return one.client != other.client ? one.client < other.client : one.first < other.first;
  });
  // The usage that reaches furthest so far, within this pair of seeds.
  const Usage* last = nullptr;
  for (const std::uint32_t number : order) {
    const Usage& usage = usages[number];
    const Bet& bet = table.bets()[usage.bet];
    if (last == nullptr || last->server != usage.server || last->client != usage.client) {
      if (usage.first > 1) findings.add(code::nonce_late, {{"line", bet.line}, {"nonce", usage.first}});
      // A whole game ends with its reveal, so a second game on that seed was played with it known.
      if (last != nullptr && last->server == usage.server && last->count > 1 && usage.count > 1) {
        findings.add(code::seed_reused, {{"line", bet.line}, {"otherLine", table.bets()[last->bet].line}});
      }
      last = &usage;
      continue;
    }
    const Bet& earlier = table.bets()[last->bet];
    const std::uint64_t next = last->first + last->count;
    if (usage.first > next)
      findings.add(code::nonce_gap, {{"line", bet.line}, {"nonce", next}, {"count", usage.first - next}});
    if (usage.first < next) {
      const bool same_bet =
          usage.first == last->first && usage.result == last->result && bet.identity == earlier.identity;
      findings.add(same_bet ? code::duplicate_row : code::nonce_repeated,
                   {{"line", bet.line}, {"otherLine", earlier.line}, {"nonce", usage.first}});
    }
    if (usage.first + usage.count >= next) last = &usage;
  }
}

}  // namespace fairdice
