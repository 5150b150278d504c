#pragma once

// From a receipt's text to a game, and back.

#include "../kernel/writer.hpp"
#include "../report/finding.hpp"

namespace fairdice {

// Which formula a receipt names. A witness passes one that knows only ours, and so carries no other.
using SchemeReader = Expected<std::shared_ptr<const Scheme>> (*)(const Receipt& receipt);
Expected<std::shared_ptr<const Scheme>> read_scheme(const Receipt& receipt);

bool is_live(const Receipt& receipt);

// Every field is held to its limit. The seeds stay as they are written, and so does a commitment that is no hash.
Expected<Terms> read_terms(const Receipt& receipt, SchemeReader scheme_reader = read_scheme);
// `usual` is where the formula starts.
Expected<Index> read_index(Index usual, std::string_view text);
// That of the receipt's own list, which may hold totals.
Shape listed_shape(const Receipt& receipt, const Terms& terms);

// All but the list of a game with one seed, which a slip may yet read in another way.
Expected<Game> read_without_list(const Receipt& receipt, SchemeReader scheme_reader = read_scheme);
// All of it, exactly as an operator signs it. `shape` is that of the list, where the receipt has no setting to tell it.
Expected<Game> read_game(const Receipt& receipt, SchemeReader scheme_reader = read_scheme,
                         std::optional<Shape> shape = std::nullopt);
// Once the seed is revealed, a game that lists rolls lists them all. Until then, nothing rests on a seat's seed.
void settle_reveal(Game& game);

// Adds a live game's turns, its ask and its end. A refusal names the turn.
Expected<void> read_turns(const Receipt& receipt, Game& game);
// A turn's own text, if it is short enough.
Expected<std::string> read_note(std::string_view text);

// For programs: a live game's turns are JSON, with their notes.
Receipt write_receipt(const Game& game);
// `page_url` with the receipt as its fragment. `typed` marks values that somebody typed in.
Expected<std::string> write_link(Receipt receipt, std::string_view page_url, bool typed = false);

}  // namespace fairdice
