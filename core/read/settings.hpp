#pragma once

#include "../formulas/roller.hpp"
#include "../report/verdict.hpp"

namespace fairdice {

// Those that have defaults, in the order that a verdict names them.
inline constexpr std::array setting_terms{&Receipt::scheme, &Receipt::first_index, &Receipt::commit_over,
                                          &Receipt::dice, &Receipt::sides};

// Some receipts name their formula in words under the same key. Those are no description.
bool is_description(std::string_view formula);
Derivation default_settings(const Formula& formula);
// The receipt's settings, with its seeds as they stand. Also holds every field to its limit.
Expected<Derivation> read_settings(const Receipt& receipt);
Expected<Index> read_index(const Formula& formula, std::string_view text);
// A receipt that states the seeds and every setting, defaults too.
Receipt spell_out(const Derivation& derivation);
// The settings of a receipt that names this formula and no more. The scheme is our own.
Receipt default_terms(const Formula& formula);
// The derivation as the kernel takes it. `length` is about how many rolls will be asked for.
Dice dice_of(const Derivation& derivation, std::size_t length = 0);

// For rolling, which needs a server seed that the formula can use.
Expected<Derivation> read_derivation(const Receipt& receipt);
// Refuses a salt that is missing, and a field that is not the hex or the number that the formula takes.
Expected<void> check_fields(const Derivation& derivation);
std::size_t most_rolls(Shape shape);
// Refuses `count` rolls from `first` if they pass a limit.
Expected<void> check_extent(Index first, std::uint64_t count, Shape shape);

}  // namespace fairdice
