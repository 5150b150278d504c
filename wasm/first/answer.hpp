#pragma once

// What the kernel can say of a link by itself. It answers only where the full module is sure to say the same, and
// tests/fuzz/first.cpp holds it to that.

#include "kernel/link.hpp"
#include "kernel/strict_reader.hpp"

namespace fairdice {

struct WrongRoll {
  // Both count from 1. The seat is 0 in a game with one seed.
  std::size_t seat = 0;
  std::size_t number = 0;
  std::string seat_name;
  Shape shape;
  std::string shown;
  std::string derived;
};

struct FirstAnswer {
  std::size_t checked = 0;
  std::size_t seats = 0;
  // Those that are not the defaults.
  std::vector<Entry> settings;
  // Without one, the game is proved. With one, it would be but for that roll, and the link is intact.
  std::optional<WrongRoll> wrong;
  // The page wrote the link from typed values.
  bool is_typed = false;
  // If the link is signed, the answer stands only if this signature holds.
  std::string key;
  std::string statement;
  std::string signature;
};

std::optional<FirstAnswer> first_answer(std::string_view fragment);

}  // namespace fairdice
