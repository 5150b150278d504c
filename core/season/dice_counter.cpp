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

void weigh_runs(const Occurrences& seen, std::array<std::string_view, 2> kinds, Answer& answer, std::size_t whose,
                double share) {
  const std::size_t tries = seen.count.tries;
  const double chance = seen.count.expected / static_cast<double>(tries);
  answer.weigh({kinds[0], {seen.streak}, seen.from, seen.to, whose}, run_bound(seen.streak, tries, chance), share);
  answer.weigh({kinds[1], {seen.drought}, seen.from, seen.to, whose}, run_bound(seen.drought, tries, 1 - chance),
               share);
}

// The middle totals are those within 0.8 of a standard deviation of the average, which is about half of the rolls.
std::size_t outer_totals(Shape shape) {
  const auto dice = static_cast<double>(shape.dice);
  const double deviation = std::sqrt(dice * ((shape.sides * shape.sides) - 1) / 12);
  return static_cast<std::size_t>(std::ceil((dice * (shape.sides - 1) / 2) - (0.8 * deviation)));
}

}  // namespace

void DiceCounter::Watch::came(std::size_t at, std::size_t times) {
  run = count > 0 && at == next ? run + 1 : 1;
  streak = std::max(streak, run);
  drought = std::max(drought, at - next);
  next = at + 1;
  count += times;
}

DiceCounter::DiceCounter(Shape shape)
    : shape_(shape),
      chances_(std::make_shared<std::vector<double>>(chances_of_totals(shape))),
      width_((chances_->size() + most_classes - 1) / most_classes),
      outer_(outer_totals(shape)),
      totals_((chances_->size() + width_ - 1) / width_),
      faces_(shape.summed ? 0 : shape.sides),
      steps_(shape.sides) {}

void DiceCounter::add(Bytes roll, std::optional<std::size_t> times) {
  has_order_ &= !times;
  const std::size_t count = times.value_or(1);
  const std::size_t total = std::accumulate(roll.begin(), roll.end(), std::size_t{0});
  totals_[total / width_].came(rolls_, count);
  if (2 * total >= chances_->size()) high_ += count;
  if (total >= outer_ && total + outer_ < chances_->size()) middling_ += count;
  if (roll.size() == 2 && is_double(roll)) doubles_.came(rolls_, count);
  for (const std::uint8_t shown : shape_.summed ? Bytes{} : roll) faces_[shown] += count;
  if (rolls_ > 0) {
    repeats_ += total == last_ ? 1 : 0;
    ++steps_[(total + (shape_.dice * shape_.sides) - last_) % shape_.sides];
  }
  last_ = total;
  rolls_ += count;
}

double DiceCounter::chance_of(std::size_t first, std::size_t end) const {
  const auto chosen = std::span(*chances_).subspan(first, end - first);
  return std::accumulate(chosen.begin(), chosen.end(), 0.0);
}

Occurrences DiceCounter::after(const Watch& watch, double chance) const {
  const Measure count = with_chance(chance, watch.count, rolls_);
  return has_order_ ? Occurrences{0, 0, count, watch.streak, std::max(watch.drought, rolls_ - watch.next)}
                    : Occurrences{0, 0, count};
}

CountedRolls DiceCounter::counted() const {
  CountedRolls counted{shape_name(shape_), {}, rolls_, {}, each_as_likely(faces_), {}};
  for (std::size_t first = 0; first < chances_->size(); first += width_) {
    const std::size_t end = std::min(first + width_, chances_->size());
    Occurrences& seen = counted.totals.emplace_back(after(totals_[first / width_], chance_of(first, end)));
    seen.from = shape_.dice + first;
    seen.to = shape_.dice + end - 1;
  }
  if (!shape_.summed && shape_.dice == 2) counted.doubles = after(doubles_, 1.0 / shape_.sides);
  return counted;
}

// With several dice, a repeat makes the next likelier. Every second pair of rolls is independent, though, and one of
// those two halves must go half as far.
double DiceCounter::chance_of_repeats(const Measure& repeats) const {
  if (shape_.dice == 1) return repeats.chance.value_or(1);
  const std::size_t up = repeats.side == Side::at_least ? 1 : 0;
  const double each = repeats.expected / static_cast<double>(repeats.tries);
  return 2 * binomial_tail((repeats.tries + up) / 2, each, (repeats.observed + up) / 2, repeats.side);
}

void DiceCounter::weigh(Answer& answer, std::size_t whose, double share) const {
  if (rolls_ == 0) return;
  const CountedRolls seen = counted();
  const double share_of_each = share / static_cast<double>(totals_.size());
  std::vector<Measure> totals;
  for (const Occurrences& total : seen.totals) {
    answer.weigh({"total", totals.emplace_back(total.count), total.from, total.to, whose},
                 share_of_each * share_of::totals);
    if (has_order_) weigh_runs(total, {"streak", "drought"}, answer, whose, share_of_each * share_of::runs);
  }
  weigh_fit(totals, {"totalsUneven", "totalsEven"}, answer, whose, share * share_of::fit_of_totals);
  const auto weigh_span = [&](std::string_view kind, std::size_t count, std::size_t first, std::size_t end,
                              double part) {
    const Measure measure = with_chance(chance_of(first, end), count, rolls_);
    if (first < end) answer.weigh({kind, measure, shape_.dice + first, shape_.dice + end - 1, whose}, share * part);
  };
  weigh_span("high", high_, (chances_->size() + 1) / 2, chances_->size(), share_of::high_rolls);
  weigh_span("spread", middling_, outer_, chances_->size() - outer_, share_of::spread);
  if (seen.doubles) answer.weigh({"doubles", seen.doubles->count, 0, 0, whose}, share * share_of::doubles);
  if (!has_order_ || rolls_ < 2) return;

  if (seen.doubles)
    weigh_runs(*seen.doubles, {"doublesStreak", "doublesDrought"}, answer, whose, share * share_of::runs / 2);
  Measure repeats =
      with_chance(std::inner_product(chances_->begin(), chances_->end(), chances_->begin(), 0.0), repeats_, rolls_ - 1);
  repeats.chance = chance_of_repeats(repeats);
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
