#include "pieces.hpp"

#include "../report/codes.hpp"
#include "../report/limits.hpp"
#include "../text/unicode.hpp"

namespace fairdice {

void PieceReader::start_file(SheetReader& rows) {
  if (held_.starts_with("\uFEFF")) held_.erase(0, 3);
  const std::string_view text = trim(held_);
  const std::string_view inner = trim(text.substr(text.empty() ? 0 : 1));
  const bool is_json =
      text.starts_with('{') || (text.starts_with('[') && (inner.empty() || inner[0] == '{' || inner[0] == ']'));
  format_ = Format::sheet;
  if (is_json) format_ = is_json_lines(text) ? Format::json_lines : Format::json;
  if (!is_json) rows.start_file(text);
}

Expected<void> PieceReader::read(std::string_view piece, bool is_last, SheetReader& rows) {
  // Columns may have to be found by what they hold, and the newest bets often have no seed yet.
  constexpr std::size_t longest_searched = std::size_t{1} << 24U;
  if (held_.size() + piece.size() > limit::file_bytes)
    return refuse(code::too_long, {{"field", counts_entries() ? "JSON file" : "file"}, {"limit", limit::file_bytes}});
  held_ += piece;
  if (!is_last && held_.size() < (wanted_ > 0 ? wanted_ : longest_searched)) return {};
  if (wanted_ == 0) start_file(rows);

  std::string_view rest = held_;
  Expected<void> done;
  if (format_ == Format::sheet) {
    done = rows.read(rest, is_last);
  } else if (is_last || format_ == Format::json_lines) {
    const std::string_view whole = is_last ? rest : rest.substr(0, rest.rfind('\n') + 1);
    done = read_json_rows(whole, format_ == Format::json_lines, rows);
    rest.remove_prefix(whole.size());
  }
  if (rest.size() < held_.size()) std::string(rest).swap(held_);
  // So a very long row is not gone through again for each piece.
  wanted_ = is_last ? 0 : (2 * held_.size()) + 1;
  return done;
}

}  // namespace fairdice
