#include "saved.hpp"

#include <utility>

#include "messages.hpp"

namespace fairdice {
namespace {

// Each under its turn's number.
std::string saved_notes(const Game& game) {
  SavedWriter notes;
  for (std::size_t k = game.turns_before(); const Turn& turn : game.turns) notes.add(decimal(++k), turn.note);
  return notes.add(decimal(game.last_turn() + 1), game.ask.value_or(Turn{}).note).text();
}

}  // namespace

SavedWriter& SavedWriter::add(std::string_view key, std::string_view text) {
  if (!text.empty()) text_.append("&").append(key).append("=").append(percent_encoded(text));
  return *this;
}

std::vector<std::string_view> SavedReader::all(std::string_view key) const {
  std::vector<std::string_view> found;
  for (const Entry& entry : entries_) {
    if (entry.key == key) found.emplace_back(entry.text);
  }
  return found;
}

std::string SavedReader::text(std::string_view key) const {
  const auto found = all(key);
  return found.empty() ? "" : std::string(found.front());
}

std::string nested(std::string saved) {
  std::ranges::replace(saved, ':', '|');
  return saved;
}

std::string unnested(std::string_view part) {
  std::string saved(part);
  std::ranges::replace(saved, '|', ':');
  return saved;
}

std::string saved_game(const Game& game) { return link_pairs(write_game(game)) + saved_notes(game); }

std::optional<Game> resumed_game(std::string_view saved) {
  std::vector<Entry> entries = link_entries(saved);
  Receipt receipt;
  for (Entry& entry : entries) {
    if (const Term field = field_with_key(entry.key)) receipt.*field = std::move(entry.text);
  }
  auto game = read_message(receipt);
  if (!game) return std::nullopt;
  for (Entry& entry : entries) {
    const auto turn = static_cast<std::size_t>(read_number(entry.key, most_turns).value_or(0));
    if (turn <= game->turns_before()) continue;
    if (turn <= game->last_turn()) game->turns[turn - 1 - game->turns_before()].note = std::move(entry.text);
    if (turn > game->last_turn() && game->ask) game->ask->note = std::move(entry.text);
  }
  return std::move(*game);
}

// The earlier turns and their notes come last and as they are, so that they need no decoding.
std::string LongGame::save() const {
  SavedWriter traced;
  for (const auto& [turn, value] : recent.traced) traced.add("traced", decimal(turn) + "." + value);
  return saved_game(recent) + traced.text() + (earlier_turns_.empty() ? "" : "!" + earlier_turns_ + earlier_notes_);
}

std::optional<LongGame> LongGame::resume(std::string_view saved) {
  const std::string_view head = saved.substr(0, saved.find('!'));
  const std::string_view earlier = saved.substr(std::min(head.size() + 1, saved.size()));
  auto recent = resumed_game(head);
  if (!recent) return std::nullopt;
  LongGame game(std::move(*recent));
  const SavedReader reader(head);
  for (const std::string_view traced : reader.all("traced")) {
    const auto turn = read_number(traced.substr(0, traced.find('.')), most_turns).value_or(0);
    game.recent.traced.push_back({static_cast<std::size_t>(turn), std::string(traced.substr(traced.find('.') + 1))});
  }
  game.earlier_turns_ = earlier.substr(0, earlier.find('&'));
  game.earlier_notes_ = earlier.substr(game.earlier_turns_.size());
  return game;
}

void LongGame::put_away_turns() {
  if (recent.turns.empty()) return;
  recent.traced.resize(recent.seats.size() + 1);
  for (std::size_t party = 0; party < recent.traced.size(); ++party) {
    if (const std::size_t turn = recent.last_turn_with(party); turn > 0)
      recent.traced[party] = {turn, recent.secret_of(party).value_or("")};
    if (!recent.takes_part(party, recent.turns.back())) recent.secret_of(party).reset();
  }
  if (recent.turns.size() == 1) return;
  Game earlier{recent.terms, {}, std::exchange(recent.lists, {}), false, std::exchange(recent.turns, {})};
  const Turn last = earlier.turns.back();
  earlier.turns.pop_back();
  earlier_turns_ += write_game(earlier).turns;
  earlier_notes_ += saved_notes(earlier);
  recent.terms.first_index = Index{earlier.last_turn()};
  recent.add_turn(last, earlier.roll_of(last));
}

Game LongGame::whole() const {
  if (recent.turns_before() == 0) return recent;
  Game latest = recent;
  for (std::size_t party = 0; party < std::min(latest.traced.size(), latest.seats.size() + 1); ++party) {
    if (latest.traced[party].turn > 0) latest.secret_of(party) = latest.traced[party].value;
  }
  Receipt receipt = write_game(latest);
  receipt.first_index.clear();
  receipt.turns.insert(0, earlier_turns_);
  return resumed_game(link_pairs(receipt) + earlier_notes_ + saved_notes(recent)).value_or(Game{});
}

std::size_t LongGame::turns_without(SeatSet seats) const {
  auto count = static_cast<std::size_t>(
      std::ranges::count_if(recent.turns, [seats](const Turn& turn) { return (turn.without & seats) != 0; }));
  // As text, a turn ends in a capital for each seat that it left out.
  bool is_counted = false;
  for (const char c : earlier_turns_) {
    const bool is_capital = c >= 'A' && c <= 'L';
    if (is_capital && (seats & seat_bit(c - 'A' + 1)) != 0 && !std::exchange(is_counted, true)) ++count;
    is_counted = is_counted && is_capital;
  }
  return count;
}

}  // namespace fairdice
