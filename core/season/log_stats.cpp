#include "log_stats.hpp"

#include <cmath>
#include <numeric>

#include "../report/codes.hpp"

namespace fairdice {
namespace {

using enum Oddity::Kind;

constexpr std::size_t most_classes = 40;

// Of one set of rolls' share of the false alarms. Each is divided among its counts, and those between their tails.
constexpr double share_of_totals = 0.5;
constexpr double share_of_high_rolls = 0.1;
constexpr double share_of_faces = 0.1;
constexpr double share_of_doubles = 0.1;
constexpr double share_of_runs_of_totals = 0.12;
constexpr double share_of_runs_of_doubles = 0.08;
static_assert(share_of_totals + share_of_high_rolls + share_of_faces + share_of_doubles + share_of_runs_of_totals +
                  share_of_runs_of_doubles <=
              1.000001);

// For each total, counted from the least, how often fair dice give it.
std::vector<double> chances_of_totals(Shape shape) {
  std::vector<double> chances{1};
  for (std::size_t die = 0; die < shape.dice; ++die) {
    std::vector<double> next(chances.size() + shape.sides - 1);
    // The rising half is a running sum that only grows, so it loses no precision. The other half mirrors it.
    double window = 0;
    for (std::size_t total = 0; 2 * total < next.size(); ++total) {
      if (total < chances.size()) window += chances[total];
      if (total >= shape.sides) window -= chances[total - shape.sides];
      next[total] = next[next.size() - 1 - total] = window / shape.sides;
    }
    chances = std::move(next);
  }
  return chances;
}

// Never less than the chance of `length` in a row among `tries`: such a run starts first, or just after a miss.
double run_bound(std::size_t length, std::size_t tries, double chance) {
  return std::pow(chance, length) * (1 + (static_cast<double>(tries - length) * (1 - chance)));
}

// Follows one thing through the rolls.
class Watch {
 public:
  void came(std::size_t at) {
    streak_ = count_ > 0 && at == next_ ? streak_ + 1 : 1;
    seen_.streak = std::max(seen_.streak, streak_);
    seen_.drought = std::max(seen_.drought, at - next_);
    next_ = at + 1;
    ++count_;
  }

  [[nodiscard]] Occurrences after(std::size_t rolls, double chance) const {
    return {0, 0, with_chance(chance, count_, rolls), seen_.streak, std::max(seen_.drought, rolls - next_)};
  }

 private:
  Occurrences seen_;
  std::size_t count_ = 0;
  std::size_t next_ = 0;
  std::size_t streak_ = 0;
};

// One player's rolls of one shape, or everyone's.
struct Tallied {
  std::size_t rolls = 0;
  std::size_t high = 0;
  std::vector<Watch> totals;
  std::vector<std::size_t> faces;
  Watch doubles;
};

class LogCounter {
 public:
  explicit LogCounter(LogStats& stats) : stats_(&stats) {}

  // Half of `share` is for all the players together, and half for them apart.
  void count(const DiceLog::Sequence& sequence, std::span<const std::string> names, double share) {
    const Rolls& rolls = sequence.rolls;
    shape_ = rolls.shape;
    chances_ = chances_of_totals(shape_);
    width_ = (chances_.size() + most_classes - 1) / most_classes;
    const Tallied none{0,
                       0,
                       std::vector<Watch>((chances_.size() + width_ - 1) / width_),
                       std::vector<std::size_t>(shape_.summed ? 0 : shape_.sides),
                       {}};
    Tallied all = none;
    std::vector<Tallied> each(names.size(), none);
    for (std::size_t at = 0; at < rolls.size(); ++at) {
      add(rolls[at], all);
      add(rolls[at], each[sequence.players[at]]);
    }
    const auto players = std::ranges::count_if(each, [](const Tallied& one) { return one.rolls > 0; });
    report(all, std::nullopt, players > 1 ? share / 2 : share);
    stats_->rolls += all.rolls;
    if (const auto& twins = stats_->counts.back().doubles) stats_->doubles += twins->count.observed;
    for (std::size_t player = 0; player < each.size() && players > 1; ++player) {
      if (each[player].rolls > 0) report(each[player], names[player], share / 2 / static_cast<double>(players));
    }
  }

 private:
  [[nodiscard]] bool has_doubles() const { return !shape_.summed && shape_.dice == 2; }
  [[nodiscard]] std::size_t least_high() const { return (chances_.size() + 1) / 2; }

