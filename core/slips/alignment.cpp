#include "alignment.hpp"

#include <cmath>

#include "chance.hpp"

namespace fairdice {
namespace {

constexpr std::size_t longest_edit = 8;
// The edits that are tried at each fault.
constexpr double edits_tried = (2 * longest_edit) + 1;
// Faults with no convincing stretch between them: first called unrelated, then no longer searched.
constexpr std::size_t unrelated_after = 6;
constexpr std::size_t give_up_after = 32;

struct Cursor {
  std::size_t shown = 0;
  std::size_t derived = 0;
};

class Aligner {
 public:
  Aligner(const Shown& shown, const Dice& dice, bool in_any_order, std::size_t count, bool with_edits = false)
      : shown_(shown), dice_(dice), count_(count), in_any_order_(in_any_order), with_edits_(with_edits) {}

  Alignment align() {
    result_.marks.reserve(count_ + look_ahead_);
    while (at_.shown < count_) {
      add(Mark::tie, ties_at(at_));
      if (const std::size_t run = identical_run(); run > 0) {
        add(Mark::same, run);
      } else if (agrees(at_)) {
        result_.order_ignored |= !is_missing(at_.derived);
        add(Mark::same, 1);
      } else {
        explain_fault();
      }
    }
    if (with_edits_ && lost_ >= unrelated_after) result_.lost_at = lost_since_;
    return std::move(result_);
  }

 private:
  // The derived cells from `position` on, valid until the next call. They come a window at a time, so that memory does
  // not grow with the receipt.
  Bytes derived_from(std::size_t position) {
    if (position < window_start_ || position >= window_end_) {
      window_start_ = position - std::min<std::size_t>(position, 32);
      window_end_ = position + std::min<std::size_t>(count_ + 4, 16384);
      window_ = dice_.rolls(shown_, window_start_, window_end_ - window_start_);
    }
    return Bytes(window_.cells).subspan((position - window_start_) * window_.shape.dice);
  }

  Bytes derived(std::size_t position) { return derived_from(position).first(window_.shape.dice); }
  // Of the last position asked for.
  bool is_missing(std::size_t position) {
    return std::ranges::binary_search(window_.missing, position - window_start_);
  }

  // A roll that the formula does not give cannot be wrong.
  bool agrees(Cursor at) {
    return (in_any_order_ ? same_faces : same_roll)(shown_.rolls[at.shown], derived(at.derived)) ||
           is_missing(at.derived);
  }

  std::size_t ties_at(Cursor at) {
    std::size_t ties = 0;
    while (shown_.starts_game(at.shown) && ties < most_ties && is_double(derived(at.derived + ties))) ++ties;
    return ties;
  }

  // Rolls from here that are the same byte for byte, within this game and this window.
  std::size_t identical_run() {
    const std::size_t dice = shown_.rolls.shape.dice;
    const auto next_game = std::ranges::upper_bound(shown_.game_starts, at_.shown);
    const std::size_t end = std::min(next_game == shown_.game_starts.end() ? count_ : *next_game, count_);
    const Bytes shown = Bytes(shown_.rolls.cells).subspan(at_.shown * dice, (end - at_.shown) * dice);
    return (std::ranges::mismatch(shown, derived_from(at_.derived)).in1 - shown.begin()) / dice;
  }

  // Rolls that agree from `at` on. At the end of the list, `least` of them are enough to convince.
  std::size_t score(Cursor at, std::size_t least) {
    std::size_t agreed = 0;
    for (; agreed < look_ahead_; ++agreed, ++at.shown, ++at.derived) {
      if (at.shown >= count_) return least == 0 ? look_ahead_ : agreed + convincing_ - least;
      at.derived += ties_at(at);
      if (!agrees(at)) break;
    }
    return agreed;
  }

