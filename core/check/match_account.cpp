#include "given.hpp"

#include "../backgammon/board.hpp"
#include "../formulas/search.hpp"

#include "../read/seats.hpp"

namespace fairdice {
namespace {

constexpr Shape one_die{1};
// Each game of a longer match is tried without slips.
constexpr std::size_t most_games_diagnosed = 64;

// Games `first` to `last`, counting from 1.
struct Scope {
  std::size_t first;
  std::size_t last;
};

// How well the rolls of some games fit.
struct Trial {
  Scope scope;
  std::ptrdiff_t shown = 0;
  std::ptrdiff_t faults = 0;
  // For each roll: its game, and whether it agrees.
  std::vector<std::pair<std::size_t, bool>> rolls{};

  [[nodiscard]] bool is_whole() const { return faults == 0 && shown > 0; }
  [[nodiscard]] std::pair<bool, std::ptrdiff_t> merit() const { return {is_whole(), shown - (2 * faults)}; }

  // Whether the sequence clearly runs through other games too: 5 of their first 8 rolls agree, or any 8 in a row.
  [[nodiscard]] bool runs_beyond(std::size_t number) const {
    std::size_t outside = 0;
    std::size_t early = 0;
    std::size_t run = 0;
    for (const auto& [game, agrees] : rolls) {
      if (game == number) continue;
      run = agrees ? run + 1 : 0;
      early += ++outside <= 8 && agrees ? 1 : 0;
      if (early >= 5 || run >= 8) return true;
    }
    return false;
  }
};

class MatchReader {
 public:
  MatchReader(const Match& match, Inquiry& inquiry) : match_(match), inquiry_(inquiry) {}

  void add(std::size_t chosen) {
    const Game opening = read_opening();
    const bool has_dice = game_.is_final() && std::ranges::all_of(game_.seats, has_seed);
    const bool is_comparable = has_dice ? are_seated() : game_.seats.empty() && !counts_opening_apart_;
    Game played;
    if (is_comparable) {
      if (chosen > 0 && games_ > 1) findings_.add(code::game_only, {{"game", chosen}, {"games", games_}});
      const Scope scope = has_dice ? choose_scope(chosen) : unseeded_scope();
      played = played_in(scope);
      played.has_every_roll = !findings_.has(code::game_only);
      for (std::size_t number = scope.first; number <= scope.last; ++number) check_moves(number);
    }
    inquiry_.accounts.push_back({std::move(played), Source::match, Origin::copy});
    if (!opening.lists.empty()) inquiry_.accounts.push_back({opening, Source::match, Origin::copy});
  }

 private:
  // Where a formula has opening rolls of its own, the file records them apart, and says which the first turn used.
  Game read_opening() {
    Game opening;
    if (!game_.terms.start().opening || !game_.is_final()) return opening;
    const Rolls recorded = read_rolls(match_.header("opening roll"), two_dice).value_or(Rolls{});
    if (recorded.size() > 0) opening.lists = {{recorded, 0, false, game_.terms.start(), {0}}};
    const bool is_carried = lower_case(match_.header("opening dice")) == "carried";
    findings_.add(code::opening_dice, {{"value", is_carried ? "carried" : "fresh"}});
    if (is_carried) game_.terms.first_turn = 2;
    if (!is_carried) start_ = Index{1};
    // The receipt's rolls may begin with the opening. If they do not, how they are read rests on the file.
    if (game_.lists.empty() || follow(game_.lists.front(), Dice(game_), true).holds) return opening;
    game_.lists.front().start = start_;
    inquiry_.lender = inquiry_.accounts.size();
    return opening;
  }

  // 0 if there is none. The match reader has cut and escaped the file's names.
  [[nodiscard]] std::size_t seat_named(std::string_view name) const {
    const auto found =
        std::ranges::find_if(game_.seats, [name](const Seat& s) { return same_name(excerpt(s.name), name); });
    return found == game_.seats.end() ? 0 : static_cast<std::size_t>(found - game_.seats.begin()) + 1;
  }

  bool are_seated() {
    for (const MatchGame& game : match_.games) {
      for (const std::string& name : game.players) {
        if (game_.seats.empty() || game.turns.empty() || seat_named(name) > 0) continue;
        findings_.add(code::player_not_seated, {{"player", name}});
        return false;
      }
    }
    return true;
  }

  [[nodiscard]] Game played_in(Scope scope) const {
    Game played;
    bool has_ended = true;
    for (std::size_t number = scope.first; number <= scope.last; ++number) {
      const MatchGame& game = match_.games[number - 1];
      if (game.turns.empty()) continue;
      if (game_.seats.empty()) start_game(played.list_of(0, two_dice), has_ended);
      if (!game_.seats.empty()) add_opening_dice(played, number);
      for (const MatchTurn& turn : std::span(game.turns).subspan(game_.seats.empty() ? 0 : 1))
        add_roll(played, {0, number, turn.move, game.players[turn.player]}, turn.dice);
      has_ended = game.ended;
    }
    return played;
  }

  void add_roll(Game& played, const RollPlace& place, Bytes dice) const {
    Shown& list = played.list_of(seat_named(place.player), {dice.size()});
    list.unordered = dice.size() > 1;
    list.start = start_;
    list.rolls.cells.insert(list.rolls.cells.end(), dice.begin(), dice.end());
    list.places.push_back(place);
  }

  void start_game(Shown& list, bool follows_ending) const {
    const std::size_t at = list.rolls.size();
    if (start_ || !game_.terms.includes_opening() || (counts_opening_apart_ && at > 0)) return;
    list.game_starts.push_back(at);
    if (!follows_ending) list.unsure_starts.push_back(at);
  }

