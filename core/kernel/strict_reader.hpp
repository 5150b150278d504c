#pragma once

// Reads the one written form of a game under our own formula: its link, as we write it. It mends nothing.

#include "account.hpp"

namespace fairdice {

// The settings that a link leaves out.
inline constexpr auto own_defaults = std::to_array<std::pair<Term, std::string_view>>({
    {&Receipt::scheme, "fairdice"},
    {&Receipt::first_index, "0"},
    {&Receipt::commit_over, "text"},
    {&Receipt::dice, "2"},
    {&Receipt::sides, "6"},
});

struct WrittenLink {
  // With every setting spelt out.
  Account account;
  // It has a `check`, which holds, and was not written from typed values.
  bool intact = false;
  // If it has a signature, the text that this must be of.
  std::string statement;
};

// `fragment` is what follows the "#". None for anything else, however clear its meaning.
std::optional<WrittenLink> read_strictly(std::string_view fragment);

}  // namespace fairdice
