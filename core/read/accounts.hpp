#pragma once

// From what was read, to the accounts that the kernel pools and proves.

#include "reading.hpp"

namespace fairdice {

// One for each source, in their order. That of a source which is absent states nothing.
struct Accounts : std::array<Account, source_count> {
  Account& of(Source source) { return (*this)[static_cast<std::size_t>(source)]; }
  [[nodiscard]] const Account& of(Source source) const { return (*this)[static_cast<std::size_t>(source)]; }
};

// `derivation` is the receipt's, in some spelling or with some slip mended. `listed` are the receipt's own rolls.
Accounts accounts_of(const Reading& reading, const Derivation& derivation, bool confirmed,
                     std::vector<Shown> listed = {});

// For rolls that nothing else gives an account of, such as a history's bets.
std::optional<Proof> prove_alone(const std::string& commitment, const Derivation& derivation, Rolls rolls);

}  // namespace fairdice