  // At a table, each side rolls one die until they differ, and the higher one moves first, with both. No file records
  // the ties, so they are taken from the seeds.
  void add_opening_dice(Game& played, std::size_t number) const {
    const MatchGame& game = match_.games[number - 1];
    const MatchTurn& first = game.turns.front();
    const RollPlace opener{0, number, first.move, game.players[first.player]};
    const RollPlace other{0, number, first.move, game.players[1U - first.player]};
    const Dice dice(game_);
    const auto next = [&](const RollPlace& place) {
      const Shown& list = played.list_of(seat_named(place.player), one_die);
      return dice.rolls(list, list.rolls.size(), 1).cells;
    };
    for (std::size_t tie = 0; tie < most_ties && next(opener) == next(other); ++tie) {
      const std::vector<std::uint8_t> face = next(opener);
      add_roll(played, opener, face);
      add_roll(played, other, face);
    }
    add_roll(played, opener, std::array{std::ranges::max(first.dice)});
    add_roll(played, other, std::array{std::ranges::min(first.dice)});
  }

  [[nodiscard]] Trial trial_of(Scope scope) const {
    Trial trial{scope};
    SlipTools tools = inquiry_.tools;
    tools.thorough &= games_ <= most_games_diagnosed;
    for (const Shown& list : played_in(scope).lists) {
      const Game seeds{list.seat == 0 ? closest_terms(game_.terms, list, tools) : game_.terms, game_.seats};
      const Alignment alignment = align(list, Dice(seeds), true);
      trial.shown += std::ssize(list.places);
      trial.faults += static_cast<std::ptrdiff_t>(alignment.faults);
      for (std::size_t at = 0; const Mark mark : alignment.marks) {
        if (has_shown(mark)) trial.rolls.emplace_back(list.places[at++].game, mark == Mark::same);
      }
    }
    return trial;
  }

  // A receipt covers the whole match, its index running on, or one game.
  Scope choose_scope(std::size_t chosen) {
    const Scope running_on{1, chosen > 0 ? chosen : games_};
    if (std::ranges::count_if(match_.games, [](const MatchGame& game) { return !game.turns.empty(); }) <= 1)
      return chosen > 0 ? Scope{chosen, chosen} : running_on;
    const Trial alone = chosen > 0 ? trial_of({chosen, chosen}) : Trial{running_on};
    if (alone.is_whole()) return alone.scope;
    const Trial whole = trial_of(running_on);
    if (whole.is_whole()) return running_on;

    Trial best{running_on};
    for (std::size_t number = 1; number <= games_; ++number) {
      if (Trial other = trial_of({number, number}); other.merit() > best.merit()) best = std::move(other);
    }
    Search::renew();
    if (whole.runs_beyond(best.shown > 0 ? best.scope.first : 0)) return running_on;
    if (alone.merit().second > 0 || best.shown == 0) return alone.scope;
    if (best.is_whole()) findings_.add(code::one_game, {{"game", best.scope.first}, {"games", games_}});
    return best.scope;
  }

  // With no seed to tell, the receipt's list may be that of any one game.
  [[nodiscard]] Scope unseeded_scope() const {
    std::array<Account, 2> accounts{inquiry_.accounts.front()};
    for (std::size_t number = 1; number <= games_ && !game_.lists.empty(); ++number) {
      accounts[1].game = played_in({number, number});
      accounts[1].game.has_every_roll = accounts[0].game.has_every_roll = true;
      std::vector<Fault> faults;
      compare(accounts, 1, nullptr, faults);
      if (faults.empty()) return {number, number};
    }
    return {1, games_};
  }

  // A file could hold the honest dice beside the moves of others. Long nardy has other rules.
  void check_moves(std::size_t number) {
    const MatchGame& game = match_.games[number - 1];
    if (counts_opening_apart_ || game.is_variant || std::ranges::none_of(game.turns, &MatchTurn::move_count)) return;
    const MatchTurn* turn = first_unplayable(game);
    if (turn == nullptr || turn->unclear || findings_.has(code::turns_out_of_order) ||
        findings_.has(code::moves_differ))
      return;
    findings_.add(unless_confirmed({code::moves_differ, {{"game", number}, {"move", turn->move}}}, inquiry_.confirmed));
  }

  const Match& match_;
  Inquiry& inquiry_;
  Game& game_ = inquiry_.game();
  Findings& findings_ = inquiry_.findings;
  std::size_t games_ = match_.games.size();
  bool counts_opening_apart_ = game_.terms.scheme->first_index.opening;
  // Of the rolls, where it is not the game's own.
  std::optional<Index> start_;
};

}  // namespace

void add_match_account(const Match& match, std::size_t game, Inquiry& inquiry) {
  MatchReader(match, inquiry).add(game);
}

void share_game_starts(Inquiry& inquiry) {
  const Shown* played = inquiry.accounts[1].game.find_list(0, two_dice);
  for (Account& account : inquiry.accounts) {
    if (played == nullptr || account.source == Source::match || account.game.find_list(0, two_dice) == nullptr)
      continue;
    Shown& list = account.game.list_of(0, two_dice);
    std::size_t ties = 0;
    for (const std::size_t start : played->game_starts) {
      while (start + ties < list.rolls.size() && is_double(list.rolls[start + ties])) ++ties;
      // A total does not show whether it was a tie.
      if (start + ties < list.rolls.size() && !list.rolls.shape.summed) list.game_starts.push_back(start + ties);
    }
  }
}

}  // namespace fairdice
