// Where two accounts of one game cannot both be true. Whatever both state must agree.

#include <numeric>

#include "judge.hpp"

namespace fairdice {
namespace {

template <class T>
bool differ(const std::optional<T>& one, const std::optional<T>& other) {
  return one && other && one != other;
}

// Seats are still being taken until each has its seal, or a live game has begun.
bool has_fixed_seats(const Game& game) {
  return !game.seats.empty() && (game.is_live() ? game.has_begun() : game.is_final() || game.is_sealed());
}

// Where `bare` starts a game, `full` may hold the ties before it. Gives the place in `full` after those.
std::size_t past_ties(const Shown& bare, std::size_t at, const Shown& full, std::size_t place) {
  if (!bare.starts_game(at) || is_double(bare.rolls[at])) return place;
  while (place < full.rolls.size() && is_double(full.rolls[place])) ++place;
  return place;
}

// Of the game's turns, or else its ask. Null past those.
const Turn* turn_at(const Game& game, std::size_t at) {
  if (at < game.turns.size()) return &game.turns[at];
  return at == game.turns.size() && game.ask ? &*game.ask : nullptr;
}

class Comparison {
 public:
  Comparison(std::span<const Account> accounts, std::size_t other, const Dice* dice, std::vector<Fault>& faults)
      : accounts_(accounts), number_(other), dice_(dice), faults_(faults) {}

  void run() {
    if (differ(game_.terms.commitment, other_.terms.commitment)) {
      add(conflict, "commitment");
      return;
    }
    compare_terms();
    compare_client_seeds();
    compare_seats();
    compare_names();
    compare_turns();
    if (is_of_other_game(faults_, number_)) return;
    for (std::size_t list = 0; list < other_.lists.size(); ++list) compare_list(list);
    const auto is_lacking = [this](const Shown& own) { return other_.find_list(own.seat, own.rolls.shape) == nullptr; };
    if (other_.has_every_roll && std::ranges::any_of(game_.lists, is_lacking)) add_cut_short();
  }

 private:
  using enum Fault::Kind;

  void add(Fault::Kind kind, std::string_view key, std::size_t seat = 0, std::size_t list = 0, std::size_t at = 0) {
    const bool is_offer = accounts_[number_].source == Source::offer;
    faults_.push_back({is_offer ? not_offered : kind, key, seat, number_, list, at});
  }

  // Anyone may stop noting rolls, but the operator cannot take back one that it signed or showed to a witness.
  void add_cut_short(std::size_t seat = 0, std::size_t list = 0) {
    const bool is_recorded = std::min(accounts_[0].origin, accounts_[number_].origin) >= Origin::device;
    add(is_recorded ? conflict : cut_short, "rolls", seat, list);
  }

  void compare_terms() {
    // Once there are dice, they came from the defaults of whatever the first account leaves out.
    const Terms terms = game_.terms.server_seed ? game_.terms.with_defaults() : game_.terms;

    if (game_.is_final() && other_.is_final() && differ(terms.server_seed, other_.terms.server_seed))
      add(conflict, "serverSeed");
    if (differ(terms.salt, other_.terms.salt)) add(conflict, "salt");
    each_setting([&](std::string_view key, auto setting) {
      if (differ(terms.*setting, other_.terms.*setting))
        add(key == "firstIndex" ? kind_of_other_start() : conflict, key);
    });
  }

  // There are three ways in which an honest game can have two starts.
  [[nodiscard]] Fault::Kind kind_of_other_start() const {
    const Index own = game_.terms.start();
    const Index other = other_.terms.start();
    // One pair of seeds serves many bets, unless the operator signed both as one.
    if (game_.terms.counts_bets()) return are_both_signed() ? conflict : other_bet;
    // The other lists some later rolls of the same game.
    if (other.number > own.number) return other_.lists.empty() ? conflict : excerpt_of_game;
    // A backgammon server may state a start just after the opening ties.
    const bool may_have_ties = dice_ != nullptr && game_.terms.shape() == two_dice && other_.terms.includes_opening();
    const Shown from_other{.rolls = {two_dice, {}}, .start = other};
    const bool skips_ties = may_have_ties && own == Index{other.number + dice_->ties(from_other, 0), other.opening};
    return skips_ties ? doubles_left_out : conflict;
  }

