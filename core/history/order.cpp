#include "order.hpp"

#include "../report/codes.hpp"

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
class Ordering {
 public:
  // `reading` is that of the dates, if they can all be read.
  Ordering(const Play& play, const BetTable& table, std::optional<std::size_t> reading, int direction)
      : play_(&play), table_(&table), reading_(reading), direction_(direction) {
    has_clock_ =
        std::ranges::any_of(play.bets, [this](const Bet* bet) { return seconds(bet->time) % seconds_a_day != 0; });
    // Ids order the bets of one day or minute. An id that is the same throughout is the player's.
    has_ids_ = std::ranges::all_of(play.bets, [this](const Bet* bet) { return seconds(bet->time) % 60 == 0; }) &&
               id_of(play.bets.front()) != id_of(play.bets.back()) &&
               std::ranges::all_of(play.bets, [this](const Bet* bet) { return id_of(bet).has_value(); });
  }

  std::vector<Finding> breaks() {
    const Stretch* before = nullptr;
    std::uint64_t missing = 0;
    std::uint32_t missing_at = 0;
    std::size_t brief = 0;
    // A site that started each pair at 0 or 1 as it pleased would have the better of two results.
    const bool counts_from_zero = std::ranges::contains(play_->stretches, 0U, &Stretch::first_nonce);
    for (const auto& [first, last, line, stretch] : in_order()) {
      check_moments(*stretch);
      const bool is_foreseen =
          before != nullptr && (keeps_promise(*before, *stretch) || before->server_seed == stretch->commitment);
      if (missing == 0) missing_at = stretch->line;
      const std::uint64_t start = counts_from_zero && !stretch->of_whole_games ? 0 : 1;
      missing += stretch->missing_within + (before != nullptr ? std::max(stretch->first_nonce, start) - start : 0);
      if (!is_foreseen && !stretch->of_whole_games && stretch->end - stretch->begin < fewest_bets_a_pair) ++brief;
      before = stretch;
    }
    if (missing > 0) add(code::nonce_gap, {{"line", missing_at}, {"count", missing}});
    if (brief > most_brief_pairs) add(code::brief_pairs, {{"count", brief}});
    return breaks_;
  }

 private:
  [[nodiscard]] std::int64_t seconds(Timestamp time) const { return reading_ ? time.at(*reading_) : 0; }
  [[nodiscard]] std::optional<std::uint64_t> id_of(const Bet* bet) const {
    return read_number(table_->id_of(*bet), INT64_MAX);
  }
  [[nodiscard]] std::int64_t line_of(const Bet* bet) const { return direction_ * std::int64_t{bet->line}; }
  [[nodiscard]] Moment moment_of(const Bet* bet) const {
    if (has_clock_ && !has_ids_) return {seconds(bet->time)};
    return {seconds(bet->time), has_ids_ ? static_cast<std::int64_t>(id_of(bet).value_or(0)) : line_of(bet)};
  }

  // Each stretch after what places it: the moments of its first and last bets, and its line.
  using Placed = std::tuple<Moment, Moment, std::int64_t, const Stretch*>;
  [[nodiscard]] std::vector<Placed> in_order() const {
    std::vector<Placed> placed;
    placed.reserve(play_->stretches.size());
    for (const Stretch& stretch : play_->stretches) {
      const Bet* first = play_->bets[stretch.begin];
      placed.emplace_back(moment_of(first), moment_of(play_->bets[stretch.end - 1]), line_of(first), &stretch);
    }
    std::ranges::sort(placed);
    return placed;
  }

  // An old pair that returns has a bet after the next pair's first, so this finds that too.
  void check_moments(const Stretch& stretch) {
    const std::int64_t revealed = seconds(stretch.revealed_at);
    // A date alone stands for all of its day.
    const std::int64_t last_allowed = revealed + (revealed % seconds_a_day == 0 ? seconds_a_day - 1 : 0);
    for (std::size_t at = stretch.begin; at < stretch.end; ++at) {
      const Bet* bet = play_->bets[at];
      const Moment moment = moment_of(bet);
      if (moment.is_before(latest_.first))
        add(code::bets_out_of_order, {{"line", bet->line}, {"otherLine", latest_.second}});
      if (revealed > 0 && moment.time > last_allowed) add(code::bet_after_reveal, {{"line", bet->line}});
      latest_ = std::max(latest_, {moment, bet->line});
    }
  }

  bool keeps_promise(const Stretch& before, const Stretch& next) {
    if (before.commitment == next.commitment || !table_->has_promises()) return false;
    bool is_kept = false;
    bool is_broken = false;
    used_.insert(before.commitment);
    for (const std::uint64_t promised : table_->promised_by(before.commitment))
      (promised == next.commitment ? is_kept : is_broken) = true;
    for (const std::uint64_t promised : table_->promised_by(next.commitment)) is_broken |= used_.contains(promised);
    if (is_broken) add(code::next_commitment_differs, {{"line", play_->bets[next.begin]->line}});
    return is_kept;
  }

  void add(const Code& code, std::initializer_list<Detail> details) {
    if (!std::ranges::contains(breaks_, code, &Finding::code)) breaks_.emplace_back(code, details);
  }

  const Play* play_;
  const BetTable* table_;
  std::optional<std::size_t> reading_;
  int direction_;
  bool has_clock_ = false;
  bool has_ids_ = false;
  // So far, with its line.
  std::pair<Moment, std::uint32_t> latest_{{0, INT64_MIN}, 0};
  std::set<std::uint64_t> used_;
  std::vector<Finding> breaks_;
};

}  // namespace

std::vector<Finding> breaks_of_order(const Play& play, const BetTable& table) {
  if (play.bets.empty()) return {};
  std::vector<std::optional<std::size_t>> readings;
  for (const std::size_t reading : {0U, 1U}) {
    if (std::ranges::all_of(play.bets, [reading](const Bet* bet) { return bet->time.at(reading) > 0; }))
      readings.emplace_back(reading);
  }
  const bool has_some_times = readings.empty() && std::ranges::any_of(play.bets, is_known, &Bet::time);
  if (readings.empty()) readings.emplace_back();

  // The file is held to the reading that suits it best.
  const auto weight = [](const std::vector<Finding>& breaks) {
    return std::pair{std::ranges::contains(breaks, code::bets_out_of_order, &Finding::code), breaks.size()};
  };
  std::vector<std::vector<Finding>> tried;
  for (const auto reading : readings) {
    for (const int direction : {1, -1}) {
      if (tried.empty() || !tried.back().empty()) tried.push_back(Ordering(play, table, reading, direction).breaks());
    }
  }
  std::vector<Finding> breaks = std::ranges::min(tried, {}, weight);
  if (has_some_times || table.unread_time()) breaks.push_back(table.unread_time().value_or(code::times_unread));
  return breaks;
}

}  // namespace fairdice
