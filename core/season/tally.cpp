#include "tally.hpp"

#include <cmath>

#include "../report/codes.hpp"

namespace fairdice {
namespace {

// Below this, fewer than five doubles are expected.
constexpr std::size_t enough_rolls = 30;
constexpr std::size_t most_rolls_for_pips = 1000;
constexpr std::size_t drift_steps = 60;
constexpr std::size_t most_positions = 12;
constexpr double band_tail = 0.025;

Measure against(std::size_t observed, double expected, std::size_t tries) {
  return {observed, expected, static_cast<double>(observed) >= expected ? Side::at_least : Side::at_most, {}, tries};
}

Measure measure_pips(std::size_t pips, std::size_t rolls) {
  Measure measure = against(pips, pips_per_roll * static_cast<double>(rolls), rolls);
  if (rolls <= most_rolls_for_pips) measure.chance = pips_tail(rolls, pips, measure.side);
  return measure;
}

// `observed` of `tries`, each with one chance in `ways`.
Measure one_in(unsigned ways, std::size_t observed, std::size_t tries) {
  Measure measure = against(observed, static_cast<double>(tries) / ways, tries);
  measure.chance = binomial_tail(tries, 1.0 / ways, observed, measure.side);
  return measure;
}

}  // namespace

Complaint Tries::measure() const {
  Complaint complaint;
  std::array<std::size_t, 36> by_throws{};
  std::size_t observed = 0;
  std::size_t throws = 0;
  std::uint64_t variance = 0;
  const std::size_t steps = std::min(drift_steps, tries_.size());
  for (std::size_t step = 1, i = 0; step <= steps; ++step) {
    for (const std::size_t end = tries_.size() * step / steps; i < end; ++i) {
      const std::size_t good = tries_[i].throws;
      ++by_throws[good];
      observed += tries_[i].succeeded ? 1 : 0;
      throws += good;
      variance += good * (36 - good);
    }
    complaint.drift.push_back(static_cast<double>(observed) - (static_cast<double>(throws) / 36));
    complaint.deviation.push_back(std::sqrt(static_cast<double>(variance)) / 36);
  }
  Distribution fair;
  for (std::size_t good = 1; good < by_throws.size(); ++good)
    fair = fair + Distribution::binomial(by_throws[good], static_cast<double>(good) / 36);
  static_cast<Measure&>(complaint) = against(observed, static_cast<double>(throws) / 36, tries_.size());
  complaint.chance = fair.tail(observed, complaint.side);
  complaint.low = fair.quantile(band_tail);
  complaint.high = fair.quantile(1 - band_tail);
  return complaint;
}

WorstRun Tries::worst_run(bool of_successes, const std::function<Position(TurnPlace)>& locate) const {
  WorstRun worst{0, of_successes, 1, {}};
  std::size_t start = 0;
  for (std::size_t i = 0, run = 0; i < tries_.size(); ++i) {
    run = tries_[i].succeeded == of_successes ? run + 1 : 0;
    if (run > worst.length) start = i + 1 - run;
    worst.length = std::max(worst.length, run);
  }
  if (worst.length > 0) worst.chance = chance_of_run(worst.length, of_successes);
  for (const Try& each : std::span(tries_).subspan(start, std::min(worst.length, most_positions)))
    worst.positions.emplace_back(locate(each.place)).throws = each.throws;
  return worst;
}

// The first such run ends at try i if it follows a try that went the other way, before which there was none.
double Tries::chance_of_run(std::size_t length, bool of_successes) const {
  const auto chance = [&](std::size_t i) { return (of_successes ? tries_[i].throws : 36 - tries_[i].throws) / 36.0; };
  std::vector<double> within(tries_.size() + 1);
  for (std::size_t end = length; end <= tries_.size(); ++end) {
    const std::size_t start = end - length;
    double first_here = start == 0 ? 1 : (1 - within[start - 1]) * (1 - chance(start - 1));
    for (std::size_t i = start; i < end && first_here > 1e-40; ++i) first_here *= chance(i);
    within[end] = within[end - 1] + first_here;
  }
  return within.back();
}

void Tally::add(Bytes roll, bool opening) {
  ++stats_.rolls;
  all_doubles_ += is_double(roll) ? 1 : 0;
  if (opening) return;
  ++stats_.measured;
  ++stats_.grid[roll[0]][roll[1]];
  run_ = is_double(roll) ? run_ + 1 : 0;
  longest_run_ = std::max(longest_run_, run_);
}

void Tally::add_situation(Bytes roll, const Situation& situation, TurnPlace place) {
  if (situation.entering_throws > 0) entries_.add(situation.entering_throws, situation.enters, place);
  if (situation.hitting_throws > 0) shots_.add(situation.hitting_throws, situation.hits, place);
  if (!situation.is_ahead && !situation.is_behind) return;
  Race& race = situation.is_ahead ? ahead_ : behind_;
  race.doubles.add(6, is_double(roll));
  race.pips += pips_of(roll[0] + 1U, roll[1] + 1U);
}

void Tally::finish(const std::string& name, Stats& all) const {
  PlayerStats& stats = all.players.emplace_back(stats_);
  const std::size_t n = stats.measured;
  std::size_t doubles = 0;
  std::size_t pips = 0;
  for (std::size_t face = 0; face < 6; ++face) {
    std::size_t seen = 0;
    for (std::size_t other = 0; other < 6; ++other) {
      seen += stats.grid[face][other] + stats.grid[other][face];
      pips += stats.grid[face][other] * pips_of(face + 1, other + 1);
    }
    doubles += stats.grid[face][face];
    stats.faces[face] = one_in(6, seen, 2 * n);
  }
  stats.name = name;
  stats.too_few = n < enough_rolls;
  stats.doubles = one_in(6, doubles, n);
  stats.pips = measure_pips(pips, n);
  stats.longest_run = {longest_run_, 0, Side::at_least, run_tail(n, longest_run_), n};
  for (std::size_t k = 1; k <= 20; ++k) stats.longest_run.expected += run_tail(n, k);
  all.rolls += stats.rolls;
  all.doubles += all_doubles_;
}

BoardStats Tally::board_stats(bool of_opponents, const std::function<Position(TurnPlace)>& locate) const {
  const auto race_stats = [](const Race& race) {
    const Complaint doubles = race.doubles.measure();
    return RaceStats{doubles.tries, doubles, measure_pips(race.pips, doubles.tries)};
  };
  BoardStats stats{entries_.measure(), shots_.measure(), race_stats(ahead_), race_stats(behind_)};
  stats.bar_entries.worst_run = entries_.worst_run(of_opponents, locate);
  stats.shots.worst_run = shots_.worst_run(of_opponents, locate);
  return stats;
}

Expected<Stats> list_stats(const Rolls& rolls) {
  if (rolls.shape.decimal) return refuse(code::needs_two_dice, {{"field", "rolls"}});
  if (rolls.size() == 0) return refuse(code::nothing_to_count);
  Stats stats;
  if (rolls.shape == two_dice) {
    std::size_t opening = 0;
    while (opening < rolls.size() && is_double(rolls[opening])) ++opening;
    std::array<Tally, 2> tallies;
    for (std::size_t i = 0; i < rolls.size(); ++i)
      tallies[i <= opening ? 0 : (i - opening) % 2].add(rolls[i], i <= opening);
    for (const Tally& tally : tallies) tally.finish("", stats);
  } else {
    std::vector<std::size_t> seen(rolls.shape.sides);
    for (const std::uint8_t face : rolls.cells) ++seen[face];
    for (const std::size_t count : seen) stats.faces.push_back(one_in(rolls.shape.sides, count, rolls.cells.size()));
    stats.rolls = rolls.size();
  }
  stats.games = 1;
  stats.answer = answer_for(stats);
  return stats;
}

}  // namespace fairdice
