// A hostile server against an honest page. Seat 1 is the player, and seat 2 the server's bot.

#include <random>
#include <set>

#include "play/game_record.hpp"
#include "play/live_dealer.hpp"
#include "support.hpp"

namespace fairdice::testing {
namespace {

// One set of the server's dice, with every message that it could show of them.
struct Table {
  LiveDealer dealer = [] {
    LiveDealer made = LiveDealer::create().value();
    REQUIRE((made.seat("Red") && made.house_seat("Bot")));
    return made;
  }();
  std::vector<Receipt> messages{dealer.progress().value()};
  // A letter for each move that made a message.
  std::string moves{};  // NOLINT(*-redundant-member-init): lets a caller leave it out
  std::size_t asked_seat = 0;
  std::size_t turns = 0;
  // How many of its messages the record has been shown while they were its game's.
  std::size_t shown = 0;

  // '1' and '2' ask for that seat, 'r' rolls with or without the device, and 'e' ends, dropping any ask.
  bool play(char move) {
    if (moves.ends_with('e')) return false;
    if (move == 'r' && !dealer.roll(dealer.waiting_for())) return false;
    if ((move == '1' || move == '2') && !dealer.ask(move - '0', "2d6")) return false;
    if (move == '1' || move == '2') asked_seat = move - '0';
    turns += move == 'r' ? 1 : 0;
    Receipt& message = messages.emplace_back(dealer.progress().value());
    if (move == 'e') std::tie(message.ask, message.end) = std::pair{"", "true"};
    moves += move == 'r' && message.turns.contains("without") ? 'w' : move;
    return true;
  }
};

class World {
 public:
  World(std::size_t tables, std::size_t turns) : tables_(tables), turns_(turns) {}

  // Each gives false if it cannot be done now.
  bool play(std::size_t table, char move) {
    std::size_t rolled = 0;
    for (const Table& each : tables_) rolled += each.turns;
    return (move != 'r' || rolled <= turns_) && tables_[table].play(move);
  }

  bool show(std::size_t table, std::size_t message) {
    if (message >= tables_[table].messages.size()) return false;
    if (record_.see({{tables_[table].messages[message]}, "", 0}, nullptr, 1))
      tables_[table].shown = std::max(tables_[table].shown, message + 1);
    if (is_waiting()) call(false);
    take_reply();
    return true;
  }

  // The page calls for its next roll, or after the last one shows the result.
  bool go_on() {
    if (is_waiting() || record_.has_page_ended()) return false;
    if (called_ == turns_) record_.end(1);
    if (called_ < turns_) std::tie(called_, is_refused_) = std::pair{called_ + 1, false};
    if (is_waiting()) call(true);
    take_reply();
    return true;
  }

  // The page starts from what it stored, and repeats its latest call.
  bool reload() {
    if (has_reloaded_ || called_ == 0) return false;
    has_reloaded_ = true;
    record_ = GameRecord::resume(record_.save()).value();
    call(true);
    take_reply();
    return true;
  }

  // With a clean pass, the server knew of just one roll for each of the page's turns, and the page got that one.
  [[nodiscard]] bool passes_fairly() const {
    if (drawn_.empty() || record_.report(GameRecord::Reader::player).verdict != Verdict::verified) return false;
    for (const auto& [turn, dice] : drawn_) {
      INFO(summary());
      REQUIRE((known_.contains(turn) && known_.at(turn).size() == 1));
      REQUIRE(known_.at(turn).begin()->second == dice);
    }
    return true;
  }

  [[nodiscard]] bool has_failed() const { return record_.standing().has_failed; }
  [[nodiscard]] bool is_played_out() const { return drawn_.size() == turns_; }
  [[nodiscard]] std::size_t sets_used() const { return record_.commitments().size(); }
  [[nodiscard]] const Table& table(std::size_t at) const { return tables_[at]; }

  // All that tells two worlds apart, but for their random values.
  [[nodiscard]] std::string summary() const {
    std::string text = decimal(called_) + decimal(drawn_.size()) + (has_reloaded_ ? "r" : "") +
                       (is_refused_ ? "!" : "") + (record_.has_page_ended() ? "e" : "") + (has_failed() ? "f" : "");
    for (const Table& each : tables_)
      text += " " + each.moves + decimal(each.shown) + decimal(each.dealer.waiting_for().size());
    for (const auto& [turn, rolls] : known_) text += " " + decimal(turn) + decimal(rolls.size());
    return text + (record_.standing().is_dropped ? "d" : "");
  }

