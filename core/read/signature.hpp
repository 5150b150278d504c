#pragma once

// What the signatures on a receipt and on the player's pins add to a check.

#include "reading.hpp"
#include "statement.hpp"

namespace fairdice {

// The statement, if the receipt is signed. A signature that fails is refused, and accuses nobody.
Expected<std::optional<Statement>> read_signed(const Receipt& receipt, const SignatureCheck& holds);
// What the operator told the player during the game, as far as the pin keeps it.
const Receipt& record_in(const Pin& pin);

// Compares a receipt with the record in a pin that bears on its game. Each statement is there if it is signed.
void compare_records(const Receipt& receipt, const std::optional<Statement>& stated, const Receipt& record,
                     const std::optional<Statement>& recorded, bool confirmed, Findings& findings);

}  // namespace fairdice
