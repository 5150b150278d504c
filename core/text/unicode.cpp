#include "unicode.hpp"

#include "unicode_tables.hpp"

namespace fairdice {
namespace {

using namespace unicode;

constexpr char32_t emoji_style = 0xfe0f;
constexpr char32_t joiner = 0x200d;
constexpr char32_t keycap = 0x20e3;

// Where each range starts and stops. These pass for nothing on a keyboard: Latin letters with accents, the accents
// themselves, Japanese, Chinese and Korean, and the flags and skin tones of emoji.
constexpr auto unmistakable = std::to_array<char32_t>(
    {0xc0,  0xd7,  0xd8,  0xf7,   0xf8,   0x132,  0x134,      0x17f,  0x1a0,  0x1b1,   0x218,
     0x21c, 0x300, 0x370, 0x1e00, 0x1efa, keycap, keycap + 1, 0x3041, 0xd7a4, 0x1f1e6, 0x1f400});
// Greek, Cyrillic, and the other alphabets up to Georgian.
constexpr auto alphabets = std::to_array<char32_t>({0x386, 0x1100});
// Their letters and digits that pass for Latin ones.
constexpr std::u32string_view latin_twins =
    U"аеорсухіјѕԁһԛԝгпьѵӏзбАВЕКМНОРСТУХІЈЅЗЬӀԚԜαικνορυγσϲϳϱΑΒΕΖΗΙΚΜΝΟΡΤΥΧϹօոսհցզքաՕՍՏ"
    U"\u05d5\u05df\u05e1\u0627\u0647\u0661\u0665\u06be\u06c1\u06d5\u06f1\u06f5\u0966\u09e6\u0e50\u101d\u1040\u10ff";

bool within(std::span<const char32_t> edges, char32_t c) {
  return c >= edges.front() && (std::ranges::upper_bound(edges, c) - edges.begin()) % 2 == 1;
}

bool is_plain_ascii(char32_t c) { return c > ' ' && c < 0x7f; }

void append(std::string& text, char32_t c) {
  const unsigned trailing =
      static_cast<unsigned>(c >= 0x80) + static_cast<unsigned>(c >= 0x800) + static_cast<unsigned>(c >= 0x10000);
  constexpr std::array<unsigned, 4> lead{0x00, 0xc0, 0xe0, 0xf0};
  text += static_cast<char>(lead[trailing] | (c >> (6 * trailing)));
  for (unsigned i = trailing; i-- > 0;) text += static_cast<char>(0x80U | ((c >> (6 * i)) & 0x3fU));
}

struct Glyph {
  char32_t character = 0;
  bool is_invisible = false;
  // Its bytes in the text.
  std::size_t begin = 0;
  std::size_t end = 0;

