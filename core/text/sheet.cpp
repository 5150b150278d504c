#include "sheet.hpp"

#include "unicode.hpp"

namespace fairdice {
namespace {

constexpr std::size_t most_cells = 1000;
constexpr std::size_t early_rows = 50;

// Where the quote that opens `text` is closed, at the end of its cell. 0 if it is not.
std::size_t closing_quote(std::string_view text, char separator) {
  for (std::size_t at = 1; (at = text.substr(0, longest_quoted_cell).find('"', at)) != std::string_view::npos;
       at += 2) {
    if (at + 1 == text.size() || text[at + 1] == separator || text[at + 1] == '\n' || text[at + 1] == '\r') return at;
    if (text[at + 1] != '"') break;
  }
  return 0;
}

std::size_t line_length(std::string_view text) {
  // Some files have carriage returns alone, so the search for a line feed must not run to their end for every row.
  std::size_t feed = find_byte(text.substr(0, 1024), '\n');
  if (feed == 1024) feed = std::ranges::find_if(text, [](char c) { return c == '\n' || c == '\r'; }) - text.begin();
  return find_byte(text.substr(0, feed), '\r');
}

}  // namespace

void SheetRow::take(std::string_view& text, char separator) {
  cells.clear();
  unescaped.clear();
  lines = 1;
  std::size_t end = line_length(text);
  for (std::size_t at = 0; at <= end; ++at) {
    const std::size_t quoted = at < end && text[at] == '"' ? closing_quote(text.substr(at), separator) : 0;
    if (quoted == 0) {
      const std::size_t stop = cells.size() < most_cells ? find_byte(text.substr(0, end), separator, at) : end;
      cells.push_back(text.substr(at, stop - at));
      at = stop;
      continue;
    }
    std::string_view& cell = cells.emplace_back(text.substr(at + 1, quoted - 1));
    at += quoted + 1;
    if (at > end) {
      lines += std::max(std::ranges::count(cell, '\n'), std::ranges::count(cell, '\r'));
      end = at + line_length(text.substr(at));
    }
    if (!cell.contains('"')) continue;
    std::string& plain = unescaped.emplace_front();
    for (std::size_t i = 0; i < cell.size(); i += cell[i] == '"' ? 2 : 1) plain += cell[i];
    cell = plain;
  }
  text.remove_prefix(std::min(text.size(), end + (text.substr(end).starts_with("\r\n") ? 2 : 1)));
}

char separator_of(std::string_view text, const std::function<std::size_t(Cells)>& count_named) {
  const auto score = [&](char separator) {
    std::size_t best = 0;
    SheetRow row;
    std::string_view rest = text.substr(0, longest_quoted_cell);
    for (std::size_t rows = 0; rows < early_rows && !rest.empty(); ++rows) {
      row.take(rest, separator);
      std::erase_if(row.cells, is_blank);
      const std::size_t named = count_named(row.cells);
      best = std::max(best, (named > 1 ? named * most_cells : 0) + row.cells.size());
    }
    return best;
  };
  return std::ranges::max({'\t', ';', ',', '|'}, {}, score);
}

std::string in_quotes(std::span<const std::string> headers) {
  const auto first = headers.first(std::min<std::size_t>(headers.size(), 30));
  return joined(first, ", ", [](const std::string& header) { return "“" + excerpt(header) + "”"; });
}

}  // namespace fairdice
