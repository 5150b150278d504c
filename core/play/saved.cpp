#include "saved.hpp"

#include <utility>

#include "../kernel/sha256.hpp"
#include "messages.hpp"

namespace fairdice {
namespace {

std::string checksum(std::string_view state) { return sha256_hex(state).substr(0, 16); }

std::string pair_of(const std::string& key, std::string_view text) {
  return text.empty() ? "" : "&" + key + "=" + percent_encoded(text);
}
std::string pair_of(const std::string& key, std::uint64_t number) {
  return pair_of(key, number == 0 ? "" : decimal(number));
}
template <class T>
std::string pair_of(const std::string& key, const std::vector<T>& list) {
  return joined(list, "", [&key](const T& item) { return pair_of(key, item); });
}

void read_into(std::string& place, const std::string& text) { place = text; }
template <std::integral T>
void read_into(T& place, const std::string& text) {
  // Half of a type's range leaves room to count on.
  place = static_cast<T>(read_number(text, sizeof(T) < 8 ? INT32_MAX : INT64_MAX).value_or(0));
}
template <class T>
void read_into(std::vector<T>& list, const std::string& text) {
  read_into(list.emplace_back(), text);
}

// Each under its turn's number.
std::string saved_notes(const Game& game) {
  std::string notes;
  for (std::size_t k = game.turns_before(); const Turn& turn : game.turns) notes += pair_of(decimal(++k), turn.note);
  return notes + pair_of(decimal(game.last_turn() + 1), game.ask.value_or(Turn{}).note);
}

}  // namespace

std::string with_checksum(const std::vector<std::string>& parts) {
  std::string state;
  for (const std::string& part : parts) state.append(state.empty() ? "" : ":").append(part);
  return state + ":" + checksum(state);
}

std::vector<std::string_view> saved_parts(std::string_view saved) {
  saved = trim(saved);
  const std::size_t last = saved.rfind(':');
  std::vector<std::string_view> parts;
  if (last == std::string_view::npos || saved.substr(last + 1) != checksum(saved.substr(0, last))) return parts;
  for (std::size_t at = 0; at <= last; at += parts.back().size() + 1)
    parts.push_back(saved.substr(at, saved.find(':', at) - at));
  return parts;
}

std::string separated_by(char separator, std::string_view saved) {
  std::string text(saved);
  std::ranges::replace(text, separator == ':' ? '|' : ':', separator);
  return text;
}

std::string write_fields(const SavedFields& fields) {
  return joined(fields, "", [](const SavedField& field) {
    return std::visit([&field](const auto* value) { return pair_of(field.key, *value); }, field.place);
  });
}

void read_fields(std::string_view saved, const SavedFields& fields) {
  for (const Entry& entry : link_entries(saved)) {
    const auto field = std::ranges::find(fields, entry.key, &SavedField::key);
    if (field != fields.end()) std::visit([&entry](auto* place) { read_into(*place, entry.text); }, field->place);
  }
}

std::string saved_game(const Game& game) { return link_pairs(write_game(game)) + saved_notes(game); }

std::optional<Game> resumed_game(std::string_view saved) {
  std::vector<Entry> entries = link_entries(saved);
  auto game = read_message(receipt_in(entries));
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
  std::string traced;
  for (const auto& [turn, value] : recent.traced) traced += pair_of("traced", decimal(turn) + "." + value);
  return saved_game(recent) + traced + (earlier_turns_.empty() ? "" : "!" + earlier_turns_ + earlier_notes_);
}

LongGame LongGame::resume(std::string_view saved) {
  const std::string_view head = saved.substr(0, saved.find('!'));
  const std::string_view earlier = saved.substr(std::min(head.size() + 1, saved.size()));
  LongGame game;
  game.recent = resumed_game(head).value_or(Game{});
  for (const auto& [key, traced] : link_entries(head)) {
    if (key != "traced") continue;
    const auto turn = read_number(traced.substr(0, traced.find('.')), most_turns).value_or(0);
    game.recent.traced.push_back({static_cast<std::size_t>(turn), traced.substr(traced.find('.') + 1)});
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