  [[nodiscard]] bool is_blank() const { return is_invisible || is_space(character); }
};

// Moves on to the text's next character, if it has one. The joiners and selectors that spell an emoji count as visible.
bool advance(Glyph& glyph, std::string_view text) {
  std::string_view rest = text.substr(glyph.end);
  if (rest.empty()) return false;
  const bool after_style = glyph.character == emoji_style;
  const bool after_picture = within(pictures, glyph.character) || (after_style && !glyph.is_invisible);
  const char32_t c = take_character(rest);
  glyph = {c, is_invisible(c), glyph.end, text.size() - rest.size()};
  const auto next = [&rest] { return rest.empty() ? 0 : take_character(rest); };
  if (c == emoji_style) glyph.is_invisible = (!after_picture || after_style) && next() != keycap;
  if (c == joiner) glyph.is_invisible = !after_picture || !within(pictures, next());
  return true;
}

std::string_view strip(std::string_view text, bool quotes) {
  // A whole file may come, which ends in a line break. That must not cost a walk through all of it.
  const auto is_padding = [](char c) { return c == ' ' || c == '\n' || c == '\r'; };
  while (!text.empty() && is_padding(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_padding(text.back())) text.remove_suffix(1);
  const auto stays = [quotes](char32_t c) { return is_plain_ascii(c) && !(quotes && is_quote(c)); };
  if (text.empty() || (stays(bytes_of(text).front()) && stays(bytes_of(text).back()))) return text;
  std::size_t begin = text.size();
  std::size_t end = text.size();
  for (Glyph glyph; advance(glyph, text);) {
    if (glyph.is_blank() || (quotes && is_quote(glyph.character))) continue;
    begin = std::min(begin, glyph.begin);
    end = glyph.end;
  }
  return text.substr(begin, end - begin);
}

void append_escape(std::string& text, char32_t c) {
  std::array<std::uint8_t, 4> bytes{};
  store_big_endian<std::uint32_t>(bytes.data(), c);
  const std::string hex = to_hex(bytes);
  text += "\\u{" + hex.substr(std::min<std::size_t>(hex.find_first_not_of('0'), 6)) + "}";
}

}  // namespace

char32_t take_character(std::string_view& text) {
  const Bytes bytes = bytes_of(text);
  const unsigned lead = bytes[0];
  const std::size_t trailing = static_cast<std::size_t>(lead >= 0xc2) + static_cast<std::size_t>(lead >= 0xe0) +
                               static_cast<std::size_t>(lead >= 0xf0);
  bool well_formed = trailing > 0 && trailing < bytes.size() && lead <= 0xf4;
  char32_t c = lead & (0x3fU >> trailing);
  for (std::size_t i = 1; well_formed && i <= trailing; ++i) {
    well_formed = (bytes[i] & 0xc0U) == 0x80;
    c = (c << 6U) | (bytes[i] & 0x3fU);
  }
  text.remove_prefix(well_formed ? trailing + 1 : 1);
  return well_formed ? c : lead;
}

std::string from_utf16(Bytes file) {
  const std::size_t high = file[0] == 0xff ? 1 : 0;
  std::string text;
  const auto unit_at = [&](std::size_t at) -> char32_t {
    return at + 1 < file.size() ? (file[at + high] * 256U) + file[at + 1 - high] : 0;
  };
  for (std::size_t at = 2; at + 1 < file.size(); at += 2) {
    char32_t c = unit_at(at);
    if (c >> 10U == 0x36 && unit_at(at + 2) >> 10U == 0x37) {  // A high surrogate, then a low one.
      at += 2;
      c = 0x10000 + ((c & 0x3ffU) << 10U) + (unit_at(at) & 0x3ffU);
    }
    append(text, c >= 0xd800 && c < 0xe000 ? U'\uFFFD' : c);
  }
  return text;
}

std::size_t count_characters(std::string_view text) {
  return std::ranges::count_if(bytes_of(text), [](std::uint8_t byte) { return (byte & 0xc0U) != 0x80; });
}

bool is_space(char32_t c) { return !is_plain_ascii(c) && within(spaces, c); }
bool is_invisible(char32_t c) { return !is_plain_ascii(c) && within(invisibles, c); }
bool is_quote(char32_t c) {
  return c == '"' || c == '\'' || c == '`' || c == U'«' || c == U'»' || (c >= U'‘' && c <= U'‟');
}

std::string_view trim(std::string_view text) { return strip(text, false); }
std::string_view unwrap(std::string_view text) { return strip(text, true); }

std::string squeeze(std::string_view text) {
  if (std::ranges::all_of(bytes_of(text), is_plain_ascii)) return std::string(text);
  std::string kept;
  while (!text.empty()) {
    const char32_t c = take_character(text);
    if (!is_space(c) && !is_invisible(c)) append(kept, c);
  }
  return kept;
}

bool has_hidden(std::string_view text) {
  return !std::ranges::all_of(bytes_of(text), is_plain_ascii) && without_hidden(text) != text;
}

bool has_look_alikes(std::string_view text) {
  const bool has_latin = std::ranges::any_of(text, is_letter);
  char32_t block = 0;
  // Of the word so far.
  bool is_latin = false;
  bool is_foreign = false;
  bool could_be_latin = true;
  while (!text.empty()) {
    const char32_t c = take_character(text);
    if (within(alphabets, c)) {
      // One other alphabet at most. Each lies within 256 code points.
      if (block != 0 && block != c >> 8U) return true;
      block = c >> 8U;
      is_foreign = true;
      could_be_latin &= latin_twins.contains(c);
    } else if (c >= 0x80 && !within(unmistakable, c) && !within(pictures, c) && !is_space(c) && !is_invisible(c)) {
      return true;
    }
    is_latin |= c < 0x80 && is_letter(static_cast<char>(c));
    if (!text.empty() && (c >= 0x80 || is_alphanumeric(static_cast<char>(c)))) continue;
    if (is_foreign && (is_latin || (has_latin && could_be_latin))) return true;
    is_latin = is_foreign = false;
    could_be_latin = true;
  }
  return false;
}

std::string cleaned(std::string_view text) {
  return std::string(unwrap(has_hidden(text) ? without_hidden(text) : text));
}

std::string without_hidden(std::string_view text) {
  std::string kept;
  text = trim(text);
  for (Glyph glyph; advance(glyph, text);) {
    if (!glyph.is_invisible) append(kept, glyph.is_blank() ? U' ' : glyph.character);
  }
  return kept;
}

std::string escape_hidden(std::string_view text) {
  const std::string_view inner = trim(text);
  const auto begin = static_cast<std::size_t>(inner.data() - text.data());
  std::string drawn;
  for (Glyph glyph; advance(glyph, text);) {
    const bool inner_space = glyph.character == ' ' && glyph.begin >= begin && glyph.end <= begin + inner.size();
    (glyph.is_blank() && !inner_space ? append_escape : append)(drawn, glyph.character);
  }
  return drawn;
}

std::string_view first_characters(std::string_view text, std::size_t count) {
  std::string_view rest = text;
  for (; count > 0 && !rest.empty(); --count) take_character(rest);
  return text.substr(0, text.size() - rest.size());
}

std::string excerpt(std::string_view text) {
  const std::string_view start = first_characters(text, 40);
  return escape_hidden(start) + (start == text ? "" : "…");
}

}  // namespace fairdice
