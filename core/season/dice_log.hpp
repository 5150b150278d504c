#pragma once

// Any game's rolls, with who made each where that is known.

#include "../kernel/receipt.hpp"
#include "../kernel/rolls.hpp"
#include "../report/finding.hpp"

namespace fairdice {

class DiceLog {
 public:
  // The rolls of one shape, in their order.
  struct Sequence {
    Rolls rolls;
    // For each roll, its player's place among the names.
    std::vector<std::uint8_t> players;
  };

  // A receipt's rolls or totals, a table's, or a live game's.
  static Expected<DiceLog> of_receipt(const Receipt& receipt);
  // A bare list of rolls or of totals, or lines of a player and a roll, with or without a header.
  static Expected<DiceLog> of_text(std::string_view text, Shape shape);

  [[nodiscard]] const std::vector<std::string>& names() const { return names_; }
  [[nodiscard]] const std::vector<Sequence>& sequences() const { return sequences_; }

  Expected<void> add(std::string_view name, const Rolls& rolls);

 private:
  static Expected<DiceLog> of_list(const Rolls& rolls);

  std::vector<std::string> names_;
  std::vector<Sequence> sequences_;
};

}  // namespace fairdice
