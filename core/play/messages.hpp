#pragma once

// A message is the house's whole receipt so far, under our own formula. Here a setting that is left out has its
// default, and every roll is exactly as it was derived.

#include "../read/live.hpp"

namespace fairdice {

// With every setting spelt out. Its signature is not checked.
Expected<Account> read_message(const Receipt& receipt);
// Without the settings that are at their defaults.
Receipt write_message(const Account& account, Spelling spelling = Spelling::json);
// The text that its signature must be of.
std::string statement_in(Account account);

// As one part of a saved state, with its notes.
std::string saved_account(const Account& account);
std::optional<Account> resumed_account(std::string_view saved);

}  // namespace fairdice
