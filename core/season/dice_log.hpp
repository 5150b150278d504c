#pragma once

// Any game's rolls, counted for each shape of dice, for each player and for all.

#include <ranges>
#include <set>

#include "../read/roll_list.hpp"
#include "../read/seats.hpp"
#include "../read/settings.hpp"
#include "dice_counter.hpp"

namespace fairdice {

struct LogStats {
  std::size_t rolls = 0;
  std::size_t doubles = 0;
  std::vector<CountedRolls> counts;
  Answer answer;
  // The share of the rolls that a bias towards one total would have had to add, to show nine times in ten.
  double bias = 0;
  std::size_t games = 1;
  // What was left out.
  std::vector<Finding> findings;
};

class DiceLog {
 public:
  // Each receipt's rolls or totals, a table's, or a live game's. A game that comes twice counts once.
  static Expected<LogStats> of_receipts(const std::vector<Receipt>& receipts) {
    DiceLog log;
    std::set<std::string> games;
    for (const Receipt& game : receipts) {
      const std::string hash = lower_case(trim(game.commitment));
      const std::string identity =
          hash.empty() ? game.rolls + game.totals + game.seats : hash + game.client_seed + game.first_index;
      if (!games.insert(sha256_hex(identity)).second) continue;
      if (const auto added = log.add_game(game); !added) return std::unexpected(added.error());
    }
    auto stats = log.finish();
    if (stats) stats->games = games.size();
    if (stats && games.size() < receipts.size())
      stats->findings = {{code::games_repeated, {{"count", receipts.size() - games.size()}}}};
    return stats;
  }

  // The name may be empty. `times` is from a tally.
  Expected<void> add(std::string_view name, const Rolls& rolls, std::optional<std::size_t> times = std::nullopt) {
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
  Expected<void> add_list(const Rolls& rolls) {
    if (rolls.shape != two_dice) return add("", rolls);
    Rolls one{two_dice, {}};
    for (std::size_t at = 0; at < rolls.size(); ++at) {
      one.cells.assign(rolls[at].begin(), rolls[at].end());
      if (auto added = add(at % 2 == 0 ? "1, 3, 5…" : "2, 4, 6…", one); !added) return added;
    }
    return {};
  }

  // Each shape has the same share of the false alarms: half for all its players together, and half for them apart.
  [[nodiscard]] Expected<LogStats> finish() const {
    if (groups_.empty()) return refuse(code::nothing_to_count);
    LogStats stats;
    std::map<std::pair<unsigned, std::size_t>, Faces> pooled;
    const auto count = [&](const DiceCounter& counter, std::size_t player, double share) {
      const std::size_t whose = stats.counts.size();
      stats.counts.push_back(counter.counted());
      if (player != everyone) stats.counts.back().player = names_[player];
      counter.weigh(stats.answer, whose, share);
      if (counter.faces().empty()) return;
      const unsigned sides = counter.shape().sides;
      Faces& faces = pooled.try_emplace({sides, player}, whose, std::vector<std::size_t>(sides)).first->second;
      std::ranges::transform(faces.counts, counter.faces(), faces.counts.begin(), std::plus{});
      faces.share += share;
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
    for (const Faces& faces : std::views::values(pooled))
      weigh_faces(faces.counts, stats.answer, faces.whose, faces.share);
    return stats;
  }

 private:
  // In deviations: where one total's share of the false alarms lies in a normal tail, and the 1.28 more that a bias
  // needs to show nine times in ten.
  static constexpr double deviations_for_total = 3.9 + 1.28;
  static constexpr std::size_t everyone = SIZE_MAX;

  // The rolls of one shape. `players` are by their place among the names.
  struct Group {
    DiceCounter all;
    DiceCounter none = all.for_player();
    std::map<std::size_t, DiceCounter> players{};
  };

  // The faces of all dice with as many sides, whatever number of them was thrown.
  struct Faces {
    std::size_t whose;
    std::vector<std::size_t> counts;
    double share = 0;
  };

  // Two seats may share a name, or have none.
  static std::string seat_label(std::span<const Seat> seats, std::size_t number) {
    const std::string& name = seats[number - 1].name;
    const auto is_namesake = [&name](const Seat& seat) { return same_name(seat.name, name); };
    const bool is_own = !name.empty() && std::ranges::count_if(seats, is_namesake) == 1;
    return is_own ? excerpt(name) : std::string(trim(excerpt(name) + " #" + decimal(number)));
  }

  static double bias_that_shows(const CountedRolls& counted) {
    const auto rolls = static_cast<double>(counted.rolls);
    const double chance = counted.totals[counted.totals.size() / 2].count.expected / rolls;
    return deviations_for_total * std::sqrt(chance * (1 - chance) / rolls);
  }

  std::size_t player_named(std::string_view name) {
    if (const auto known = spellings_.find(name); known != spellings_.end()) return known->second;
    const auto same = std::ranges::find_if(names_, [name](const std::string& other) { return same_name(other, name); });
    const std::size_t player = spellings_[std::string(name)] = same - names_.begin();
    if (player == names_.size()) names_.emplace_back(name);
    return player;
  }

  Expected<void> add_game(const Receipt& receipt) {
    if (trim(receipt.seats).empty()) {
      const auto terms = read_settings(receipt);
      if (!terms) return std::unexpected(terms.error());
      const auto count = [this](const Rolls& rolls) { return add_list(rolls); };
      if (!trim(receipt.totals).empty())
        return read_rolls_or_totals(receipt.rolls, receipt.totals, terms->shape()).and_then(count);
      const auto list = read_roll_list(receipt.rolls, terms->shape());
      return list ? count(list->rolls) : std::unexpected(list.error());
    }
    const auto game = read_without_list(receipt);
    if (!game) return std::unexpected(game.error());
    // A live game's rolls are counted in the order of play.
    std::vector<Shown> lists = game->is_live() ? std::vector<Shown>{} : game->lists;
    for (const Turn& turn : game->turns)
      lists.push_back({{turn.shape, {game->roll_of(turn).begin(), game->roll_of(turn).end()}}, turn.seat});
    for (const Shown& list : lists) {
      if (auto added = add(seat_label(game->seats, list.seat), list.rolls); !added) return added;
    }
    return {};
  }

  std::vector<std::string> names_;
  std::map<std::string, std::size_t, std::less<>> spellings_;
  std::vector<Group> groups_;
};

}  // namespace fairdice
