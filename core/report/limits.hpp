#pragma once

#include "../kernel/game.hpp"

namespace fairdice::limit {

inline constexpr std::size_t seed_bytes = 4096;
inline constexpr std::size_t rolls = 10'000'000;
// Dice in one receipt, over all its rolls.
inline constexpr std::size_t cells = 100'000'000;
inline constexpr std::size_t dice = most_dice;
inline constexpr std::size_t sides = most_sides;
inline constexpr std::size_t seats = most_seats;
inline constexpr std::size_t seat_shapes = 32;
inline constexpr std::size_t name_bytes = 100;
inline constexpr std::size_t table_bytes = std::size_t{2} << 20U;
// What a dealer rolls for one table, which at four characters a die still fits in those bytes.
inline constexpr std::size_t table_dice = 500'000;
inline constexpr std::size_t note_bytes = 200;
// Room for every turn of a live game, with its note.
inline constexpr std::size_t turns_bytes = std::size_t{8} << 20U;
inline constexpr std::uint64_t index = highest_index;
inline constexpr std::size_t match_bytes = std::size_t{32} << 20U;
inline constexpr std::size_t season_rolls = 10'000'000;
inline constexpr std::size_t log_players = 100;
inline constexpr std::size_t log_shapes = 64;
// Between two seeds of a hash chain that a history shows.
inline constexpr std::size_t skipped_links = 1000;
inline constexpr std::size_t match_games = 10'000;
inline constexpr std::size_t file_bytes = std::size_t{256} << 20U;
// As text, the most rolls fill about half of this.
inline constexpr std::size_t receipt_bytes = std::size_t{128} << 20U;
inline constexpr std::size_t events = 2'000'000;
inline constexpr std::size_t history_rows = 5'000'000;
inline constexpr std::size_t unreadable_rows = 100'000;
// Different headers, or sets of keys, in one history.
inline constexpr std::size_t sheets = 10'000;

}  // namespace fairdice::limit
