#include "log_lines.hpp"

#include "../read/keys.hpp"
#include "../read/seats.hpp"
#include "../text/unicode.hpp"

namespace fairdice {
namespace {

using Parts = std::vector<std::string_view>;
enum class Holds : std::uint8_t { other, player, dice, total, shape };

constexpr std::size_t longest_title = 50;

// Any letter of any alphabet. Dashes and the glyphs of dice are none.
bool is_lettered(char32_t c) {
  const bool is_symbol = c >= U'\u2000' && c <= U'\u2bff';
  return c < 0x80 ? is_letter(static_cast<char>(c)) : c >= U'À' && !is_symbol && !is_invisible(c);
}

bool has_word(std::string_view text) {
  while (!text.empty()) {
    if (is_lettered(take_character(text))) return true;
  }
  return false;
}

bool has_number(std::string_view text) { return has_digit(text) || text.contains("\xe2\x9a"); }

// Between quotes, a separator is text.
Parts split_at(std::string_view text, std::string_view separators) {
  Parts parts;
  bool is_quoted = false;
  std::size_t start = 0;
  for (std::size_t at = 0; at <= text.size(); ++at) {
    is_quoted ^= at < text.size() && text[at] == '"';
    if (at < text.size() && (is_quoted || !separators.contains(text[at]))) continue;
    parts.push_back(unwrap(text.substr(start, at - start)));
    start = at + 1;
  }
  return parts;
}

bool is_among(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::ranges::contains(words, word);
}

Holds held_under(std::string_view header) {
  const std::string key = plain_key(header);
  if (is_among(key, {"player", "name", "who", "seat", "playername", "colour", "color"})) return Holds::player;
  if (is_among(key, {"total", "totals", "sum"})) return Holds::total;
  const std::string_view stem = std::string_view(key).substr(0, key.find_first_of("0123456789"));
  if (is_among(stem, {"roll", "rolls", "dice", "die", "result"}) || is_among(key, {"d1", "d2"})) return Holds::dice;
  return key == "shape" ? Holds::shape : Holds::other;
}

struct Header {
  std::string_view separator;
  std::vector<Holds> columns;
};

std::optional<Header> header_in(std::string_view line) {
  for (const std::string_view separator : {"\t", ";", "|", ","}) {
    const Parts cells = split_at(line, separator);
    if (cells.size() < 2 || std::ranges::any_of(cells, [](auto cell) { return !has_word(cell) && has_digit(cell); }))
      continue;
    Header header{separator, std::vector<Holds>(cells.size())};
    std::ranges::transform(cells, header.columns.begin(), held_under);
    if (std::ranges::contains(header.columns, Holds::dice) || std::ranges::contains(header.columns, Holds::total))
      return header;
  }
  return std::nullopt;
}

void read_row(const Header& header, LogLine& line) {
  const Parts cells = split_at(line.text, header.separator);
  line.is_total = !std::ranges::contains(header.columns, Holds::dice);
  for (std::size_t at = 0; at < cells.size(); ++at) {
    // A roll such as 5,4 may have spilt over its cell.
    const Holds holds = header.columns[std::min(at, header.columns.size() - 1)];
    if (holds == Holds::player) line.player = cells[at];
    if (holds == Holds::shape && read_shape_name(cells[at])) line.shape = *read_shape_name(cells[at]);
    if (holds == (line.is_total ? Holds::total : Holds::dice)) line.numbers.append(cells[at]).push_back(' ');
  }
}

// The roll is what follows the last word, or else what comes before the first. False for a heading such as "Round 3".
bool read_free_line(LogLine& line) {
  std::string before;
  const Parts cells = split_at(line.text, ",;:|\t");
  for (std::string_view cell : cells) {
    if (const auto shape = read_shape_name(cell)) {
      line.shape = *shape;
    } else if (!has_word(cell)) {
      (line.player.empty() ? before : line.numbers).append(cell).push_back(' ');
    } else {
      // A name that has a cell to itself may end in a number.
      const bool holds_roll = cell.data() == cells.back().data() && before.empty();
      std::size_t end = cell.size();
      for (std::size_t blank = cell.rfind(' '); holds_roll && blank < end && !has_word(cell.substr(blank, end - blank));
           blank = cell.rfind(' ', end - 1))
        end = blank;
      line.player = trim(cell.substr(0, end));
      line.numbers = cell.substr(end);
    }
  }
  if (!has_number(line.numbers)) line.numbers = before;
  for (const std::string_view verb : {" a", " rolled", " rolls", " threw"}) {
    if (line.player.ends_with(verb)) line.player.remove_suffix(verb.size());
  }
  const std::string key = plain_key(line.player);
  const std::string_view stem = std::string_view(key).substr(0, key.find_first_of("0123456789"));
  const bool is_count = is_among(stem, {"game", "round", "turn"});
  if (is_count || is_among(stem, {"roll", "rolls", "total", "totals"})) line.player = "";
  return !is_count || stem.size() < key.size();
}

}  // namespace

std::vector<LogLine> log_lines_in(std::string_view text) {
  std::vector<LogLine> lines;
  std::optional<Header> header;
  if (!has_word(text)) return lines;
  for (std::size_t number = 1; !text.empty(); ++number) {
    LogLine line{number, take_line(text), {}, {}, false, {}};
    if (auto found = header || number <= longest_title ? header_in(line.text) : std::nullopt) {
      // What stands above the first header is a title.
      if (!header) lines.clear();
      header = std::move(found);
    } else if (has_number(line.text)) {
      if (header) read_row(*header, line);
      if (header || read_free_line(line)) lines.push_back(std::move(line));
    }
  }
  return lines;
}

}  // namespace fairdice
