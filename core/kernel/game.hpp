#pragma once

// What one source says about a game, under any of the three protocols: one seed, a table, or live dice.

#include "terms.hpp"

namespace fairdice {

inline constexpr std::size_t most_seats = 12;
// The length of each hash chain in a live game.
inline constexpr std::size_t most_turns = 4096;

// A set of seats, a bit for each. Seats count from 1.
using SeatSet = unsigned;
constexpr SeatSet seat_bit(std::size_t seat) { return 1U << (seat - 1); }
std::vector<std::size_t> seats_of(SeatSet set);

struct Seat {
  std::string name;
  // The hash that fixes the seat's seed. In a live game, it is the root of the seat's chain.
  std::optional<std::string> seal = std::nullopt;
  // In a live game, the latest value of that chain.
  std::optional<std::string> seed = std::nullopt;
};

inline bool has_seal(const Seat& seat) { return seat.seal.has_value(); }
inline bool has_seed(const Seat& seat) { return seat.seed.has_value(); }

// Where a roll stands in a live game, or in a match file.
struct RollPlace {
  std::size_t turn = 0;
  std::size_t game = 0;
  std::size_t move = 0;
  std::string player{};
};

// One seat's rolls of one shape, from the first on. A game with one seed has one such list, for seat 0.
struct Shown {
  Rolls rolls;
  std::size_t seat = 0;
  // The source does not record the order of the dice within a roll.
  bool unordered = false;
  // The index of its first roll, where that is not the game's start.
  std::optional<Index> start = std::nullopt;
  // Positions, rising, where a backgammon game starts. Doubles derived there were opening ties, which nobody records.
  std::vector<std::size_t> game_starts{};
  // Those of them where nothing shows that the game before had ended.
  std::vector<std::size_t> unsure_starts{};
  // One for each roll, or none.
  std::vector<RollPlace> places{};

  [[nodiscard]] bool starts_game(std::size_t at) const { return std::ranges::binary_search(game_starts, at); }
};

// A turn of a live game, or the ask for one.
struct Turn {
  std::size_t seat = 0;
  Shape shape;
  // The seats whose devices have no part in it.
  SeatSet without = 0;
  // The game's own text. No die, link or signature rests on it.
  std::string note{};
  // Of its roll, in the list for that seat and shape.
  std::size_t position = 0;
};

// Value `turn` of a party's chain.
struct ChainValue {
  std::size_t turn = 0;
  std::string value;
};

struct Game {
  Terms terms;
  std::vector<Seat> seats{};
  // By seat, then by dice and by sides.
  std::vector<Shown> lists{};
  // No roll was made after those that it lists.
  bool has_every_roll = false;

  // A live game may list only its latest turns. Its `first_index` then says how many came before.
  std::vector<Turn> turns{};
  std::optional<Turn> ask{};
  bool has_ended = false;
  // By party: a value that was already traced to its root, so that the next need only be traced to this.
  std::vector<ChainValue> traced{};

  std::string operator_key{};
  std::string game_id{};
  std::string signature{};

  [[nodiscard]] bool is_live() const { return terms.is_live(); }
  [[nodiscard]] bool is_table() const { return !seats.empty() && !is_live(); }
  // From then on, a live game's seats and roots are fixed.
  [[nodiscard]] bool has_begun() const { return ask || last_turn() > 0 || has_ended; }
  [[nodiscard]] std::size_t turns_before() const {
    return is_live() ? static_cast<std::size_t>(terms.start().number) : 0;
  }
  [[nodiscard]] std::size_t last_turn() const { return turns_before() + turns.size(); }
  // The game's one server seed is revealed. A live game has none, so it is never final.
  [[nodiscard]] bool is_final() const { return terms.server_seed && !is_live(); }
  [[nodiscard]] bool is_sealed() const { return !seats.empty() && std::ranges::all_of(seats, has_seal); }
  [[nodiscard]] std::size_t rolls() const;

  // The parties are the operator, as 0, and the seats. Each has a secret, and a hash that fixed it beforehand.
  auto& hash_of(std::size_t party) { return party == 0 ? terms.commitment : seats[party - 1].seal; }
  auto& secret_of(std::size_t party) { return party == 0 ? terms.server_seed : seats[party - 1].seed; }
  [[nodiscard]] auto hash_of(std::size_t party) const { return party == 0 ? terms.commitment : seats[party - 1].seal; }
  [[nodiscard]] auto secret_of(std::size_t party) const {
    return party == 0 ? terms.server_seed : seats[party - 1].seed;
  }

  // The list for this seat and these dice, whether it holds rolls or totals. Null if there is none.
  [[nodiscard]] const Shown* find_list(std::size_t seat, Shape shape) const;
  // The same, but it is added if there is none.
  Shown& list_of(std::size_t seat, Shape shape);

  void add_turn(Turn turn, Bytes roll);
  [[nodiscard]] Bytes roll_of(const Turn& turn) const { return find_list(turn.seat, turn.shape)->rolls[turn.position]; }
  [[nodiscard]] bool takes_part(std::size_t party, const Turn& turn) const;
  // The last of the listed turns that this party took part in, or 0.
  [[nodiscard]] std::size_t last_turn_with(std::size_t party) const;
};

}  // namespace fairdice
