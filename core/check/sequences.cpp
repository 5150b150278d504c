#include "steps.hpp"

#include "../explain/alignment.hpp"
#include "../report/codes.hpp"
#include "../text/unicode.hpp"

namespace fairdice {
namespace {

constexpr Shape one_die{1};

Claim claim_at(Derivation table, std::span<const Seat> seats, std::size_t seat, Rolls rolls) {
  table.shape = rolls.shape;
  table.client_seed = client_seed_at(seats, seat, rolls.shape);
  return {std::move(table), {std::move(rolls), false, {}, {}, seat}};
}

// A game opens with one die from each side until they differ, and the higher one moves first, with both.
class MatchSplitter {
 public:
  MatchSplitter(const Derivation& table, std::span<const Seat> seats) : table_(table), seats_(seats) {}

  std::vector<SeatSequence> split(const Match& match, Scope scope) {
    for (std::size_t number = scope.first; number <= scope.last; ++number) {
      const Game& game = match.games[number - 1];
      const std::array seats{seat_named(game.players[0]), seat_named(game.players[1])};
      if (game.turns.empty() || seats[0] == 0 || seats[1] == 0) continue;
      const Turn& first = game.turns.front();
      const std::size_t second = 1U - first.player;
      const Origin opener{number, first.move, game.players[first.player]};
      const Origin other{number, first.move, game.players[second]};
      add_ties({seats[first.player], seats[second]}, {opener, other});
      add(seats[first.player], one_die, std::array{std::ranges::max(first.dice)}, opener);
      add(seats[second], one_die, std::array{std::ranges::min(first.dice)}, other);
      for (const Turn& turn : std::span(game.turns).subspan(1))
        add(seats[turn.player], two_dice, turn.dice, {number, turn.move, game.players[turn.player]});
    }
    std::vector<SeatSequence> all;
    all.reserve(sequences_.size());
    for (auto& [key, sequence] : sequences_) all.push_back(std::move(sequence));
    return all;
  }

  // 0 if there is none. The match reader has cut and escaped the file's names.
  [[nodiscard]] std::size_t seat_named(std::string_view name) const {
    const auto found = std::ranges::find_if(seats_, [name](const Seat& s) { return same_name(excerpt(s.name), name); });
    return found == seats_.end() ? 0 : static_cast<std::size_t>(found - seats_.begin()) + 1;
  }

 private:
  SeatSequence& sequence(std::size_t seat, Shape shape) {
    const auto [entry, is_new] = sequences_.try_emplace({seat, shape.dice});
    if (is_new) entry->second.claim = claim_at(table_, seats_, seat, {shape, {}});
    entry->second.claim.shown.unordered = shape.dice > 1;
    return entry->second;
  }

  void add(std::size_t seat, Shape shape, Bytes dice, const Origin& origin) {
    SeatSequence& list = sequence(seat, shape);
    std::ranges::copy(dice, std::back_inserter(list.claim.shown.rolls.cells));
    list.origins.push_back(origin);
  }

  // No file records ties. One face is claimed for both sides, so the proof holds only if they really tied.
  void add_ties(std::array<std::size_t, 2> seats, const std::array<Origin, 2>& origins) {
    const auto next = [this](std::size_t seat) {
      const Claim& claim = sequence(seat, one_die).claim;
      return Roller(claim.derivation).rolls(claim.shown.rolls.size(), 1).cells;
    };
    for (std::size_t tie = 0; tie < most_ties && next(seats[0]) == next(seats[1]); ++tie) {
      const std::vector<std::uint8_t> face = next(seats[0]);
      add(seats[0], one_die, face, origins[0]);
      add(seats[1], one_die, face, origins[1]);
    }
  }

  const Derivation& table_;
  std::span<const Seat> seats_;
  std::map<std::pair<std::size_t, std::size_t>, SeatSequence> sequences_;
};

struct Tally {
  std::size_t shown = 0;
  std::size_t agreeing = 0;

  [[nodiscard]] bool whole() const { return shown > 0 && agreeing == shown; }
};

Tally tally_of(std::span<const SeatSequence> sequences) {
  Tally tally;
  for (const auto& [claim, origins] : sequences) {
    tally.shown += origins.size();
    tally.agreeing += count_agreeing(claim.shown, claim.derivation, origins.size());
  }
  return tally;
}

}  // namespace

std::vector<SeatSequence> listed_sequences(const Derivation& table, std::span<const Seat> seats) {
  std::vector<SeatSequence> sequences;
  for (std::size_t at = 0; at < seats.size(); ++at) {
    for (const Rolls& rolls : seats[at].rolls) sequences.push_back({claim_at(table, seats, at + 1, rolls), {}});
  }
  return sequences;
}

std::vector<SeatSequence> played_sequences(const Derivation& table, std::span<const Seat> seats, const Match& match,
                                           std::size_t game, Findings& findings) {
  const std::size_t games = match.games.size();
  for (const Game& each : match.games) {
    for (const std::string& name : each.players) {
      if (each.turns.empty() || MatchSplitter(table, seats).seat_named(name) > 0) continue;
      findings.add(code::player_not_seated, {{"player", name}});
      return {};
    }
  }
  const auto split = [&](Scope scope) { return MatchSplitter(table, seats).split(match, scope); };
  std::vector<SeatSequence> running_on = split({1, game > 0 ? game : games});
  const Tally whole = tally_of(running_on);
  if (game > 0 && games > 1) findings.add(code::game_only, {{"game", game}, {"games", games}});
  if (whole.whole() || games == 1) return running_on;

  // Each game may have had a table of its own. Then the sequences do not run on into the other games.
  for (std::size_t number = game > 0 ? game : 1; number <= (game > 0 ? game : games); ++number) {
    std::vector<SeatSequence> alone = split({number, number});
    const Tally own = tally_of(alone);
    if (game > 0 && (own.whole() || own.agreeing > whole.agreeing)) return alone;
    const std::size_t inside = number == 1 ? own.agreeing : 0;
    if (game > 0 || !own.whole() || 2 * (whole.agreeing - inside) > whole.shown - inside) continue;
    findings.add(code::one_game, {{"game", number}, {"games", games}});
    return alone;
  }
  return running_on;
}

}  // namespace fairdice