  void add(Bytes roll, Tallied& tallied) const {
    const std::size_t above_least = std::accumulate(roll.begin(), roll.end(), std::size_t{0});
    tallied.totals[above_least / width_].came(tallied.rolls);
    tallied.high += above_least >= least_high() ? 1 : 0;
    if (has_doubles() && is_double(roll)) tallied.doubles.came(tallied.rolls);
    for (const std::uint8_t shown : shape_.summed ? Bytes{} : roll) ++tallied.faces[shown];
    ++tallied.rolls;
  }

  [[nodiscard]] double chance_of(std::size_t first, std::size_t end) const {
    const auto chosen = std::span(chances_).subspan(first, end - first);
    return std::accumulate(chosen.begin(), chosen.end(), 0.0);
  }

  void weigh(Oddity oddity, double chance, double share) {
    if (chance / share >= oddest_) return;
    oddest_ = chance / share;
    oddity.counted = stats_->counts.size();
    stats_->oddest = oddity;
    stats_->chance = std::min(oddest_, 1.0);
    stats_->unusual = oddest_ <= false_alarms;
  }

  void weigh_count(Oddity::Kind kind, std::size_t from, std::size_t to, const Measure& measure, double share) {
    weigh({kind, 0, from, to, measure.observed, measure.expected}, measure.chance.value_or(1), share / 2);
  }

  void weigh_runs(Oddity::Kind with, Oddity::Kind without, const Occurrences& seen, double chance, double share) {
    const std::size_t tries = seen.count.tries;
    weigh({with, 0, seen.from, seen.to, seen.streak, 0}, run_bound(seen.streak, tries, chance), share / 2);
    weigh({without, 0, seen.from, seen.to, seen.drought, 0}, run_bound(seen.drought, tries, 1 - chance), share / 2);
  }

  void report(const Tallied& tallied, std::optional<std::string> player, double share) {
    CountedRolls counted{shape_name(shape_), std::move(player), tallied.rolls, {}, {}, {}};
    const double share_of_each = share / static_cast<double>(tallied.totals.size());
    for (std::size_t first = 0; first < chances_.size(); first += width_) {
      const std::size_t end = std::min(first + width_, chances_.size());
      const double chance = chance_of(first, end);
      Occurrences& seen = counted.totals.emplace_back(tallied.totals[first / width_].after(tallied.rolls, chance));
      seen.from = shape_.dice + first;
      seen.to = shape_.dice + end - 1;
      weigh_count(total, seen.from, seen.to, seen.count, share_of_each * share_of_totals);
      weigh_runs(streak, drought, seen, chance, share_of_each * share_of_runs_of_totals);
    }
    weigh_count(high, shape_.dice + least_high(), shape_.dice * shape_.sides,
                with_chance(chance_of(least_high(), chances_.size()), tallied.high, tallied.rolls),
                share * share_of_high_rolls);
    // One player has too few rolls for each of a hundred faces to say anything.
    const bool counts_faces = !counted.player || shape_.sides <= most_classes;
    for (const std::size_t seen : std::span(tallied.faces).first(counts_faces ? tallied.faces.size() : 0)) {
      counted.faces.push_back(with_chance(1.0 / shape_.sides, seen, tallied.rolls * shape_.dice));
      weigh_count(face, counted.faces.size(), counted.faces.size(), counted.faces.back(),
                  share * share_of_faces / shape_.sides);
    }
    if (has_doubles()) {
      const Occurrences& seen = counted.doubles.emplace(tallied.doubles.after(tallied.rolls, 1.0 / shape_.sides));
      weigh_count(doubles, 0, 0, seen.count, share * share_of_doubles);
      weigh_runs(doubles_streak, doubles_drought, seen, 1.0 / shape_.sides, share * share_of_runs_of_doubles);
    }
    stats_->counts.push_back(std::move(counted));
  }

  LogStats* stats_;
  double oddest_ = HUGE_VAL;
  Shape shape_;
  std::vector<double> chances_;
  // How many totals are counted together.
  std::size_t width_ = 1;
};

}  // namespace

Expected<LogStats> log_stats(const DiceLog& log) {
  if (log.sequences().empty()) return refuse(code::nothing_to_count);
  LogStats stats;
  LogCounter counter(stats);
  for (const DiceLog::Sequence& sequence : log.sequences())
    counter.count(sequence, log.names(), 1.0 / static_cast<double>(log.sequences().size()));
  return stats;
}

}  // namespace fairdice
