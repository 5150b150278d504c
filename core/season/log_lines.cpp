#include "log_lines.hpp"

#include "../read/keys.hpp"
#include "../read/seats.hpp"
#include "../text/unicode.hpp"

namespace fairdice {
namespace {

using Parts = std::vector<std::string_view>;
enum class Holds : std::uint8_t { other, player, dice, total, shape, count, own_rolls };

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
    if (at < text.size() && text[at] == '"') is_quoted = !is_quoted;
    if (at < text.size() && (is_quoted || !separators.contains(text[at]))) continue;
    parts.push_back(unwrap(text.substr(start, at - start)));
    start = at + 1;
  }
  return parts;
}

// What a header or a label stands for. It may end in a number, as "Die 1".
Holds named_by(std::string_view label) {
  const std::string key = plain_key(label);
  const std::string_view stem = std::string_view(key).substr(0, key.find_first_of("0123456789"));
  const auto is_among = [stem](std::initializer_list<std::string_view> words) {
    return std::ranges::contains(words, stem);
  };
  if (stem == key && is_among({"player", "name", "who", "seat", "playername", "colour", "color"})) return Holds::player;
  if (is_among({"total", "totals", "sum"})) return Holds::total;
  if (is_among({"roll", "rolls", "dice", "die", "result"}) || (stem == "d" && key != stem)) return Holds::dice;
  if (is_among({"game", "round", "turn", "#"})) return Holds::count;
  return key == "shape" ? Holds::shape : Holds::other;
}

struct Header {
  std::string_view separator;
  Parts names;
  // Empty where no name is known, and the lines below are read as free ones.
  std::vector<Holds> columns;
};

// One whose names say nothing is known only by the `first_row` below it.
std::optional<Header> header_in(std::string_view line, std::string_view first_row) {
  const auto is_bare = [](std::string_view cell) { return !has_word(cell) && has_number(cell); };
  for (const std::string_view separator : {"\t", ";", "|", ","}) {
    Header header{separator, split_at(line, separator), {}};
    if (std::ranges::count_if(header.names, has_word) < 2 || std::ranges::any_of(header.names, is_bare)) continue;
    for (const std::string_view name : header.names) header.columns.push_back(named_by(name));
    if (std::ranges::contains(header.columns, Holds::dice) || std::ranges::contains(header.columns, Holds::total))
      return header;
    const Parts cells = split_at(first_row, separator);
    if (cells.size() != header.names.size() || std::ranges::none_of(cells, is_bare)) continue;
    // Names above numbers are those of the players, unless a player's name comes before two such numbers.
    const auto is_name = [](std::string_view cell) { return has_word(cell) && !is_digit(cell.front()); };
    const auto numbers = std::ranges::find_if(cells, is_name) - cells.begin();
    for (std::size_t at = 0; at < cells.size(); ++at) {
      if (header.columns[at] == Holds::other && !is_name(cells[at])) header.columns[at] = Holds::own_rolls;
    }
    if (numbers < 2) header.columns.clear();
    return header;
  }
  return std::nullopt;
}

void read_row(const Header& header, LogLine line, std::vector<LogLine>& lines) {
  const Parts cells = split_at(line.text, header.separator);
  line.is_total =
      std::ranges::contains(header.columns, Holds::total) && !std::ranges::contains(header.columns, Holds::dice);
  for (std::size_t at = 0; at < cells.size(); ++at) {
    // A roll such as 5,4 may have spilt over its cell.
    const std::size_t place = std::min(at, header.columns.size() - 1);
    const Holds holds = header.columns[place];
    if (holds == Holds::player) line.player = cells[at];
    if (holds == Holds::shape && read_shape_name(cells[at])) line.shape = *read_shape_name(cells[at]);
    if (holds == (line.is_total ? Holds::total : Holds::dice)) line.numbers.append(cells[at]).push_back(' ');
    if (holds == Holds::own_rolls && !cells[at].empty())
      lines.push_back({line.number, line.text, header.names[place], std::string(cells[at]), false, {}});
  }
  if (!trim(line.numbers).empty()) lines.push_back(std::move(line));
}

// A cell's words, with what stands before and after them.
struct Worded {
  std::string_view before;
  std::string_view name;
  std::string_view after;
  bool has_inner_number = false;
};

Worded words_in(std::string_view cell) {
  Worded parts;
  std::size_t start = cell.size();
  std::size_t end = 0;
  for (std::size_t at = 0; at < cell.size();) {
    const std::string_view word = cell.substr(at, cell.find(' ', at) - at);
    const bool is_of_name = lower_case(cell.substr(std::min(start, at), at - std::min(start, at))) == "player ";
    if (has_word(word) || is_of_name) {
      parts.has_inner_number |= start < at && has_number(cell.substr(end, at - end)) && !is_of_name;
      start = std::min(start, at);
      end = at + word.size();
    }
    at += word.size() + 1;
  }
  parts.before = cell.substr(0, start);
  parts.name = cell.substr(start, end - start);
  parts.after = cell.substr(end);
  return parts;
}

