#pragma once

// The game's page and its server each say which roll is due, in the same words.

#include "../report/codes.hpp"
#include "saved.hpp"

namespace fairdice {

struct RollCall {
  // Of the whole game, from 1.
  std::size_t turn = 0;
  std::size_t seat = 0;
  std::string shape;
  // The page's own text for the state of the game, or its hash.
  std::string position;

  bool operator==(const RollCall&) const = default;

  // Each turn is used once: after `last`, this may only repeat it or be for a later turn, up to `next`.
  [[nodiscard]] Expected<void> check_after(const RollCall& last, std::size_t next) const {
    if (turn == last.turn && *this != last) return refuse(code::turn_changed, {{"turn", turn}});
    if (turn < std::max<std::size_t>(last.turn, 1)) return refuse(code::turn_used, {{"turn", turn}, {"next", next}});
    if (turn > next && turn != last.turn) return refuse(code::turn_skipped, {{"turn", turn}, {"next", next}});
    return {};
  }

  void save(SavedWriter& saved) const {
    saved.add("turn", turn).add("roller", seat).add("shape", shape).add("position", position);
  }
  static RollCall resume(const SavedReader& saved) {
    return {saved.number("turn"), saved.number("roller"), saved.text("shape"), saved.text("position")};
  }
};

}  // namespace fairdice
