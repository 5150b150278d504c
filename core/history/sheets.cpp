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
// For finding columns by what they hold: the rows that are looked at, under how many headers, and the rows shown back.
constexpr std::size_t sampled_rows = 12;
constexpr std::size_t most_searched_sheets = 8;
constexpr std::size_t mapped_rows = 3;

bool is_empty(std::string_view cell) { return trim(cell).empty(); }

bool is_total(std::string_view cell) {
  constexpr auto words = "total totals grandtotal subtotal sum summe gesamt totale totaal toplam итого Итого";
  return !has_digit(cell) && is_among(words, plain_key(cell));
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
  const std::string text = joined(cells, " ", [](std::string_view cell) { return cell.substr(0, 500); });
  const bool worded =
      std::ranges::any_of(bytes_of(text), [](std::uint8_t c) { return c > 0x7f || is_letter(static_cast<char>(c)); });
  const bool wide = std::ranges::count_if(cells, std::not_fn(is_empty)) >= 3;
  return (!worded && could_hold_roll(text)) || std::ranges::any_of(cells, [wide](std::string_view cell) {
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

// ="007" is how exports stop a spreadsheet from reading a seed as a number.
std::string_view as_text(std::string_view cell) {
  return cell.size() > 2 && cell.starts_with("=\"") && cell.ends_with('"') ? cell.substr(2, cell.size() - 3) : cell;
}

// Of several, the latest: another may be the day that the account was opened. A date and a time may have a column each.
Timestamp time_in(Cells cells, std::span<const std::size_t> places) {
  Timestamp latest{};
  for (const std::size_t place : places) {
    const Timestamp time = place < cells.size() ? read_time(cells[place]) : Timestamp{};
    if (std::ranges::max(time) > std::ranges::max(latest)) latest = time;
  }
  if (places.size() != 2 || places.back() >= cells.size() || std::ranges::max(latest) % seconds_a_day > 0)
    return latest;
  const Timestamp joined = read_time(std::string(cells[places[0]]).append(" ").append(cells[places[1]]));
  return is_known(joined) ? joined : latest;
}

}  // namespace

void Outcome::add_unchecked(std::uint32_t line, const Finding& cause) {
  ++unchecked;
  if (!findings.count_if_full(code::unreadable_row))
    findings.add(Finding{code::unreadable_row, {{"line", line}}}.caused_by(cause));
}

void SheetReader::start_file(std::string_view start) {
  separator_ = separator_of(start, [this](Cells cells) { return count_named(cells, chosen_); });
  preamble_ = 0;
}

Expected<void> SheetReader::read(std::string_view& text, bool is_last) {
  SheetRow row;
  for (upcoming_ = text; !text.empty(); text = upcoming_) {
    row.take(upcoming_, separator_);
    if (!is_last && upcoming_.size() < longest_quoted_cell) break;
    ++line_;
    if (auto done = read_row(row.cells); !done) return done;
    line_ += row.lines - 1;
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

Expected<void> SheetReader::read_row(Cells cells) {
  if (std::ranges::all_of(cells, is_empty)) return {};
  auto done = preamble_ ? read_preamble(cells) : read_below_header(cells);
  if (std::max(table_->bets().size(), table_->listed_seeds().size()) > limit::history_rows ||
      table_->bytes() > limit::file_bytes)
    return refuse(code::too_many_rows, {{"limit", limit::history_rows}, {"bytes", limit::file_bytes}});
  return done;
}

Expected<void> SheetReader::read_below_header(Cells cells) {
  const auto row = row_of(cells);
  if (row && has_digit(row->cells[Column::rolls]) &&
      (!is_other_game(row->cells[Column::game]) || is_total(row->cells[Column::game]))) {
    if (mapped_rows_ < mapped_rows) note_mapping(*row);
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

// The header is the first row that names some fields. If none does, the sheet starts where bets of one width do.
Expected<void> SheetReader::read_preamble(Cells cells) {
  if (is_header(cells, chosen_)) return start_sheet(cells, false);
  bool starts_sheet = 2 * std::ranges::count_if(cells, is_empty) < std::ssize(cells) && cells.size() > 1;
  std::size_t ahead = 0;
  look_ahead([&](Cells later) {
    if (ahead == 0) starts_sheet &= later.size() == cells.size() && could_be_bet(later);
    // One that follows bets may belong to a second export.
    starts_sheet &= !is_header(later, chosen_) || (ahead > 0 && !could_be_bet(cells));
    return starts_sheet && ++ahead < longest_preamble;
  });
  if (!starts_sheet) {
    if (could_be_bet(cells)) outcome_->add_unchecked(line_, code::row_before_header);
    preamble_ = preamble_.value_or(0) + 1;
    return preamble_ < longest_preamble ? Expected<void>{} : refuse(code::no_bets);
  }
  if (!could_be_bet(cells)) return start_sheet(cells, false);
  std::vector<std::string> numbers(cells.size());
  for (std::size_t place = 0; place < cells.size(); ++place) numbers[place] = "column " + decimal(place + 1);
  const std::vector<std::string_view> headers(numbers.begin(), numbers.end());
  return start_sheet(headers, false, cells).and_then([&] { return read_below_header(cells); });
}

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

// Through the rows that have arrived, empty ones aside.
void SheetReader::look_ahead(const std::function<bool(Cells)>& goes_on) const {
  SheetRow row;
  for (std::string_view rest = upcoming_; !rest.empty();) {
    row.take(rest, separator_);
    std::ranges::transform(row.cells, row.cells.begin(), as_text);
    if (!std::ranges::all_of(row.cells, is_empty) && !goes_on(row.cells)) return;
  }
}

// Those that can teach most. The newest bets often have no seed yet.
SampleRows SheetReader::rows_to_learn_from(const Layout& layout, Cells first_row) const {
  const bool names_all = layout.has(Column::commitment) && layout.has(Column::server_seed) &&
                         layout.has(Column::client_seed) && layout.has(Column::first_index) &&
                         layout.has(Column::rolls);
  std::size_t rows_left = names_all ? 500 : SIZE_MAX;
  std::multimap<std::size_t, std::vector<std::string>, std::greater<>> best;
  const auto consider = [&](Cells cells) {
    const std::size_t worth = worth_of(cells, ground_);
    const bool is_short =
        std::ranges::all_of(cells, [](std::string_view cell) { return cell.size() < limit::seed_bytes; });
    if (cells.size() == layout.width() && is_short && (best.size() < sampled_rows || worth > best.rbegin()->first) &&
        could_be_bet(cells))
      best.emplace(worth, std::vector<std::string>(cells.begin(), cells.end()));
    if (best.size() > sampled_rows) best.erase(std::prev(best.end()));
    return --rows_left > 0 && (std::ranges::any_of(cells, is_bare_number) || !is_header(cells, chosen_));
  };
  consider(first_row);
  look_ahead(consider);
  SampleRows rows;
  for (auto& [worth, row] : best) {
    if (worth / 2 == best.begin()->first / 2) rows.push_back(std::move(row));
  }
  return rows;
}

void SheetReader::note_mapping(const Row& row) {
  const Layout& layout = layouts_[current_];
  for (const Column column : all_columns) {
    if (!layout.has(column)) continue;
    auto mapped = std::ranges::find(mapping_, key_of(column), &MappedColumn::field);
    if (mapped == mapping_.end())
      mapped =
          mapping_.insert(mapped, {std::string(key_of(column)), layout.headers[layout.places[column].front()], {}});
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
  current_ = entry->second;
  of_keys_ = of_keys;
  preamble_.reset();
  Layout& layout = layouts_[current_];
  if (is_new && layouts_.size() <= most_searched_sheets) {
    SampleRows rows =
        of_keys ? SampleRows{{first_row.begin(), first_row.end()}} : rows_to_learn_from(layout, first_row);
    if (!of_keys) find_link(layout, rows, chosen_);
    find_columns(layout, rows, of_keys, chosen_, ground_, outcome_->findings);
  }
  for (std::size_t place = 0; is_new && place < headers.size(); ++place) {
    // A column with a field's own name is free only because the user chose another.
    if (layout.is_free(place) && !column_named(headers[place])) layout.watched.emplace_back(place, sampled_rows);
  }

  std::vector<bool> in_receipt(layout.headers.size());
  least_width_ = 0;
  for (const auto& places : std::span(layout.places).first(receipt_fields.size())) {
    for (const std::size_t place : places) in_receipt[place] = true;
    if (!places.empty()) least_width_ = std::max(least_width_, std::min(places.back() + 1, headers.size()));
  }
  other_places_.clear();
  for (std::size_t place = 0; place < headers.size(); ++place) {
    if (!in_receipt[place] || layout.places[Column::rolls].size() > 1) other_places_.push_back(place);
  }
  // Objects in one list need not all have the same keys.
  return of_keys ? Expected<void>{} : check_layout(layout, chosen_, ground_.stated.scheme->takes_client_seed);
}

Expected<Row> SheetReader::row_of(Cells cells) {
  const Layout& layout = layouts_[current_];
  const std::size_t width = layout.width();
  if (cells.size() < least_width_ || (cells.size() > width && !std::ranges::all_of(cells.subspan(width), is_empty)))
    return refuse(code::row_width, {{"count", cells.size()}, {"expected", width}});
  if (layout.link) {
    linked_.assign(cells.begin(), cells.end());
    add_linked(layout, linked_);
    linked_cells_.assign(linked_.begin(), linked_.end());
    cells = linked_cells_;
  }
  Row row{line_, current_};
  for (const Column column : all_columns) {
    std::string_view& value = row.cells[column];
    std::size_t first = 0;
    for (const std::size_t place : layout.places[column]) {
      const std::string_view cell = place < cells.size() ? as_text(cells[place]) : "";
      // Beside the roll, a "result" may be a word such as "won".
      if (value.empty() || (column == Column::rolls && !has_digit(value) && !could_hold_roll(value)) ||
          (column == Column::game && is_other_game(cell))) {
        value = cell;
        first = place;
      } else if (column < Column::id && !cell.empty() && !agree(field_with_key(key_of(column)), value, cell) &&
                 (column != Column::rolls || has_digit(cell) || could_hold_roll(cell))) {
        return refuse_conflict(key_of(column), layout.headers[first], layout.headers[place]);
      }
    }
  }
  row.time = time_in(cells, layout.places[Column::time]);
  for (const std::size_t place : other_places_)
    row.others = fingerprint(place < cells.size() ? cells[place] : "", row.others);
  return row;
}

Expected<void> SheetReader::finish() {
  if (!table_->bets().empty()) return {};
  if (layouts_.empty() && preamble_) return refuse(code::no_bets);
  if (!layouts_.empty()) {
    if (auto clear = check_layout(layouts_.front(), chosen_, ground_.stated.scheme->takes_client_seed); !clear)
      return clear;
  }
  return outcome_->unchecked > 0 ? Expected<void>{} : refuse(code::no_bets);
}

}  // namespace fairdice
