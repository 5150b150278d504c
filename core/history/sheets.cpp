#include "sheets.hpp"

#include <functional>

#include "../read/keys.hpp"
#include "../read/roll_list.hpp"
#include "../report/codes.hpp"
#include "../report/limits.hpp"
#include "../text/unicode.hpp"

namespace fairdice {
namespace {

constexpr std::size_t longest_preamble = 50;
constexpr std::size_t most_columns = 1000;
// For finding columns by what they hold: the rows that are looked at, under how many headers, and the rows shown back.
constexpr std::size_t sampled_rows = 12;
constexpr std::size_t most_searched_sheets = 8;
constexpr std::size_t most_searched_headers = 4;
constexpr std::size_t mapped_rows = 3;

void split(std::string_view text, char separator, std::vector<std::string_view>& cells) {
  cells.clear();
  for (std::size_t at = 0; at <= text.size(); at += cells.back().size() + 1)
    cells.push_back(text.substr(at, cells.size() < most_columns ? find_byte(text, separator, at) - at : text.size()));
}

bool is_empty(std::string_view cell) { return trim(cell).empty(); }

bool is_total(std::string_view cell) {
  constexpr auto words = std::to_array<std::string_view>({"total", "totals", "grandtotal", "subtotal", "sum", "summe",
                                                          "gesamt", "totale", "totaal", "toplam", "итого", "Итого"});
  return !has_digit(cell) && std::ranges::find(words, plain_key(cell)) != words.end();
}

bool has_seeds(const Row& row) {
  return std::ranges::any_of(
      std::array{Column::commitment, Column::server_seed, Column::client_seed}, [&row](Column column) {
        return std::ranges::any_of(row.cells[column], is_alphanumeric) && !is_total(row.cells[column]);
      });
}

bool is_bare_number(std::string_view cell) {
  return has_digit(cell) && trim(cell).find_first_not_of("0123456789.,") == std::string_view::npos;
}

// A title or a footnote has words, and perhaps a date. A bet has a bare result, or a number among several cells.
bool could_be_bet(Cells cells) {
  std::string joined;
  for (const std::string_view cell : cells) joined.append(cell.substr(0, 500)).push_back(' ');
  const bool worded =
      std::ranges::any_of(joined, [](char c) { return is_letter(c) || static_cast<std::uint8_t>(c) > 0x7f; });
  const bool wide = std::ranges::count_if(cells, std::not_fn(is_empty)) >= 3;
  return (!worded && could_hold_roll(joined)) || std::ranges::any_of(cells, [wide](std::string_view cell) {
           cell = trim(cell);
           const bool is_number = is_bare_number(cell);
           const bool is_result =
               is_number && std::ranges::count_if(cell, [](char c) { return c == '.' || c == ','; }) == 1;
           return is_result || (wide && is_number) ||
                  ((cell.size() < 10 || cell.size() > 128) && could_hold_roll(cell));
         });
}

// Beside three names of fields, a cell such as "Vol 24h" is one more name.
bool is_header(Cells cells, const Chosen& chosen) {
  if (std::ranges::any_of(cells, is_bare_number) && could_be_bet(cells)) return false;
  const std::size_t named = count_named(cells, chosen);
  return named >= 3 || (named == 2 && !could_be_bet(cells));
}

std::unexpected<Finding> conflict(Column column, std::string_view header, std::string_view other) {
  return refuse(code::conflicting_keys,
                {{"field", key_of(column)}, {"key", excerpt(header)}, {"otherKey", excerpt(other)}});
}

// ="007" is how exports stop a spreadsheet from reading a seed as a number.
std::string_view as_text(std::string_view cell) {
  return cell.size() > 2 && cell.starts_with("=\"") && cell.ends_with('"') ? cell.substr(2, cell.size() - 3) : cell;
}

// Of several, the latest: another may be the day that the account was opened. A date and a time may have a column each.
Timestamp time_in(Cells cells, std::span<const std::size_t> places) {
  Timestamp latest;
  for (const std::size_t place : places) {
    const Timestamp time = place < cells.size() ? read_time(cells[place]) : Timestamp{};
    if (!latest.is_known() || latest.is_before(time)) latest = time;
  }
  if (latest.is_known() || places.size() != 2 || places.back() >= cells.size()) return latest;
  const auto joined = [cells](std::size_t date, std::size_t clock) {
    return read_time(std::string(cells[date]).append(" ").append(cells[clock]));
  };
  return cells[places[0]].contains(':') ? joined(places[1], places[0]) : joined(places[0], places[1]);
}

}  // namespace

void Outcome::add_unchecked(std::uint32_t line, const Finding& cause) {
  ++unchecked;
  if (findings.count_if_full(code::unreadable_row)) return;
  Finding finding{code::unreadable_row, {{"line", line}, {"cause", cause.code.name}}};
  finding.details.insert(finding.details.end(), cause.details.begin(), cause.details.end());
  findings.add(finding);
}

Expected<void> SheetReader::read(std::string_view lines, char separator) {
  std::vector<std::string_view> cells;
  std::string restored;
  const bool has_breaks = find_byte(lines, inner_break) < lines.size();
  separator_ = separator;
  while (!lines.empty()) {
    std::string_view text = take_until(lines, '\n');
    ++line_;
    if (text.empty()) continue;
    if (has_breaks) {
      restored = text;
      std::ranges::replace(restored, inner_break, '\n');
      text = restored;
    }
    split(text, separator, cells);
    upcoming_ = lines;
    if (auto done = read_row(cells); !done) return done;
  }
  return {};
}

Expected<void> SheetReader::read_keyed(const Expected<std::vector<Entry>>& entries) {
  ++line_;
  if (!entries) return add_unreadable(entries.error());
  if (entries->empty()) return {};
  std::vector<std::string_view> values(entries->size());
  std::ranges::transform(*entries, values.begin(), &Entry::text);
  if (!of_keys_ || !std::ranges::equal(*entries, layouts_[current_].headers, {}, &Entry::key)) {
    std::vector<std::string_view> cells(entries->size());
    std::ranges::transform(*entries, cells.begin(), &Entry::key);
    if (auto started = start_sheet(cells, true, values); !started) return started;
  }
  return read_row(values);
}

Expected<void> SheetReader::add_unreadable(const Finding& cause) {
  outcome_->add_unchecked(line_, cause);
  if (++malformed_ <= limit::unreadable_rows) return {};
  return refuse(code::too_many_rows, {{"limit", limit::unreadable_rows}, {"unreadable", 1}});
}

// NOLINTBEGIN(misc-no-recursion): the first row of a sheet with no header is read again, once.
Expected<void> SheetReader::read_row(Cells cells) {
  if (std::ranges::all_of(cells, is_empty)) return {};
  if (++rows_ > limit::history_rows || table_->bytes() > limit::file_bytes)
    return refuse(code::too_many_rows, {{"limit", limit::history_rows}, {"bytes", limit::file_bytes}});
  if (layouts_.empty()) return read_preamble(cells);

  const auto row = row_of(cells);
  if (row && has_digit(row->cells[Column::rolls]) &&
      (!is_other_game(row->cells[Column::game]) || is_total(row->cells[Column::game]))) {
    if (mapped_rows_ < mapped_rows) note_mapping(*row);
    if (!row->time.is_known() && row->cells[Column::time].contains(':') && !outcome_->findings.has(code::times_unread))
      outcome_->findings.add(code::times_unread, {{"line", line_}, {"text", excerpt(row->cells[Column::time])}});
    if (has_seeds(*row) || std::ranges::none_of(cells, is_total)) {
      table_->add_bet(*row);
      watch_unused(*row, cells);
    } else {
      outcome_->findings.add(code::totals_row, {{"line", line_}});
    }
    return {};
  }
  // Exports are joined end to end, each with its own header.
  if (!of_keys_ && is_header(cells, chosen_)) return start_sheet(cells, false);
  if (!row) {
    const bool is_note = !could_be_bet(cells) &&
                         (cells.size() == 1 ? !could_hold_roll(cells.front()) : !std::ranges::any_of(cells, has_digit));
    return is_note ? Expected<void>{} : add_unreadable(row.error());
  }
  return read_row_without_result(*row, cells);
}

Expected<void> SheetReader::read_preamble(Cells cells) {
  const bool is_bet = could_be_bet(cells) && !is_header(cells, chosen_);
  // A sheet with no header gets numbers for its columns.
  std::vector<std::string> numbers;
  for (std::size_t place = 0; place < cells.size() && is_bet; ++place)
    numbers.push_back("column " + decimal(place + 1));
  const std::vector<std::string_view> numbered(numbers.begin(), numbers.end());
  const Cells headers = is_bet ? numbered : cells;
  const Cells first_row = is_bet ? cells : Cells{};
  const bool headless =
      is_bet && early_bets_.empty() &&
      std::ranges::none_of(next_rows(longest_preamble), [this](Cells later) { return is_header(later, chosen_); });
  if ((!is_bet || headless) && (count_named(headers, chosen_) >= 2 || holds_bets(headers, first_row))) {
    for (const std::uint32_t early : early_bets_) outcome_->add_unchecked(early, code::row_before_header);
    const auto started = start_sheet(headers, false, first_row);
    return started && is_bet ? read_row(cells) : started;
  }
  if (is_bet) early_bets_.push_back(line_);
  if (cells.size() > widest_.size()) widest_.assign(cells.begin(), cells.end());
  return rows_ < longest_preamble ? Expected<void>{} : finish();
}

// NOLINTEND(misc-no-recursion)

Expected<void> SheetReader::read_row_without_result(const Row& row, Cells cells) {
  // A site's record of a seed pair counts the bets that were made on it.
  const bool is_unused_pair = !layouts_[current_].has(Column::rolls) && row.cells[Column::first_index] == "0";
  if (is_other_game(row.cells[Column::game])) {
    outcome_->add_unchecked(line_, {code::other_game, {{"text", excerpt(trim(row.cells[Column::game]))}}});
    // Its nonce is used up all the same.
    Row placeholder = row;
    placeholder.cells[Column::rolls] = "";
    table_->add_bet(placeholder);
  } else if (!is_empty(row.cells[Column::rolls]) &&
             (has_digit(row.cells[Column::first_index]) || could_hold_roll(row.cells[Column::rolls]))) {
    table_->add_bet(row);
  } else if ((is_empty(row.cells[Column::first_index]) || is_unused_pair) &&
             (!is_empty(row.cells[Column::server_seed]) || has_digit(row.cells[Column::commitment])) &&
             is_empty(row.cells[Column::rolls])) {
    table_->add_seed(row);
    watch_unused(row, cells);
  } else if (!std::ranges::any_of(cells, is_total) && std::ranges::any_of(cells, [](std::string_view cell) {
               return has_digit(cell) || could_hold_roll(cell);
             })) {
    return add_unreadable({code::missing_field, {{"field", "rolls"}}});
  }
  return {};
}

// Empty rows aside.
SampleRows SheetReader::next_rows(std::size_t count) const {
  SampleRows rows;
  std::vector<std::string_view> cells;
  for (std::string_view rest = upcoming_; !rest.empty() && rows.size() < count;) {
    split(take_until(rest, '\n'), separator_, cells);
    if (!std::ranges::all_of(cells, is_empty)) rows.push_back(cells);
  }
  return rows;
}

// Of the sheet's rows that have arrived, those that can teach most. The newest bets often have no seed yet.
SampleRows SheetReader::rows_to_learn_from(std::size_t width, Cells first_row) const {
  std::multimap<std::size_t, std::vector<std::string_view>, std::greater<>> best;
  const auto consider = [&](Cells cells) {
    const std::size_t worth = worth_of(cells, ground_);
    if ((best.size() == sampled_rows && worth <= best.rbegin()->first) || !could_be_bet(cells)) return;
    best.emplace(worth, std::vector(cells.begin(), cells.end()));
    if (best.size() > sampled_rows) best.erase(std::prev(best.end()));
  };
  if (!first_row.empty()) consider(first_row);
  std::vector<std::string_view> cells;
  for (std::string_view rest = upcoming_; !rest.empty();) {
    const std::string_view text = take_until(rest, '\n');
    split(text, separator_, cells);
    std::ranges::transform(cells, cells.begin(), as_text);
    if (std::ranges::none_of(cells, is_bare_number) && is_header(cells, chosen_)) break;
    if (cells.size() == width && text.size() < limit::seed_bytes) consider(cells);
  }
  SampleRows rows;
  for (auto& [worth, row] : best) {
    if (worth / 2 == best.begin()->first / 2) rows.push_back(std::move(row));
  }
  return rows;
}

// A header that names too little is known by the bets just below it. A sheet with no header adds its `first_row`.
bool SheetReader::holds_bets(Cells headers, Cells first_row) {
  const SampleRows below = next_rows(1);
  const bool is_title = 2 * std::ranges::count_if(headers, is_empty) >= std::ssize(headers);
  if (is_title || below.empty() || below.front().size() != headers.size() || !could_be_bet(below.front()) ||
      ++searched_headers_ > most_searched_headers)
    return false;
  Layout layout = layout_of(headers, chosen_);
  find_seed_columns(layout, rows_to_learn_from(headers.size(), first_row), chosen_, ground_);
  const bool has_seed = layout.has(Column::server_seed) || !ground_.seeds_apart.empty();
  return has_seed && (layout.has(Column::commitment) || layout.link);
}

void SheetReader::note_mapping(const Row& row) {
  const Layout& layout = layouts_[current_];
  for (std::size_t i = 0; i < column_count; ++i) {
    const auto column = static_cast<Column>(i);
    if (!layout.has(column)) continue;
    auto mapped = std::ranges::find(mapping_, key_of(column), &MappedColumn::field);
    const std::size_t place = layout.places[column].empty() ? layout.link.value_or(0) : layout.places[column].front();
    if (mapped == mapping_.end())
      mapped = mapping_.insert(mapped, {std::string(key_of(column)), layout.headers[place], {}});
    mapped->cells.push_back(excerpt(row.cells[column]));
  }
  ++mapped_rows_;
}

void SheetReader::leave_unused(std::span<const Entry> values, const Row& row) {
  report_unused(values, receipt_of(row.cells), confirmed_, outcome_->findings, row.line);
}

// A column holds one kind of thing, so the first of its cells that say anything new stand for the rest.
void SheetReader::watch_unused(const Row& row, Cells cells) {
  Layout& layout = layouts_[current_];
  std::vector<Entry> values;
  for (auto& [place, looks_left] : layout.watched) {
    if (looks_left == 0 || place >= cells.size() || cells[place].empty() || cells[place] == row.cells[Column::rolls])
      continue;
    --looks_left;
    values.push_back({layout.headers[place], std::string(cells[place])});
  }
  if (!values.empty()) leave_unused(values, row);
}

Expected<void> SheetReader::start_sheet(Cells headers, bool of_keys, Cells first_row) {
  std::uint64_t print = 0;
  for (const std::string_view header : headers) print = fingerprint(header, print);
  const auto [entry, is_new] = layout_numbers_.try_emplace(print, static_cast<std::uint16_t>(layouts_.size()));
  if (is_new && layouts_.size() == limit::sheets)
    return refuse(code::too_many_rows, {{"limit", limit::sheets}, {"tables", 1}});
  if (is_new) layouts_.push_back(layout_of(headers, chosen_));
  if (is_new && layouts_.size() <= most_searched_sheets) {
    const std::vector<Column> found =
        of_keys ? find_game_column(layouts_.back(), {{first_row.begin(), first_row.end()}}, chosen_, ground_)
                : find_columns(layouts_.back(), rows_to_learn_from(headers.size(), first_row), chosen_, ground_);
    for (const Column column : found) {
      const std::string header = excerpt(headers[layouts_.back().places[column].front()]);
      outcome_->findings.add(code::column_found, {{"field", key_of(column)}, {"header", header}});
    }
    if (const auto rival = layouts_.back().rival)
      outcome_->findings.add(code::other_column_fits, {{"header", excerpt(headers[*rival])}});
  }
  for (std::size_t place = 0; is_new && place < headers.size(); ++place) {
    // A column with a field's own name is free only because the user chose another.
    if (layouts_.back().is_free(place) && !column_named(headers[place]))
      layouts_.back().watched.emplace_back(place, sampled_rows);
  }
  current_ = entry->second;
  of_keys_ = of_keys;

  const Layout& layout = layouts_[current_];
  std::vector<bool> in_receipt(headers.size());
  least_width_ = 0;
  for (const auto& places : std::span(layout.places).first(receipt_fields.size())) {
    for (const std::size_t place : places) in_receipt[place] = true;
    if (!places.empty()) least_width_ = std::max(least_width_, places.back() + 1);
  }
  other_places_.clear();
  for (std::size_t place = 0; place < headers.size(); ++place) {
    if (!in_receipt[place] || layout.places[Column::rolls].size() > 1) other_places_.push_back(place);
  }
  // Objects in one list need not all have the same keys.
  return of_keys ? Expected<void>{} : check_layout(layout, chosen_, ground_.stated.scheme->takes_client_seed);
}

Expected<void> SheetReader::take_link(std::string_view cell, Row& row) {
  const Layout& layout = layouts_[current_];
  linked_ = fields_in_link(cell);
  for (const auto& [column, text] : linked_) {
    std::string_view& value = row.cells[column];
    if (chosen_[column] || text.empty() || trim(value) == text) continue;
    if (!value.empty() && column < Column::id) {
      const std::string& link = layout.headers[layout.link.value_or(0)];
      return conflict(column, layout.places[column].empty() ? link : layout.headers[layout.places[column].front()],
                      link);
    }
    value = text;
  }
  return {};
}

Expected<Row> SheetReader::row_of(Cells cells) {
  const Layout& layout = layouts_[current_];
  const std::size_t width = layout.headers.size();
  if (cells.size() < least_width_ || (cells.size() > width && !std::ranges::all_of(cells.subspan(width), is_empty)))
    return refuse(code::row_width, {{"count", cells.size()}, {"expected", width}});
  Row row{line_, current_};
  for (std::size_t i = 0; i < column_count; ++i) {
    const auto column = static_cast<Column>(i);
    std::string_view& value = row.cells[column];
    std::size_t first = 0;
    for (const std::size_t place : layout.places[column]) {
      const std::string_view cell = place < cells.size() ? as_text(cells[place]) : "";
      // Beside the roll, a "result" may be a word such as "won".
      if (value.empty() || (column == Column::rolls && !has_digit(value) && !could_hold_roll(value)) ||
          (column == Column::game && is_other_game(cell))) {
        value = cell;
        first = place;
      } else if (column < Column::id && !cell.empty() && !agree(receipt_fields[i].text, value, cell) &&
                 (column != Column::rolls || has_digit(cell) || could_hold_roll(cell))) {
        return conflict(column, layout.headers[first], layout.headers[place]);
      }
    }
  }
  if (layout.link && *layout.link < cells.size()) {
    if (const auto taken = take_link(cells[*layout.link], row); !taken) return std::unexpected(taken.error());
  }
  row.time = time_in(cells, layout.places[Column::time]);
  for (const std::size_t place : other_places_)
    row.others = fingerprint(place < cells.size() ? cells[place] : "", row.others);
  return row;
}

Expected<void> SheetReader::finish() {
  if (!table_->bets().empty()) return {};
  if (layouts_.empty() && widest_.size() > 1)
    layouts_.push_back(layout_of(std::vector<std::string_view>(widest_.begin(), widest_.end()), chosen_));
  if (!layouts_.empty()) {
    if (auto clear = check_layout(layouts_.front(), chosen_, ground_.stated.scheme->takes_client_seed); !clear)
      return clear;
  }
  return outcome_->unchecked > 0 ? Expected<void>{} : refuse(code::no_bets);
}

}  // namespace fairdice