// A chat puts the time first, in brackets or before a dash.
std::string_view without_stamp(std::string_view text) {
  const std::size_t end = trim(text).starts_with('[') ? text.find(']') : text.find(" - ");
  const bool is_stamp = end != std::string_view::npos && text.substr(0, end).contains(':') && !text.empty() &&
                        !is_letter(text.front()) && has_word(text.substr(end));
  return is_stamp ? text.substr(end + 2) : text;
}

// The roll is what follows the last word, or else what comes before the first. A line with numbers in a third place
// is left with no roll, and so is refused. False for a heading such as "Round 3".
bool read_free_line(LogLine& line) {
  std::string before;
  bool is_unclear = false;
  const Parts cells = split_at(without_stamp(line.text), ",;:|\t");
  for (const std::string_view cell : cells) {
    if (const auto shape = read_shape_name(cell)) {
      line.shape = *shape;
    } else if (!has_word(cell)) {
      (line.player.empty() ? before : line.numbers).append(cell).push_back(' ');
    } else {
      const Worded words = words_in(cell);
      is_unclear |= words.has_inner_number || (has_number(line.numbers) && named_by(line.player) != Holds::count);
      // A name that has a cell to itself may end in a number.
      const bool holds_roll = cell.data() == cells.back().data() && before.empty();
      before.append(words.before);
      line.player = holds_roll ? words.name : cell.substr(words.before.size());
      line.numbers = holds_roll ? words.after : "";
    }
  }
  if (!has_number(line.numbers)) line.numbers = before;
  for (const std::string_view verb : {" a", " an", " rolled", " rolls", " threw", " got"}) {
    if (line.player.ends_with(verb)) line.player.remove_suffix(verb.size());
  }
  const Holds label = named_by(line.player);
  const bool is_heading = label == Holds::count && !has_digit(line.player) && read_number(trim(line.numbers), 9999);
  if (label == Holds::count || label == Holds::dice || label == Holds::total) line.player = "";
  if (is_unclear) line.numbers.clear();
  return !is_heading || is_unclear;
}

std::vector<LogLine> read_free_lines(std::vector<LogLine> all) {
  std::vector<LogLine> lines;
  for (LogLine& line : all) {
    // "Red: double six" is a roll that cannot be read, once Red is known to play.
    const auto is_theirs = [&line](const LogLine& earlier) {
      const Parts cells = split_at(line.text, ",;:|\t");
      return cells.size() > 1 && !cells.back().empty() && same_name(earlier.player, cells.front());
    };
    const auto recent = std::span(lines).last(std::min<std::size_t>(lines.size(), 8));
    if (has_number(line.text) ? read_free_line(line) : std::ranges::any_of(recent, is_theirs))
      lines.push_back(std::move(line));
  }
  // A title with a date, as "Catan 12/10", looks like a player who never rolls again.
  const auto turns_of = [&lines](std::size_t at) {
    return std::ranges::count(lines, lines[at].player, &LogLine::player);
  };
  if (lines.size() > 8 && !lines.front().player.empty() && turns_of(0) == 1 && turns_of(1) > 2 &&
      lines.front().numbers.size() < 12)
    lines.erase(lines.begin());
  return lines;
}

}  // namespace

std::vector<LogLine> log_lines_in(std::string_view text) {
  std::vector<LogLine> all;
  if (!has_word(text)) return all;
  for (std::size_t number = 1; !text.empty(); ++number) {
    const std::string_view line = take_line(text);
    if (has_word(line) || has_number(line)) all.push_back({number, line, {}, {}, false, {}});
  }
  std::optional<Header> header;
  std::size_t top = 0;
  for (bool is_first = true; top + 1 < all.size() && top < longest_title; ++top) {
    header = header_in(all[top].text, is_first ? all[top + 1].text : "");
    if (header) break;
    is_first = is_first && !has_number(all[top].text);
  }
  if (header && header->columns.empty()) all.erase(all.begin() + static_cast<std::ptrdiff_t>(top));
  if (!header || header->columns.empty()) return read_free_lines(std::move(all));

  std::vector<LogLine> lines;
  for (std::size_t at = 0; at < all.size(); ++at) {
    // Sheets are joined end to end, each with its own header.
    if (auto next = at > top ? header_in(all[at].text, "") : std::nullopt) {
      header = std::move(next);
    } else if (at > top || (at < top && split_at(all[at].text, header->separator).size() == header->names.size())) {
      all[at].may_be_title = at < top;
      read_row(*header, std::move(all[at]), lines);
    }
  }
  return lines;
}

}  // namespace fairdice