  // The edit after which most rolls agree; among equals, the simplest.
  void explain_fault() {
    const auto [s, d] = at_;
    if (lost_++ == 0) lost_since_ = result_.marks.size();
    const bool reordered = !shown_.rolls.shape.decimal && same_faces(shown_.rolls[s], derived(d));
    Mark mark = reordered ? Mark::reordered : Mark::differs;
    std::size_t length = 1;
    if (with_edits_ && lost_ <= give_up_after) {
      std::size_t best = std::max(score({s + 1, d + 1}, 0), convincing_ - 1);
      const auto consider = [&](Mark edit, std::size_t rows, std::size_t agreed) {
        if (agreed <= best) return;
        best = agreed;
        mark = edit;
        length = rows;
      };
      if (s + 1 < count_ && agrees({s, d + 1}) && agrees({s + 1, d}))
        consider(Mark::exchanged, 2, 2 + score({s + 2, d + 2}, 0));
      for (std::size_t k = 1; k <= longest_edit && best < look_ahead_; ++k) {
        consider(Mark::skipped, k, score({s, d + k}, 2));
        if (s + k < count_)
          consider(repeats(k) ? Mark::repeated : Mark::extra, k, score({s + k, d}, repeats(k) ? 1 : 2));
      }
    }
    result_.edits += mark == Mark::differs || mark == Mark::reordered ? 0 : 1;
    result_.faults += length;
    add(mark, length);
  }

  [[nodiscard]] bool repeats(std::size_t length) const {
    const std::size_t dice = shown_.rolls.shape.dice;
    const Bytes cells = shown_.rolls.cells;
    return at_.shown >= length && std::ranges::equal(cells.subspan((at_.shown - length) * dice, length * dice),
                                                     cells.subspan(at_.shown * dice, length * dice));
  }

  void add(Mark mark, std::size_t rows) {
    if (rows == 0) return;
    result_.marks.insert(result_.marks.end(), rows, mark);
    if (has_shown(mark)) at_.shown += rows;
    if (has_derived(mark)) at_.derived += rows;
    if (is_fault(mark)) streak_ = 0;
    if (mark == Mark::same) streak_ += rows;
    if (streak_ >= convincing_ && lost_ <= give_up_after) lost_ = 0;
  }

  const Shown& shown_;
  const Dice& dice_;
  std::size_t count_;
  bool in_any_order_;
  bool with_edits_;
  // Rolls that must agree before an edit, or a place that was lost, is believed.
  std::size_t convincing_ = std::max<std::size_t>(3, rolls_to_rule_out_chance(shown_.rolls.shape, false, 40));
  std::size_t look_ahead_ = convincing_ + 5;
  Rolls window_;
  std::size_t window_start_ = 0;
  std::size_t window_end_ = 0;
  Alignment result_;
  Cursor at_;
  std::size_t streak_ = 0;
  std::size_t lost_ = 0;
  std::size_t lost_since_ = 0;
};

}  // namespace

Alignment align(const Shown& shown, const Dice& dice, bool in_any_order) {
  const std::size_t count = shown.rolls.size();
  // Each roll of a live game has its turn, so none can have been skipped or repeated.
  if (dice.game().is_live()) return Aligner(shown, dice, in_any_order, dice.rolls(shown, 0, count).size()).align();
  Alignment alignment = Aligner(shown, dice, in_any_order, count, true).align();
  if (alignment.faults == 0) return alignment;
  const auto agreeing = static_cast<std::size_t>(std::ranges::count(alignment.marks, Mark::same));
  const double luck =
      binomial_tail(count, chance_of_agreeing(shown.rolls.shape, in_any_order), agreeing, Side::at_least);
  if (luck == 0 || luck * power(edits_tried, alignment.edits) <= lucky) return alignment;

  // The rolls fit no better than chance, and any edit that was found is an invention.
  if (alignment.edits > 0) alignment = Aligner(shown, dice, in_any_order, count).align();
  alignment.lost_at =
      alignment.faults >= 3 && 2 * alignment.faults >= count ? std::optional<std::size_t>(0) : std::nullopt;
  return alignment;
}

std::size_t count_agreeing(const Shown& shown, const Dice& dice, bool in_any_order, std::size_t count) {
  const Alignment plain = Aligner(shown, dice, in_any_order, std::min(count, shown.rolls.size())).align();
  return std::ranges::count(plain.marks, Mark::same);
}

}  // namespace fairdice