  [[nodiscard]] bool is_witnessed() const { return accounts_[number_].source == Source::witness; }

  [[nodiscard]] bool are_both_signed() const {
    return accounts_[0].origin == Origin::signature && accounts_[number_].origin == Origin::signature;
  }

  // A player knows their seed, but not always whether it was the first, the second or a seat's.
  void compare_client_seeds() {
    const Terms& own = game_.terms;
    const Terms& other = other_.terms;
    if (own.client_seed2 && other.client_seed2) {
      if (differ(own.client_seed, other.client_seed)) add(conflict, "clientSeed");
      if (differ(own.client_seed2, other.client_seed2)) add(conflict, "clientSeed2");
      return;
    }
    if (other.client_seed2 && dice_ != nullptr) add(conflict, "clientSeed2");
    if (!other.client_seed) return;
    // No seat's seed is known to the operator before the seals, so a signed client seed rules out a table.
    const bool are_known = game_.seats.empty()
                               ? own.client_seed.has_value()
                               : game_.is_live() || are_both_signed() || std::ranges::all_of(game_.seats, has_seed);
    const bool is_used = other.client_seed == own.client_seed || other.client_seed == own.client_seed2 ||
                         (other.client_seed2 && other.client_seed2 == own.client_seed) ||
                         (game_.is_table() && std::ranges::contains(game_.seats, other.client_seed, &Seat::seed));
    if (are_known && !is_used) add(conflict, "clientSeed");
  }

  // Whether `game` has no room for a seat that `other` has fixed.
  static bool lacks_seats(const Game& game, const Game& other) {
    if (!has_fixed_seats(game) || other.seats.size() <= game.seats.size()) return false;
    return has_fixed_seats(other) || std::ranges::any_of(std::span(other.seats).subspan(game.seats.size()), has_seal);
  }

  [[nodiscard]] bool is_other_protocol() const {
    if (!game_.seats.empty() && !other_.seats.empty()) return game_.is_live() != other_.is_live();
    // A message is the whole game so far. Any other account may just have left the seats out.
    if (is_witnessed()) return game_.seats.size() != other_.seats.size();
    return game_.terms.client_seed && std::ranges::any_of(other_.seats, has_seal);
  }

  void compare_seats() {
    if (is_other_protocol() || lacks_seats(game_, other_) || lacks_seats(other_, game_)) add(conflict, "seats");

    for (std::size_t seat = 1; seat <= std::min(game_.seats.size(), other_.seats.size()); ++seat) {
      auto own = game_.hash_of(seat);
      auto other = other_.hash_of(seat);
      // Once a live game has begun, to have no root is a statement too. Chain values are held to their roots alone.
      if (game_.has_begun()) own = own.value_or("");
      if (other_.has_begun()) other = other.value_or("");
      const auto seed = game_.is_live() ? std::nullopt : game_.secret_of(seat);
      if (!own && seed) own = hash_for(game_, seat, *seed);
      if (differ(own, other)) {
        add(conflict, game_.is_live() ? "root" : "seal", seat);
      } else if (differ(seed, other_.secret_of(seat))) {
        add(conflict, "seed", seat);
      }
    }
  }

  // Names say whose rolls are whose. One may change where every other seat keeps its own, unless a match file goes by
  // it. In a live game two seats may share a name, so none is known to have moved.
  void compare_names() {
    const auto name_at = [](const Game& game, std::size_t seat) {
      const bool is_fixed = game.hash_of(seat) || has_fixed_seats(game);
      return is_fixed ? lower_case(game.seats[seat - 1].name) : "";
    };
    std::vector<std::size_t> changed;
    std::size_t kept = 0;
    for (std::size_t seat = 1; seat <= std::min(game_.seats.size(), other_.seats.size()); ++seat) {
      const std::string name = name_at(other_, seat);
      const auto has_name = [&name](const Seat& any) { return lower_case(any.name) == name; };
      if (name.empty()) continue;
      if (name == name_at(game_, seat)) {
        ++kept;
      } else if (!game_.is_live() && has_fixed_seats(game_) && std::ranges::any_of(game_.seats, has_name)) {
        add(conflict, "name", seat);
      } else if (!name_at(game_, seat).empty()) {
        changed.push_back(seat);
      }
    }
    const bool is_binding = are_both_signed() && !game_.is_live();
    const bool has_match = std::ranges::contains(accounts_, Source::match, &Account::source);
    const bool has_one_change_at_most = kept + 1 >= game_.seats.size();
    if (!is_binding && !has_match && has_one_change_at_most) return;
    for (const std::size_t seat : changed) add(is_binding ? conflict : renamed, "name", seat);
  }

