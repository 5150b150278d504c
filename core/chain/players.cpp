#include <iterator>

#include "roll_audit.hpp"

namespace fairdice {
namespace {

// What the next commit must carry. In a range that starts late, unknown until the player's first event.
struct Expectation {
  std::optional<Word> client_seed;
  std::optional<Word> nonce;
  const Event* seed_set = nullptr;
  const Event* previous = nullptr;
};

std::uint64_t block_of(const Event* event) { return event == nullptr ? 0 : event->at.block; }

}  // namespace

std::vector<std::pair<const Event*, Finding>> check_players(const Ledger& ledger) {
  Events merged;
  std::ranges::merge(ledger.of(Event::Kind::client_seed_set), ledger.of(Event::Kind::roll_committed),
                     std::back_inserter(merged), {}, &Event::at, &Event::at);

  std::vector<std::pair<const Event*, Finding>> faults;
  const std::optional<Word> at_start = ledger.whole() ? std::optional(Word{}) : std::nullopt;
  std::map<Word, Expectation> players;
  for (const Event* event : merged) {
    Expectation& next = players.try_emplace(event->player, at_start, at_start).first->second;
    if (event->kind == Event::Kind::client_seed_set) {
      next = {event->seed, ledger.rules().nonce_reset != 0 ? Word{} : next.nonce, event,
              ledger.rules().nonce_reset != 0 || next.previous == nullptr ? event : next.previous};
      continue;
    }
    // With no event for it, each commit brings its own seed, and a new one may start the nonce again.
    if (ledger.rules().lack(Lack::seed_event)) {
      const bool is_new = next.client_seed != event->seed;
      if (is_new && ledger.rules().nonce_reset != 0 && event->nonce.is_zero()) next.nonce = event->nonce;
      next.client_seed = event->seed;
    }
    if (next.client_seed && *next.client_seed != event->seed) {
      const Finding swap = about(code::client_seed_swap, *event, next.seed_set,
                                 {{"expected", hex_of(*next.client_seed)}, {"found", hex_of(event->seed)}});
      faults.emplace_back(event, ledger.resting_on_absence(swap, {block_of(next.seed_set), event->at.block}));
    }
    if (next.nonce && *next.nonce != event->nonce) {
      const Finding skip = about(code::nonce_sequence, *event, next.previous,
                                 {{"expected", decimal_of(*next.nonce)}, {"found", decimal_of(event->nonce)}});
      const bool since_start = ledger.rules().nonce_reset == 0 && next.previous == next.seed_set;
      faults.emplace_back(
          event, ledger.resting_on_absence(skip, {since_start ? 0 : block_of(next.previous), event->at.block}));
    }
    next = {next.client_seed.value_or(event->seed), successor(event->nonce), next.seed_set, event};
  }
  return faults;
}

}  // namespace fairdice