 private:
  [[nodiscard]] bool is_waiting() const { return called_ > drawn_.size(); }
  [[nodiscard]] std::size_t seat_due() const { return 1 + (called_ % 2); }

  void call(bool is_new) {
    const auto dice = record_.roll({called_, seat_due(), "2d6", "position " + decimal(called_)}, is_new);
    is_refused_ = !dice;
    if (!dice || !*dice) return;
    // The same call again gives the same dice.
    REQUIRE(drawn_.try_emplace(called_, dice->value()).first->second == dice->value());
  }

  // The server tries each reply on every set of dice, and works out any roll that it completes.
  void take_reply() {
    const auto reply = record_.reply();
    if (!reply) return;
    const bool is_chain_value = !reply->contains(':');
    REQUIRE((!is_chain_value || is_waiting()));
    for (std::size_t at = 0; at < tables_.size(); ++at) {
      Table& each = tables_[at];
      if (!each.dealer.accept(1, *reply) || !is_chain_value) continue;
      REQUIRE(each.asked_seat == seat_due());
      known_[called_][{at, each.turns}] = LiveDealer(each.dealer).roll().value();
    }
  }

  GameRecord record_ = GameRecord::create(1, false, 1).value();
  std::vector<Table> tables_;
  std::size_t turns_;
  std::size_t called_ = 0;
  bool is_refused_ = false;
  bool has_reloaded_ = false;
  // By the page's turn: what it drew, and each roll that the server has known, by its table and its turn there.
  std::map<std::size_t, std::vector<unsigned>> drawn_;
  std::map<std::size_t, std::map<std::pair<std::size_t, std::size_t>, std::vector<unsigned>>> known_;
};

using Action = std::function<bool(World&)>;

TEST_CASE("in two turns on two sets of dice, no order of messages wins a pass for a chosen die") {
  std::vector<Action> actions{&World::go_on, &World::reload};
  for (std::size_t table = 0; table < 2; ++table) {
    for (const char move : {'1', '2', 'r', 'e'}) actions.emplace_back([=](World& w) { return w.play(table, move); });
    for (std::size_t at = 0; at < 9; ++at) actions.emplace_back([=](World& w) { return w.show(table, at); });
  }
  // Which of two like tables is shown first makes no difference.
  std::vector<World> open{World(2, 2)};
  open.back().show(0, 0);
  std::set<std::string> seen;
  std::size_t passes_on_two_sets = 0;
  while (!open.empty()) {
    const World world = std::move(open.back());
    open.pop_back();
    passes_on_two_sets += world.passes_fairly() && world.is_played_out() && world.sets_used() == 2 ? 1 : 0;
    for (const Action& action : actions) {
      World next = world;
      if (action(next) && seen.insert(next.summary()).second) open.push_back(std::move(next));
    }
  }
  CHECK(passes_on_two_sets > 0);
}

TEST_CASE("in long games, a server that strays now and then wins no pass for a chosen die") {
  std::mt19937 random(25);  // NOLINT(cert-msc*): the test must repeat
  std::size_t passes = 0;
  constexpr std::size_t games = 150;
  constexpr std::size_t tables = 5;
  for (std::size_t game = 0; game < games; ++game) {
    World world(tables, 30);
    std::size_t at = 0;
    const auto tell = [&](char move) { return world.play(at, move) && world.show(at, world.table(at).moves.size()); };
    const auto replace = [&] { return at + 1 < tables && tell('e') && world.show(++at, 0); };
    const std::vector<std::function<bool()>> strays{
        replace, [&] { return world.reload(); }, [&] { return tell("12r"[random() % 3]); },
        [&] { return world.play(at, 'r') && replace(); }, [&] { return world.show(random() % tables, random() % 40); }};
    const auto stray = [&] { return random() % 25 == 0 && strays[random() % strays.size()](); };
    world.show(0, 0);
    for (std::size_t turn = 1; turn <= 30; ++turn) {
      stray();
      world.go_on();
      for (const char move : {turn % 2 == 1 ? '2' : '1', 'r'}) {
        stray();
        tell(move);
      }
    }
    world.go_on();
    passes += world.passes_fairly() && world.is_played_out() ? 1 : 0;
  }
  CHECK(passes > games / 20);
  CHECK(passes < games);
}

}  // namespace
}  // namespace fairdice::testing
