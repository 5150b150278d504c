#pragma once

// Saved states. Each is its parts, joined by colons, and a checksum.

#include <variant>

#include "../kernel/link.hpp"
#include "../read/game.hpp"

namespace fairdice {

std::string with_checksum(const std::vector<std::string>& parts);
// Empty if the text is damaged.
std::vector<std::string_view> saved_parts(std::string_view saved);
// A whole state with this between its parts: '|' while it is one part of another state, and otherwise ':'.
std::string separated_by(char separator, std::string_view saved);

// A part may hold named values, joined as in a link. One that is empty or 0 is left out, and a list repeats its name.
struct SavedField {
  const char* key;
  std::variant<std::string*, bool*, unsigned*, unsigned long*, unsigned long long*, std::vector<std::string>*,
               std::vector<unsigned>*>
      place;
};
using SavedFields = std::vector<SavedField>;

std::string write_fields(const SavedFields& fields);
void read_fields(std::string_view saved, const SavedFields& fields);

// A message or a record, with its notes.
std::string saved_game(const Game& game);
std::optional<Game> resumed_game(std::string_view saved);

// A game whose earlier turns stay as text, so that a turn costs no more late in the game than early.
class LongGame {
 public:
  // It is empty if the text cannot be read.
  static LongGame resume(std::string_view saved);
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
