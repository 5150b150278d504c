#include "board.hpp"

#include <bit>
#include <utility>

namespace fairdice {
namespace {

// One bit for each point.
using Points = std::uint32_t;
constexpr Points on_bar = Points{1} << bar_point;
constexpr Points outside_home = ~Points{0} << 7U;

// The board as the side to move sees it.
struct View {
  View(const Board::Checkers& own, const Board::Checkers& other) : on_the_bar(own[bar_point]) {
    for (unsigned point = 1; point <= bar_point; ++point) {
      held |= Points{own[point] > 0} << point;
      lone |= Points{own[point] == 1} << point;
      open |= Points{point < bar_point && other[bar_point - point] < 2} << point;
      blots |= Points{point < bar_point && other[bar_point - point] == 1} << point;
    }
  }

  // The points, among `from`, that a checker may leave with this die.
  [[nodiscard]] Points legal_moves(Points from, unsigned die) const {
    if ((from & on_bar) != 0) return on_bar & (open << die);
    const Points highest = std::bit_floor(from);
    const Points bears_off = (from & outside_home) != 0 ? 0 : from & std::min(highest, Points{1} << die);
    return (from & (open << die)) | bears_off;
  }

  // Whichever way a double is played, as many of its moves can be made. So any hit within reach is legal.
  [[nodiscard]] bool double_hits(unsigned die) const {
    const Points entry = on_bar >> die;
    if (on_the_bar > 0 && (entry & (open & ~blots)) == 0) return (entry & blots) != 0;
    Points reached = (held & ~on_bar) | (on_the_bar > 0 ? entry : 0);
    for (unsigned moves = on_the_bar; moves < 4; ++moves) reached |= (reached >> die) & open;
    return (reached & blots) != 0;
  }

  // A legal play uses both dice if any can, and else the higher die if it can.
  [[nodiscard]] bool throw_hits(unsigned high, unsigned low) const {
    if ((((held >> high) | (held >> low) | (held >> (high + low))) & blots) == 0) return false;
    bool plays_both = false;
    for (const auto& [first, second] : {std::pair{high, low}, {low, high}}) {
      for (Points left = legal_moves(held, first); left != 0; left &= left - 1) {
        const Points from = left & -left;
        const Points after = ((held & ~(from & lone)) | (from >> first)) & ~Points{1};
        const Points next = legal_moves(after, second);
        plays_both |= next != 0;
        if (next != 0 && (((from >> first) | (next >> second)) & blots) != 0) return true;
      }
    }
    const unsigned alone = legal_moves(held, high) != 0 ? high : low;
    return !plays_both && ((legal_moves(held, alone) >> alone) & blots) != 0;
  }

  unsigned on_the_bar;
  Points held = 0;
  Points lone = 0;
  Points open = 0;
  Points blots = 0;
};

// What is left of a turn: the moves, each from where its checker has got to, and the dice.
struct Unplayed {
  Board::Checkers own;
  std::array<Move, 4> moves;
  std::array<unsigned, 4> dice;
};

// Whether the moves can be made one die at a time, over open points, and leave no die that could still be played.
// NOLINTNEXTLINE(misc-no-recursion): once for each of at most four dice.
bool can_play(const Unplayed& left, const Board::Checkers& other) {
  const View view(left.own, other);
  const auto is_done = [](const Move& move) { return move.from == move.to; };
  if (std::ranges::all_of(left.moves, is_done))
    return std::ranges::none_of(left.dice,
                                [&view](unsigned die) { return die > 0 && view.legal_moves(view.held, die) != 0; });
  for (std::size_t nth = 0; nth < left.dice.size(); ++nth) {
    const unsigned die = left.dice[nth];
    if (die == 0 || (nth > 0 && die == left.dice[nth - 1])) continue;
    const Points legal = view.legal_moves(view.held, die);
    for (std::size_t at = 0; at < left.moves.size(); ++at) {
      const auto [from, to] = left.moves[at];
      const auto reached = static_cast<std::uint8_t>(from - std::min<unsigned>(from, die));
      if (from == to || reached < to || (legal >> from) % 2 == 0) continue;
      Unplayed rest = left;
      --rest.own[from];
      ++rest.own[reached];
      rest.moves[at].from = reached;
      rest.dice[nth] = 0;
      if (can_play(rest, other)) return true;
    }
  }
  return false;
}

}  // namespace

bool Board::play(const MatchTurn& turn) {
  Checkers& own = sides_[turn.player];
  Checkers& other = sides_[1 - turn.player];
  const unsigned one = turn.dice[0] + 1U;
  const unsigned two = turn.dice[1] + 1U;
  const unsigned again = one == two ? one : 0;
  if (!can_play({own, turn.moves, {one, two, again, again}}, other)) return false;
  for (const auto [from, to] : std::span(turn.moves).first(turn.move_count)) {
    --own[from];
    ++own[to];
    if (to > 0) other[bar_point] += std::exchange(other[bar_point - to], 0);
  }
  return true;
}

const MatchTurn* first_unplayable(const MatchGame& game) {
  Board board;
  std::uint8_t last_player = 2;
  for (const MatchTurn& turn : game.turns) {
    // The last roll of a game that was resigned need not have been played.
    const bool unplayed = &turn == &game.turns.back() && turn.move_count == 0;
    if (std::exchange(last_player, turn.player) == turn.player || (!unplayed && (turn.unclear || !board.play(turn))))
      return &turn;
  }
  return nullptr;
}

unsigned Board::pips(std::size_t side) const {
  unsigned sum = 0;
  for (unsigned point = 1; point <= bar_point; ++point) sum += point * sides_[side][point];
  return sum;
}

unsigned Board::closed_points(std::size_t side) const {
  unsigned closed = 0;
  for (unsigned die = 1; die <= 6; ++die) closed += is_open(side, bar_point - die) ? 0 : 1;
  return closed;
}

std::uint64_t Board::hitting_throws(std::size_t side) const {
  const View view(sides_[side], sides_[1 - side]);
  std::uint64_t throws = 0;
  const bool in_front = (view.blots & (std::bit_floor(view.held) - 1)) != 0;
  for (unsigned high = 1; high <= 6 && in_front; ++high) {
    for (unsigned low = 1; low <= high; ++low) {
      const auto hits = static_cast<std::uint64_t>(high == low ? view.double_hits(high) : view.throw_hits(high, low));
      throws |= (hits << ((6 * high) + low - 7)) | (hits << ((6 * low) + high - 7));
    }
  }
  return throws;
}

}  // namespace fairdice
