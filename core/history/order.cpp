// A history passes only if the site had no choice: in the order of play, each bet takes the next nonce of the one
// active pair of seeds.

#include "sequence.hpp"

namespace fairdice {
namespace {

// With a new pair of seeds for every few bets, a site could pick the pairs that lose.
constexpr std::size_t fewest_bets_a_pair = 10;
constexpr std::size_t most_brief_pairs = 2;

struct Moment {
  std::int64_t time = 0;
  std::int64_t place = 0;

  auto operator<=>(const Moment&) const = default;
  // Bets that are placed together may be stamped a second apart, either way.
  [[nodiscard]] bool is_before(Moment other) const {
    return time + 1 < other.time || (time == other.time && place < other.place);
  }
};

// One way to read the order of play from the file: by times of day, else by dates and ids, else by dates and lines.
struct Ordering {
  const Sequence& sequence;
  const BetTable& table;
  // That of the dates, if they can all be read.
  std::optional<std::size_t> reading;
  int direction;
  bool has_clock = !are_all_on(seconds_a_day);
  // Ids order the bets of one day or minute. An id that is the same throughout is the player's.
  bool has_ids = are_all_on(60) && id_of(sequence.played.front()) != id_of(sequence.played.back()) &&
                 std::ranges::all_of(sequence.played, [this](const Bet* bet) { return id_of(bet).has_value(); });
  // So far, with its line.
  std::pair<Moment, std::uint32_t> latest{{0, INT64_MIN}, 0};
  std::set<std::uint64_t> used{};
  std::vector<Finding> found{};

  std::vector<Finding> breaks() {
    // Each stretch after what places it: the moments of its first and last bets, and its line.
    std::vector<std::tuple<Moment, Moment, std::int64_t, const Stretch*>> placed;
    placed.reserve(sequence.stretches.size());
    for (const Stretch& stretch : sequence.stretches) {
      const Bet* first = sequence.played[stretch.begin];
      placed.emplace_back(moment_of(first), moment_of(sequence.played[stretch.end - 1]), line_of(first), &stretch);
    }
    std::ranges::sort(placed);

    const Stretch* before = nullptr;
    std::uint64_t missing = 0;
    std::uint32_t missing_at = 0;
    std::size_t brief = 0;
    // A site that started each pair at 0 or 1 as it pleased would have the better of two results.
    const bool counts_from_zero = std::ranges::contains(sequence.stretches, 0U, &Stretch::first_nonce);
    for (const Stretch* stretch : std::views::elements<3>(placed)) {
      check_moments(*stretch);
      const bool is_foreseen = before != nullptr && check_promises(*before->pair, *stretch);
      if (missing == 0) missing_at = stretch->line;
      const std::uint64_t start = counts_from_zero && !stretch->of_whole_games ? 0 : 1;
      missing += stretch->missing_within + (before != nullptr ? std::max(stretch->first_nonce, start) - start : 0);
      if (!is_foreseen && !stretch->of_whole_games && stretch->end - stretch->begin < fewest_bets_a_pair) ++brief;
      before = stretch;
    }
    if (missing > 0) add(code::nonce_gap, {{"line", missing_at}, {"count", missing}});
    if (brief > most_brief_pairs) add(code::brief_pairs, {{"count", brief}});
    return found;
  }

  [[nodiscard]] std::int64_t seconds(Timestamp time) const { return reading ? time.at(*reading) : 0; }
  [[nodiscard]] bool are_all_on(std::uint32_t step) const {
    return std::ranges::all_of(sequence.played, [&](const Bet* bet) { return seconds(bet->time) % step == 0; });
  }
  [[nodiscard]] std::optional<std::uint64_t> id_of(const Bet* bet) const {
    return read_number(table.id_of(*bet), INT64_MAX);
  }
  [[nodiscard]] std::int64_t line_of(const Bet* bet) const { return direction * std::int64_t{bet->line}; }
  [[nodiscard]] Moment moment_of(const Bet* bet) const {
    if (has_clock && !has_ids) return {seconds(bet->time)};
    return {seconds(bet->time), has_ids ? static_cast<std::int64_t>(id_of(bet).value_or(0)) : line_of(bet)};
  }

  // An old pair that returns has a bet after the next pair's first, so this finds that too.
  void check_moments(const Stretch& stretch) {
    const std::int64_t revealed = stretch.pair->revealed == nullptr ? 0 : seconds(stretch.pair->revealed->revealed_at);
    // A date alone stands for all of its day.
    const std::int64_t last_allowed = revealed + (revealed % seconds_a_day == 0 ? seconds_a_day - 1 : 0);
    for (std::size_t at = stretch.begin; at < stretch.end; ++at) {
      const Bet* bet = sequence.played[at];
      const Moment moment = moment_of(bet);
      if (moment.is_before(latest.first))
        add(code::bets_out_of_order, {{"line", bet->line}, {"otherLine", latest.second}});
      if (revealed > 0 && moment.time > last_allowed) add(code::bet_after_reveal, {{"line", bet->line}});
      latest = std::max(latest, {moment, bet->line});
    }
  }

  // Gives whether the next pair was foreseen: by a promise, or by a seed that is its hash.
  bool check_promises(const Pair& before, const Stretch& next) {
    const std::uint64_t from = before.identity.server;
    const std::uint64_t to = next.pair->identity.server;
    const bool is_chained = fingerprint(before.revealed_seed()) == to;
    if (from == to) return is_chained;
    const std::vector<std::uint64_t> promises = table.promised_by(from);
    bool is_broken = std::ranges::any_of(promises, [to](std::uint64_t promised) { return promised != to; });
    if (table.has_promises()) used.insert(from);
    for (const std::uint64_t promised : table.promised_by(to)) is_broken |= used.contains(promised);
    if (is_broken) add(code::next_commitment_differs, {{"line", sequence.played[next.begin]->line}});
    return is_chained || std::ranges::count(promises, to) > 0;
  }

  void add(const Code& code, std::initializer_list<Detail> details) {
    if (!std::ranges::contains(found, code, &Finding::code)) found.emplace_back(code, details);
  }
};

}  // namespace

std::vector<Finding> breaks_of_order(const Sequence& sequence, const BetTable& table) {
  if (sequence.played.empty()) return {};
  std::vector<std::optional<std::size_t>> readings;
  for (const std::size_t reading : {0U, 1U}) {
    if (std::ranges::all_of(sequence.played, [reading](const Bet* bet) { return bet->time.at(reading) > 0; }))
      readings.emplace_back(reading);
  }
  const bool has_some_times = readings.empty() && std::ranges::any_of(sequence.played, is_known, &Bet::time);
  if (readings.empty()) readings.emplace_back();

  // The file is held to the reading that suits it best.
  const auto weight = [](const std::vector<Finding>& breaks) {
    return std::pair{std::ranges::contains(breaks, code::bets_out_of_order, &Finding::code), breaks.size()};
  };
  std::vector<std::vector<Finding>> tried;
  for (const auto reading : readings) {
    for (const int direction : {1, -1}) {
      if (tried.empty() || !tried.back().empty())
        tried.push_back(Ordering{sequence, table, reading, direction}.breaks());
    }
  }
  std::vector<Finding> breaks = std::ranges::min(tried, {}, weight);
  if (has_some_times || table.unread_time) breaks.push_back(table.unread_time.value_or(code::times_unread));
  return breaks;
}

}  // namespace fairdice
