#include "dice_log.hpp"

#include <ranges>

#include "../kernel/sha256.hpp"
#include "../read/roll_list.hpp"
#include "../read/seats.hpp"
#include "../read/settings.hpp"
#include "../report/codes.hpp"
#include "../report/limits.hpp"
#include "../text/unicode.hpp"

namespace fairdice {
namespace {

// In deviations: where one total's share of the false alarms lies in a normal tail, and the 1.28 more that a bias needs
// to show nine times in ten.
constexpr double deviations_for_total = 3.9 + 1.28;
constexpr std::size_t everyone = SIZE_MAX;

// Two seats may share a name, or have none.
std::string seat_label(std::span<const Seat> seats, std::size_t number) {
  const std::string& name = seats[number - 1].name;
  const bool is_own = !name.empty() && std::ranges::count_if(seats, [&name](const Seat& seat) {
                                         return same_name(seat.name, name);
                                       }) == 1;
  return is_own ? excerpt(name) : std::string(trim(excerpt(name) + " #" + decimal(number)));
}

double bias_that_shows(const CountedRolls& counted) {
  const auto rolls = static_cast<double>(counted.rolls);
  const double chance = counted.totals[counted.totals.size() / 2].count.expected / rolls;
  return deviations_for_total * std::sqrt(chance * (1 - chance) / rolls);
}

// The faces of all dice with as many sides, whatever number of them was thrown.
struct Faces {
  std::size_t whose = 0;
  std::vector<std::size_t> counts;
};

}  // namespace

std::size_t DiceLog::player_named(std::string_view name) {
  if (const auto known = spellings_.find(name); known != spellings_.end()) return known->second;
  const auto same = std::ranges::find_if(names_, [name](const std::string& other) { return same_name(other, name); });
  const std::size_t player = spellings_[std::string(name)] = same - names_.begin();
  if (player == names_.size()) names_.emplace_back(name);
  return player;
}

Expected<void> DiceLog::add(std::string_view name, const Rolls& rolls, std::optional<std::size_t> times) {
  if (rolls.shape.decimal) return refuse(code::needs_two_dice, {{"field", "rolls"}});
  if (rolls.size() == 0 || times == 0) return {};
  auto group = std::ranges::find(groups_, rolls.shape, [](const Group& each) { return each.all.shape(); });
  if (group == groups_.end()) group = groups_.insert(group, {DiceCounter(rolls.shape)});
  DiceCounter* own =
      name.empty() ? nullptr : &group->players.try_emplace(player_named(name), group->none).first->second;
  if (names_.size() > limit::log_players || groups_.size() > limit::log_shapes)
    return refuse(code::too_many_players, {{"limit", limit::log_players}, {"count", limit::log_shapes}});
  for (std::size_t at = 0; at < rolls.size(); ++at) {
    group->all.add(rolls[at], times);
    if (own != nullptr) own->add(rolls[at], times);
  }
  return {};
}

// A list does not say who rolled. In case two players took turns, every second roll is counted apart too.
Expected<void> DiceLog::add_list(const Rolls& rolls) {
  if (rolls.shape != two_dice) return add("", rolls);
  Rolls one{two_dice, {}};
  for (std::size_t at = 0; at < rolls.size(); ++at) {
    one.cells.assign(rolls[at].begin(), rolls[at].end());
    if (auto added = add(at % 2 == 0 ? "1, 3, 5…" : "2, 4, 6…", one); !added) return added;
  }
  return {};
}

Expected<void> DiceLog::add_game(const Receipt& receipt) {
  const std::string commitment = lower_case(trim(receipt.commitment));
  if (!games_
           .insert(sha256_hex(commitment.empty() ? receipt.rolls + receipt.totals + receipt.seats
                                                 : commitment + receipt.client_seed + receipt.first_index))
           .second) {
    ++repeated_games_;
    return {};
  }
  if (trim(receipt.seats).empty()) {
    return read_settings(receipt).and_then([&](const Terms& settings) {
      const auto rolls = trim(receipt.totals).empty()
                             ? read_roll_list(receipt.rolls, settings.shape()).transform([](RollList&& list) {
                                 return std::move(list.rolls);
                               })
                             : read_rolls_or_totals(receipt.rolls, receipt.totals, settings.shape());
      return rolls.and_then([this](const Rolls& read) { return add_list(read); });
    });
  }
  return read_without_list(receipt).and_then([this](const Game& game) -> Expected<void> {
    // A live game's rolls are counted in the order of play.
    std::vector<Shown> lists = game.is_live() ? std::vector<Shown>{} : game.lists;
    for (const Turn& turn : game.turns)
      lists.push_back({{turn.shape, {game.roll_of(turn).begin(), game.roll_of(turn).end()}}, turn.seat});
    for (const Shown& list : lists) {
      if (auto added = add(seat_label(game.seats, list.seat), list.rolls); !added) return added;
    }
    return {};
  });
}

// Each shape has the same share of the false alarms: half for all its players together, and half for them apart.
Expected<LogStats> DiceLog::finish() const {
  if (groups_.empty()) return refuse(code::nothing_to_count);
  LogStats stats;
  std::map<std::pair<unsigned, std::size_t>, std::pair<Faces, double>> pooled;
  const auto count = [&](const DiceCounter& counter, std::size_t player, double share) {
    const std::size_t whose = stats.counts.size();
    stats.counts.push_back(counter.counted());
    if (player != everyone) stats.counts.back().player = names_[player];
    counter.weigh(stats.answer, whose, share);
    if (counter.faces().empty()) return;
    auto& [faces, shares] = pooled[{counter.shape().sides, player}];
    if (faces.counts.empty()) faces = {whose, std::vector<std::size_t>(counter.shape().sides)};
    std::ranges::transform(faces.counts, counter.faces(), faces.counts.begin(), std::plus{});
    shares += share;
  };
  std::size_t most_rolls = 0;
  for (const Group& group : groups_) {
    const auto players = static_cast<double>(group.players.size());
    count(group.all, everyone, players > 1 ? 1 : 2);
    const CountedRolls& all = stats.counts.back();
    stats.rolls += all.rolls;
    stats.doubles += all.doubles ? all.doubles->count.observed : 0;
    if (all.rolls > most_rolls) std::tie(most_rolls, stats.bias) = std::pair{all.rolls, bias_that_shows(all)};
    for (const auto& [player, counter] : group.players) {
      if (players > 1) count(counter, player, 1 / players);
    }
  }
  for (const auto& [faces, share] : std::views::values(pooled))
    weigh_faces(faces.counts, stats.answer, faces.whose, share);
  stats.games = std::max<std::size_t>(games_.size(), 1);
  if (repeated_games_ > 0) stats.findings.push_back({code::games_repeated, {{"count", repeated_games_}}});
  return stats;
}

}  // namespace fairdice
