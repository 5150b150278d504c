#pragma once

// The saved state of a live game's parts: named values, joined as in a link. One state can hold another as a value.

#include "../kernel/link.hpp"
#include "../read/game.hpp"

namespace fairdice {

class SavedWriter {
 public:
  SavedWriter& add(std::string_view key, std::string_view text);
  SavedWriter& add(std::string_view key, std::uint64_t number) {
    return number == 0 ? *this : add(key, decimal(number));
  }
  [[nodiscard]] const std::string& text() const { return text_; }

 private:
  std::string text_;
};

// What was not saved is empty, or 0.
class SavedReader {
 public:
  explicit SavedReader(std::string_view saved) : entries_(link_entries(saved)) {}

  [[nodiscard]] std::vector<std::string_view> all(std::string_view key) const;
  [[nodiscard]] std::string text(std::string_view key) const;
  [[nodiscard]] std::uint64_t time(std::string_view key) const {
    return read_number(text(key), UINT64_MAX).value_or(0);
  }
  [[nodiscard]] std::size_t number(std::string_view key) const {
    return static_cast<std::size_t>(std::min<std::uint64_t>(time(key), INT32_MAX));
  }

 private:
  std::vector<Entry> entries_;
};

// A whole saved state as one part of another, whose parts are joined by colons too.
std::string nested(std::string saved);
std::string unnested(std::string_view part);

// A message or a record, with its notes.
std::string saved_game(const Game& game);
std::optional<Game> resumed_game(std::string_view saved);

// A game whose earlier turns stay as text, so that a turn costs no more late in the game than early.
class LongGame {
 public:
  LongGame() = default;
  explicit LongGame(Game game) : recent(std::move(game)) {}
  static std::optional<LongGame> resume(std::string_view saved);
  [[nodiscard]] std::string save() const;

  // Puts away all but the last turn of a live game. They must have been judged.
  void put_away_turns();
  [[nodiscard]] Game whole() const;
  // How many turns, in all, left out one of these seats.
  [[nodiscard]] std::size_t turns_without(SeatSet seats) const;

  Game recent;

 private:
  std::string earlier_turns_;
  std::string earlier_notes_;
};

}  // namespace fairdice