  // An ask never changes. Its turn has its seat and its shape, and leaves out at least the seats that it named.
  void compare_turns() {
    const std::size_t played = game_.turns.size();
    const std::size_t other_played = other_.turns.size();
    for (std::size_t at = 0; turn_at(game_, at) != nullptr && turn_at(other_, at) != nullptr; ++at) {
      const Turn& own = *turn_at(game_, at);
      const Turn& other = *turn_at(other_, at);
      const bool is_ask = at == played;
      const bool is_other_ask = at == other_played;
      const SeatSet absent = own.without | other.without;
      const bool has_same_absences = (own.without == absent || (is_ask && !is_other_ask)) &&  //
                                     (other.without == absent || (is_other_ask && !is_ask));
      // Only a witness knows which note came first. A link has none.
      const bool has_same_note =
          !is_witnessed() || !is_ask || !is_other_ask || own.note.empty() || own.note == other.note;
      if (own.seat == other.seat && own.shape == other.shape && has_same_absences && has_same_note) continue;
      add(conflict, is_ask || is_other_ask ? "ask" : "turns", 0, 0, at + 1);
      return;
    }
    if (played != other_played && (played < other_played ? game_ : other_).has_ended) {
      add(conflict, "end", 0, 0, std::min(played, other_played) + 1);
    } else if (played < other_played) {
      add(cut_short, "turns");
    }
  }

  // The two must tell the same rolls as far as both go, at the coarser of their precisions.
  void compare_list(std::size_t number) {
    const Shown& other = other_.lists[number];
    const Shown* found = game_.find_list(other.seat, other.rolls.shape);
    if (found == nullptr) {
      // Beside a match file, a receipt may list only some seats' rolls.
      if (game_.has_every_roll && accounts_[number_].source != Source::match) add_cut_short(other.seat, number);
      return;
    }
    const Shown& own = *found;
    if (own.start != other.start) return;
    const bool as_totals = own.rolls.shape.summed || other.rolls.shape.summed;
    const auto agree = has_no_order(own, game_) || has_no_order(other, game_) ? same_faces : same_roll;
    const auto total = [](Bytes roll) { return std::accumulate(roll.begin(), roll.end(), 0U); };
    std::size_t i = 0;
    std::size_t j = 0;
    for (; i < own.rolls.size() && j < other.rolls.size(); ++i, ++j) {
      i = past_ties(other, j, own, i);
      if (i < own.rolls.size()) j = past_ties(own, i, other, j);
      if (i == own.rolls.size() || j == other.rolls.size()) break;
      if (as_totals ? total(own.rolls[i]) == total(other.rolls[j]) : agree(own.rolls[i], other.rolls[j])) continue;
      add(conflict, "rolls", other.seat, number, j);
      faults_.back().first_at = i;
      return;
    }
    if ((j < other.rolls.size() && game_.has_every_roll) || (i < own.rolls.size() && other_.has_every_roll))
      add_cut_short(other.seat, number);
  }

  std::span<const Account> accounts_;
  std::size_t number_;
  const Dice* dice_;
  std::vector<Fault>& faults_;
  const Game& game_ = accounts_[0].game;
  const Game& other_ = accounts_[number_].game;
};

}  // namespace

bool is_of_other_game(std::span<const Fault> faults, std::size_t account) {
  return std::ranges::any_of(faults, [account](const Fault& fault) {
    return fault.account == account && fault.kind == Fault::Kind::conflict && fault.key != "rolls";
  });
}

void compare(std::span<const Account> accounts, std::size_t other, const Dice* dice, std::vector<Fault>& faults) {
  Comparison(accounts, other, dice, faults).run();
}

}  // namespace fairdice
