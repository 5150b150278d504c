#include "dice_counter.hpp"

#include <numeric>
#include <ranges>

#include "distribution.hpp"

namespace fairdice {
namespace {

constexpr std::size_t most_classes = 40;
// Below this many in a class, the chi-square distribution is too rough.
constexpr double least_expected = 5;

// Of one set of rolls' share of the false alarms.
namespace share_of {
constexpr double totals = 0.38;
constexpr double fit_of_totals = 0.14;
constexpr double faces = 0.06;
constexpr double fit_of_faces = 0.08;
constexpr double high_rolls = 0.08;
constexpr double spread = 0.04;
constexpr double doubles = 0.08;
constexpr double runs = 0.04;
constexpr double repeats = 0.04;
constexpr double steps = 0.02;
}  // namespace share_of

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

std::vector<Measure> each_as_likely(std::span<const std::size_t> counts) {
  const std::size_t all = std::accumulate(counts.begin(), counts.end(), std::size_t{0});
  std::vector<Measure> measures;
  for (const std::size_t seen : counts)
    measures.push_back(with_chance(1.0 / static_cast<double>(counts.size()), seen, all));
  return measures;
}

// Whether the counts as a whole are too far from their averages, or too near. `kinds` names those two.
void weigh_fit(std::span<const Measure> counts, std::array<std::string_view, 2> kinds, Answer& answer,
               std::size_t whose, double share) {
  std::vector<std::pair<double, double>> classes;
  for (std::size_t at = 0; at < counts.size(); ++at) {
    const auto rest = counts.subspan(at) | std::views::transform(&Measure::expected);
    const bool are_both_full = at == 0 || (classes.back().second >= least_expected &&
                                           std::accumulate(rest.begin(), rest.end(), 0.0) >= least_expected);
    if (are_both_full) classes.emplace_back();
    classes.back().first += static_cast<double>(counts[at].observed);
    classes.back().second += counts[at].expected;
  }
  if (classes.size() < 2) return;
  double pearson = 0;
  double likelihood = 0;
  double widened = 0;
  for (const auto& [seen, expected] : classes) {
    pearson += std::pow(seen - expected, 2) / expected;
    likelihood += seen > 0 ? 2 * seen * std::log(seen / expected) : 0;
    // Counts are whole, so one that equals its average stands for all within a half of it.
    widened += std::pow(std::abs(seen - expected) + 0.5, 2) / expected;
  }
  // Each statistic overstates some kind of odd sample, so the milder is taken.
  const double uneven = chi_square_tail(std::min(pearson, likelihood), classes.size() - 1, Side::at_least);
  answer.weigh({kinds[0], {}, 0, 0, whose}, uneven, share * 0.85);
  answer.weigh({kinds[1], {}, 0, 0, whose}, chi_square_tail(widened, classes.size() - 1, Side::at_most), share * 0.15);
}

}  // namespace

DiceCounter::DiceCounter(Shape shape) : shape_(shape), faces_(shape.summed ? 0 : shape.sides), steps_(shape.sides) {
  const std::vector<double> chances = chances_of_totals(shape);
  const auto watch = [&](std::size_t first, std::size_t end) {
    const auto chosen = std::span(chances).subspan(first, end - first);
    return Watch{shape.dice + first, shape.dice + end - 1, std::accumulate(chosen.begin(), chosen.end(), 0.0)};
  };
  width_ = (chances.size() + most_classes - 1) / most_classes;
  for (std::size_t first = 0; first < chances.size(); first += width_)
    totals_.push_back(watch(first, std::min(first + width_, chances.size())));
  high_ = watch((chances.size() + 1) / 2, chances.size());
  // The middle totals are those within 0.8 of a standard deviation of the average, which is about half of the rolls.
  const auto dice = static_cast<double>(shape.dice);
  const double deviation = std::sqrt(dice * ((shape.sides * shape.sides) - 1) / 12);
  const auto outer = static_cast<std::size_t>(std::ceil((dice * (shape.sides - 1) / 2) - (0.8 * deviation)));
  middling_ = watch(outer, chances.size() - outer);
  chance_of_repeat_ = std::inner_product(chances.begin(), chances.end(), chances.begin(), 0.0);
}

DiceCounter DiceCounter::for_player() const {
  DiceCounter own = *this;
  if (faces_.size() > most_classes) own.faces_.clear();
  return own;
}

void DiceCounter::add(Bytes roll, std::optional<std::size_t> times) {
  has_order_ &= !times;
  const std::size_t count = times.value_or(1);
  const std::size_t total = std::accumulate(roll.begin(), roll.end(), shape_.dice);
  totals_[(total - shape_.dice) / width_].came(rolls_, count);
  if (total >= high_.from) high_.count += count;
  if (total >= middling_.from && total <= middling_.to) middling_.count += count;
  if (roll.size() == 2 && is_double(roll)) doubles_.came(rolls_, count);
  for (const std::uint8_t shown : faces_.empty() ? Bytes{} : roll) faces_[shown] += count;
  if (rolls_ > 0) {
    repeats_ += total == last_ ? 1 : 0;
    ++steps_[(total + (shape_.dice * shape_.sides) - last_) % shape_.sides];
  }
  last_ = total;
  rolls_ += count;
}

Occurrences DiceCounter::after(const Watch& watch) const {
  const Measure count = with_chance(watch.chance, watch.count, rolls_);
  if (!has_order_) return {watch.from, watch.to, count};
  return {watch.from, watch.to, count, watch.streak, std::max(watch.drought, rolls_ - watch.next)};
}

CountedRolls DiceCounter::counted() const {
  CountedRolls counted{shape_name(shape_), {}, rolls_, {}, each_as_likely(faces_), {}};
  for (const Watch& total : totals_) counted.totals.push_back(after(total));
  if (!shape_.summed && shape_.dice == 2) counted.doubles = after(doubles_);
  return counted;
}

void DiceCounter::weigh(Answer& answer, std::size_t whose, double share) const {
  if (rolls_ == 0) return;
  const auto weigh_count = [&](std::string_view kind, const Watch& watch, double part) {
    const Measure count = after(watch).count;
    answer.weigh({kind, count, watch.from, watch.to, whose}, share * part);
    return count;
  };
  const auto weigh_runs = [&](std::array<std::string_view, 2> kinds, const Watch& watch, double part) {
    const auto [from, to, count, streak, drought] = after(watch);
    answer.weigh({kinds[0], {streak}, from, to, whose}, run_bound(streak, rolls_, watch.chance), share * part);
    answer.weigh({kinds[1], {drought}, from, to, whose}, run_bound(drought, rolls_, 1 - watch.chance), share * part);
  };
  const auto classes = static_cast<double>(totals_.size());
  std::vector<Measure> totals;
  for (const Watch& total : totals_) {
    totals.push_back(weigh_count("total", total, share_of::totals / classes));
    if (has_order_) weigh_runs({"streak", "drought"}, total, share_of::runs / classes);
  }
  weigh_fit(totals, {"totalsUneven", "totalsEven"}, answer, whose, share * share_of::fit_of_totals);
  weigh_count("high", high_, share_of::high_rolls);
  if (middling_.from <= middling_.to) weigh_count("spread", middling_, share_of::spread);
  const bool has_doubles = !shape_.summed && shape_.dice == 2;
  if (has_doubles) weigh_count("doubles", doubles_, share_of::doubles);
  if (!has_order_ || rolls_ < 2) return;

  if (has_doubles) weigh_runs({"doublesStreak", "doublesDrought"}, doubles_, share_of::runs / 2);
  Measure repeats = with_chance(chance_of_repeat_, repeats_, rolls_ - 1);
  // With several dice, a repeat makes the next likelier. Every second pair of rolls is independent, though, and one of
  // those two halves must go half as far.
  const std::size_t up = repeats.side == Side::at_least ? 1 : 0;
  if (shape_.dice > 1)
    repeats.chance = 2 * binomial_tail((repeats.tries + up) / 2, chance_of_repeat_, (repeats_ + up) / 2, repeats.side);
  answer.weigh({"repeats", repeats, 0, 0, whose}, share * share_of::repeats);
  weigh_fit(each_as_likely(steps_), {"steps", "steps"}, answer, whose, share * share_of::steps);
}

void weigh_faces(std::span<const std::size_t> faces, Answer& answer, std::size_t whose, double share) {
  const std::vector<Measure> counts = each_as_likely(faces);
  for (std::size_t face = 1; face <= counts.size(); ++face)
    answer.weigh({"face", counts[face - 1], face, face, whose},
                 share * share_of::faces / static_cast<double>(counts.size()));
  weigh_fit(counts, {"facesUneven", "facesEven"}, answer, whose, share * share_of::fit_of_faces);
}

}  // namespace fairdice
