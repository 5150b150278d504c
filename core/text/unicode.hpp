#pragma once

#include "bytes.hpp"

namespace fairdice {

// Removes the first character from `text`. A byte that is not UTF-8 stands for itself, as in Latin-1.
char32_t take_character(std::string_view& text);
// Starts at the byte-order mark.
std::string from_utf16(Bytes file);
std::size_t count_characters(std::string_view text);

bool is_space(char32_t c);
// Drawn as nothing: controls, zero-width characters, direction marks, fillers.
bool is_invisible(char32_t c);
bool is_quote(char32_t c);

// Without the spaces and invisible characters around it.
std::string_view trim(std::string_view text);
// The same, and without the quotes around it.
std::string_view unwrap(std::string_view text);
inline bool is_blank(std::string_view text) { return unwrap(text).empty(); }
// Without any space or invisible character.
std::string squeeze(std::string_view text);

// Whether two texts that look like this one could differ: outer spaces, odd spaces, invisible characters.
bool has_hidden(std::string_view text);
// Whether any character could pass for another. Only known kinds are let through, and no word that mixes alphabets.
bool has_look_alikes(std::string_view text);
// Whether decoding left a replacement character in it.
inline bool is_undecodable(std::string_view text) { return text.contains("\uFFFD"); }
// Without hidden characters, or the quotes around it.
std::string cleaned(std::string_view text);
// Odd spaces made plain and invisible characters removed.
std::string without_hidden(std::string_view text);
// Hidden characters drawn as \u{…}. Safe to print in a terminal.
std::string escape_hidden(std::string_view text);
// The start of a text, escaped, for quoting in a message.
std::string excerpt(std::string_view text);
// The first `count` characters.
std::string_view first_characters(std::string_view text, std::size_t count);

}  // namespace fairdice
