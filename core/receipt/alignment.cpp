#include "alignment.hpp"

#include <algorithm>

namespace fairdice {
namespace {

constexpr std::size_t longest_edit = 8;
constexpr std::size_t look_ahead = 8;
// Rolls that must agree before an edit, or a place that was lost, is believed.
constexpr std::size_t convincing = 3;
// Faults with no convincing stretch between them: first called unrelated, then no longer searched.
constexpr std::size_t unrelated_after = 6;
constexpr std::size_t give_up_after = 32;

// Derived rolls, a window at a time, so that memory does not grow with the receipt.
class Derived {
 public:
  Derived(const Roller& roller, std::size_t expected)
      : roller_(roller), span_(std::min<std::size_t>(expected + 4, 16384)), window_{roller.derivation().shape, {}} {}

  // The cells of the window from `position` on. Valid until the next call.
  Bytes from(std::size_t position) {
    if (position < start_ || position >= end_) {
      start_ = position - std::min<std::size_t>(position, 32);
      end_ = position + span_;
      window_.cells.clear();
      roller_.append(start_, end_ - start_, window_);
    }
    return Bytes(window_.cells).subspan((position - start_) * window_.shape.dice);
  }

  Bytes operator[](std::size_t position) { return from(position).first(window_.shape.dice); }

 private:
  const Roller& roller_;
  std::size_t span_;
  Rolls window_;
  std::size_t start_ = 0;
  std::size_t end_ = 0;
};

struct Place {
  std::size_t shown = 0;
  std::size_t derived = 0;
};

class Aligner {
 public:
  Aligner(const Shown& shown, const Roller& roller, std::size_t count)
      : shown_(shown), count_(count), derived_(roller, count) {}

  Alignment align() {
    result_.marks.reserve(count_ + look_ahead);
    while (at_.shown < count_) {
      const std::size_t ties = ties_at(at_);
      add(Mark::tie, ties);
      result_.ties += ties;
      if (const std::size_t run = identical_run(); run > 0) {
        add(Mark::same, run);
      } else if (agrees(at_)) {
        result_.order_ignored = true;
        add(Mark::same, 1);
      } else {
        explain_fault();
      }
    }
    if (lost_ >= unrelated_after) result_.lost_at = lost_since_;
    return std::move(result_);
  }

  std::size_t count_agreeing() {
    std::size_t agreeing = 0;
    for (Place at; at.shown < count_; ++at.shown, ++at.derived) {
      at.derived += ties_at(at);
      agreeing += agrees(at) ? 1 : 0;
    }
    return agreeing;
  }

 private:
  bool agrees(Place at) {
    const Bytes shown = shown_.rolls[at.shown];
    return shown_.unordered ? same_faces(shown, derived_[at.derived]) : std::ranges::equal(shown, derived_[at.derived]);
  }

  std::size_t ties_at(Place at) {
    std::size_t ties = 0;
    if (!std::ranges::binary_search(shown_.game_starts, at.shown)) return ties;
    while (is_double(derived_[at.derived + ties])) ++ties;
    return ties;
  }

  // Rolls from here that are the same byte for byte, within this game and this window.
  std::size_t identical_run() {
    const std::size_t dice = shown_.rolls.shape.dice;
    const auto next_game = std::ranges::upper_bound(shown_.game_starts, at_.shown);
    const std::size_t end = next_game == shown_.game_starts.end() ? count_ : *next_game;
    const Bytes shown = Bytes(shown_.rolls.cells).subspan(at_.shown * dice, (end - at_.shown) * dice);
    return (std::ranges::mismatch(shown, derived_.from(at_.derived)).in1 - shown.begin()) / dice;
  }

  // Rolls that agree from `at` on. At the end of the list, `least` of them are enough to convince.
  std::size_t score(Place at, std::size_t least) {
    std::size_t agreed = 0;
    for (; agreed < look_ahead; ++agreed, ++at.shown, ++at.derived) {
      if (at.shown >= count_) return least == 0 ? look_ahead : agreed + convincing - least;
      at.derived += ties_at(at);
      if (!agrees(at)) break;
    }
    return agreed;
  }

  // The edit after which most rolls agree; among equals, the simplest.
  void explain_fault() {
    const auto [s, d] = at_;
    if (lost_++ == 0) lost_since_ = result_.marks.size();
    const bool reordered = !shown_.rolls.shape.decimal && same_faces(shown_.rolls[s], derived_[d]);
    Mark mark = reordered ? Mark::reordered : Mark::differs;
    std::size_t length = 1;
    if (lost_ <= give_up_after) {
      std::size_t best = std::max(score({s + 1, d + 1}, 0), convincing - 1);
      const auto consider = [&](Mark edit, std::size_t rows, std::size_t agreed) {
        if (agreed <= best) return;
        best = agreed;
        mark = edit;
        length = rows;
      };
      if (s + 1 < count_ && agrees({s, d + 1}) && agrees({s + 1, d}))
        consider(Mark::exchanged, 2, 2 + score({s + 2, d + 2}, 0));
      for (std::size_t k = 1; k <= longest_edit && best < look_ahead; ++k) {
        consider(Mark::skipped, k, score({s, d + k}, 2));
        if (s + k < count_)
          consider(repeats(k) ? Mark::repeated : Mark::extra, k, score({s + k, d}, repeats(k) ? 1 : 2));
      }
    }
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
    if (streak_ >= convincing && lost_ <= give_up_after) lost_ = 0;
  }

  const Shown& shown_;
  std::size_t count_;
  Derived derived_;
  Alignment result_;
  Place at_;
  std::size_t streak_ = 0;
  std::size_t lost_ = 0;
  std::size_t lost_since_ = 0;
};

// Stops counting at `enough`.
std::size_t unsorted_up_to(const Rolls& rolls, std::size_t enough) {
  std::size_t not_rising = 0;
  std::size_t not_falling = 0;
  for (std::size_t i = 0; i < rolls.size() && std::min(not_rising, not_falling) < enough; ++i) {
    not_rising += std::ranges::is_sorted(rolls[i]) ? 0 : 1;
    not_falling += std::ranges::is_sorted(rolls[i], std::greater{}) ? 0 : 1;
  }
  return std::min(not_rising, not_falling);
}

}  // namespace

Shown shown_list(Rolls rolls) {
  const bool unordered = !rolls.shape.decimal && rolls.shape.dice > 1 && unsorted_up_to(rolls, 1) == 0;
  return {std::move(rolls), unordered, {}};
}

std::size_t count_unsorted(const Rolls& rolls) { return unsorted_up_to(rolls, SIZE_MAX); }

Alignment align(const Shown& shown, const Roller& roller) { return Aligner(shown, roller, shown.rolls.size()).align(); }

std::size_t count_agreeing(const Shown& shown, const Roller& roller, std::size_t count) {
  return Aligner(shown, roller, std::min(count, shown.rolls.size())).count_agreeing();
}

}  // namespace fairdice
