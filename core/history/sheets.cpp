#include "sheets.hpp"

namespace fairdice {
namespace {

constexpr std::size_t longest_preamble = 50;
// For finding columns by what they hold: the bytes and the rows that are looked at, under how many headers, and the
// rows shown back.
constexpr std::size_t longest_searched = std::size_t{1} << 24U;
constexpr std::size_t sampled_rows = 12;
constexpr std::size_t most_searched_sheets = 8;
constexpr std::size_t mapped_rows = 3;

bool is_empty(std::string_view cell) { return trim(cell).empty(); }

bool is_total(std::string_view cell) {
  constexpr auto words = "total totals grandtotal subtotal sum summe gesamt totale totaal toplam итого Итого";
  return !has_digit(cell) && is_among(words, plain_key(cell));
}

bool holds_seed(std::string_view cell) { return std::ranges::any_of(cell, is_alphanumeric) && !is_total(cell); }

bool is_bare_number(std::string_view cell) {
  return has_digit(cell) && trim(cell).find_first_not_of("0123456789.,") == std::string_view::npos;
}

// A title or a footnote has words, and perhaps a date. A bet has a bare result, or a number among several cells.
bool could_be_bet(Cells cells) {
  const std::string text = joined(cells, " ", [](std::string_view cell) { return cell.substr(0, 500); });
  const bool worded =
      std::ranges::any_of(bytes_of(text), [](std::uint8_t c) { return c > 0x7f || is_letter(static_cast<char>(c)); });
  const bool wide = std::ranges::count_if(cells, std::not_fn(is_empty)) >= 3;
  const auto is_telling = [wide](std::string_view cell) {
    const bool has_point = std::ranges::count(cell, '.') + std::ranges::count(cell, ',') == 1;
    return (is_bare_number(cell) && (wide || has_point)) ||
           ((cell.size() < 10 || cell.size() > 128) && could_hold_roll(cell));
  };
  return (!worded && could_hold_roll(text)) || std::ranges::any_of(cells, is_telling, trim);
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

std::string_view cell_in(Cells cells, std::size_t place) { return place < cells.size() ? cells[place] : ""; }

// Of several, the latest: another may be the day that the account was opened. A date and a time may have a column each.
Timestamp time_in(Cells cells, std::span<const std::size_t> places) {
  Timestamp latest{};
  for (const std::size_t place : places) {
    const Timestamp time = read_time(cell_in(cells, place));
    if (std::ranges::max(time) > std::ranges::max(latest)) latest = time;
  }
  if (places.size() != 2 || std::ranges::max(latest) % seconds_a_day > 0) return latest;
  const Timestamp both =
      read_time(std::string(cell_in(cells, places[0])).append(" ").append(cell_in(cells, places[1])));
  return is_known(both) ? both : latest;
}

// Through the rows that have arrived, empty ones aside.
void look_ahead(std::string_view rest, char separator, const auto& goes_on) {
  SheetRow row;
  while (!rest.empty()) {
    row.take(rest, separator);
    std::ranges::transform(row.cells, row.cells.begin(), as_text);
    if (!std::ranges::all_of(row.cells, is_empty) && !goes_on(row.cells)) return;
  }
}

// Those that can teach most. The newest bets often have no seed yet.
SampleRows rows_to_learn_from(Cells first_row, std::string_view rest, char separator, const Layout& layout,
                              const SearchGround& ground) {
  const bool names_all = layout.has(Column::commitment) && layout.has(Column::server_seed) &&
                         layout.has(Column::client_seed) && layout.has(Column::first_index) &&
                         layout.has(Column::rolls);
  std::size_t rows_left = names_all ? 500 : SIZE_MAX;
  std::multimap<std::size_t, std::vector<std::string>, std::greater<>> best;
  const auto consider = [&](Cells cells) {
    const std::size_t worth = worth_of(cells, ground);
    const bool is_short =
        std::ranges::all_of(cells, [](std::string_view cell) { return cell.size() < limit::seed_bytes; });
    if (cells.size() == layout.width() && is_short && (best.size() < sampled_rows || worth > best.rbegin()->first) &&
        could_be_bet(cells))
      best.emplace(worth, std::vector<std::string>(cells.begin(), cells.end()));
    if (best.size() > sampled_rows) best.erase(std::prev(best.end()));
    return --rows_left > 0 && (std::ranges::any_of(cells, is_bare_number) || !is_header(cells, ground.chosen));
  };
  consider(first_row);
  look_ahead(rest, separator, consider);
  SampleRows rows;
  for (auto& [worth, row] : best) {
    if (worth / 2 == best.begin()->first / 2) rows.push_back(std::move(row));
  }
  return rows;
}

// Once every field has its place.
void settle_layout(Layout& layout) {
  for (const std::size_t place : layout.free_places()) {
    // A column with a field's own name is free only because the user chose another.
    if (!column_named(layout.headers[place])) layout.watched.emplace_back(place, sampled_rows);
  }
  const auto in_receipt = std::span(layout.places).first(receipt_fields.size());
  for (const Places& places : in_receipt) {
    if (!places.empty()) layout.least_width = std::max(layout.least_width, std::min(places.back() + 1, layout.width()));
  }
  for (std::size_t place = 0; place < layout.width(); ++place) {
    if (!is_taken(place, in_receipt) || layout.places[Column::rolls].size() > 1) layout.others.push_back(place);
  }
}

// Fills in the row's cells, which then point into `cells`, or into `linked` for what a link holds.
Expected<void> fill_row(Row& row, Cells cells, const Layout& layout, std::vector<std::string>& linked) {
  const std::size_t width = layout.width();
  if (cells.size() < layout.least_width ||
      (cells.size() > width && !std::ranges::all_of(cells.subspan(width), is_empty)))
    return refuse(code::row_width, {{"count", cells.size()}, {"expected", width}});
  if (layout.link) {
    linked.assign(cells.begin(), cells.end());
    add_linked(layout, linked);
  }
  const auto cell_at = [&](std::size_t at) { return layout.link ? std::string_view(linked[at]) : cell_in(cells, at); };
  for (const Column column : all_columns) {
    std::string_view& value = row.cells[column];
    std::size_t first = 0;
    for (const std::size_t place : layout.places[column]) {
      const std::string_view cell = as_text(cell_at(place));
      // Beside the roll, a "result" may be a word such as "won".
      if (value.empty() || (column == Column::rolls && !could_be_result(value)) ||
          (column == Column::game && is_other_game(cell))) {
        value = cell;
        first = place;
      } else if (column < Column::id && !cell.empty() && !agree(field_of(column), value, cell) &&
                 (column != Column::rolls || could_be_result(cell))) {
        return refuse_conflict(key_of(column), layout.headers[first], layout.headers[place]);
      }
    }
  }
  row.time = time_in(cells, layout.places[Column::time]);
  for (const std::size_t place : layout.others) row.others = fingerprint(cell_at(place), row.others);
  return {};
}

void note_mapping(const Row& row, const Layout& layout, std::vector<MappedColumn>& mapping) {
  for (const Column column : all_columns) {
    if (!layout.has(column)) continue;
    auto mapped = std::ranges::find(mapping, key_of(column), &MappedColumn::field);
    if (mapped == mapping.end())
      mapped = mapping.insert(mapped, {std::string(key_of(column)), layout.headers[layout.place_of(column)], {}});
    mapped->cells.push_back(excerpt(row.cells[column]));
  }
}

}  // namespace

Expected<void> SheetReader::read(std::string_view piece, bool is_last) {
  if (held_.size() + piece.size() > limit::file_bytes)
    return refuse(code::too_long, {{"field", counts_entries() ? "JSON file" : "file"}, {"limit", limit::file_bytes}});
  held_ += piece;
  if (!is_last && held_.size() < (wanted_ > 0 ? wanted_ : longest_searched)) return {};
  if (wanted_ == 0) start_file();

  std::string_view rest = held_;
  Expected<void> done;
  if (format_ == Format::sheet) {
    done = read_sheet(rest, is_last);
  } else if (is_last || format_ == Format::json_lines) {
    const std::string_view whole = is_last ? rest : rest.substr(0, rest.rfind('\n') + 1);
    done = read_json_rows(whole, format_ == Format::json_lines, *this);
    rest.remove_prefix(whole.size());
  }
  if (rest.size() < held_.size()) std::string(rest).swap(held_);
  // So a very long row is not gone through again for each piece.
  wanted_ = is_last ? 0 : (2 * held_.size()) + 1;
  return done;
}

void SheetReader::start_file() {
  preamble_ = 0;
  if (held_.starts_with("\uFEFF")) held_.erase(0, 3);
  const std::string_view text = trim(held_);
  const std::string_view inner = trim(text.substr(text.empty() ? 0 : 1));
  if (text.starts_with('{') || (text.starts_with('[') && (inner.empty() || inner[0] == '{' || inner[0] == ']'))) {
    format_ = is_json_lines(text) ? Format::json_lines : Format::json;
    return;
  }
  format_ = Format::sheet;
  separator_ = separator_of(text, [this](Cells cells) { return count_named(cells, ground_.chosen); });
}

// Removes the rows that it reads. Unless the file ends with `text`, it leaves those that may go on.
Expected<void> SheetReader::read_sheet(std::string_view& text, bool is_last) {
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
  if (preamble_ || !std::ranges::equal(*entries, layouts_[current_].headers, {}, &Entry::key)) {
    std::vector<std::string_view> cells(entries->size());
    std::ranges::transform(*entries, cells.begin(), &Entry::key);
    if (auto started = start_sheet(cells, values); !started) return started;
  }
  return read_row(values);
}

Expected<void> SheetReader::add_unreadable(const Finding& cause) {
  outcome_.add_unchecked(line_, cause);
  if (++malformed_ <= limit::unreadable_rows) return {};
  return refuse(code::too_many_rows, {{"limit", limit::unreadable_rows}, {"unreadable", 1}});
}

Expected<void> SheetReader::read_row(Cells cells) {
  if (std::ranges::all_of(cells, is_empty)) return {};
  auto done = preamble_ ? read_preamble(cells) : read_below_header(cells);
  if (std::max(table_.bets.size(), table_.listed_seeds.size()) > limit::history_rows ||
      table_.bytes() > limit::file_bytes)
    return refuse(code::too_many_rows, {{"limit", limit::history_rows}, {"bytes", limit::file_bytes}});
  return done;
}

Expected<void> SheetReader::read_below_header(Cells cells) {
  Row row{line_, current_};
  std::vector<std::string> linked;
  const auto filled = fill_row(row, cells, layouts_[current_], linked);
  const std::string_view game = row.cells[Column::game];
  if (filled && has_digit(row.cells[Column::rolls]) && (!is_other_game(game) || is_total(game))) {
    if (mapped_rows_++ < mapped_rows) note_mapping(row, layouts_[current_], outcome_.mapping);
    const auto seeds = std::span(row.cells).first(static_cast<std::size_t>(Column::client_seed2));
    if (std::ranges::any_of(seeds, holds_seed) || std::ranges::none_of(cells, is_total)) {
      table_.add_bet(row);
      watch_unused(row, cells);
    } else {
      outcome_.findings.add(code::totals_row, {{"line", line_}});
    }
    return {};
  }
  // Exports are joined end to end, each with its own header.
  if (format_ == Format::sheet && is_header(cells, ground_.chosen)) return start_sheet(cells);
  if (filled) return read_row_without_result(row, cells);
  const bool is_note = !could_be_bet(cells) &&
                       (cells.size() == 1 ? !could_hold_roll(cells.front()) : !std::ranges::any_of(cells, has_digit));
  return is_note ? Expected<void>{} : add_unreadable(filled.error());
}

// The header is the first row that names some fields. If none does, the sheet starts where bets of one width do.
Expected<void> SheetReader::read_preamble(Cells cells) {
  if (is_header(cells, ground_.chosen)) return start_sheet(cells);
  bool starts_sheet = 2 * std::ranges::count_if(cells, is_empty) < std::ssize(cells) && cells.size() > 1;
  std::size_t ahead = 0;
  look_ahead(upcoming_, separator_, [&](Cells later) {
    if (ahead == 0) starts_sheet &= later.size() == cells.size() && could_be_bet(later);
    // One that follows bets may belong to a second export.
    starts_sheet &= !is_header(later, ground_.chosen) || (ahead > 0 && !could_be_bet(cells));
    return starts_sheet && ++ahead < longest_preamble;
  });
  if (!starts_sheet) {
    if (could_be_bet(cells)) outcome_.add_unchecked(line_, code::row_before_header);
    preamble_ = preamble_.value_or(0) + 1;
    return preamble_ < longest_preamble ? Expected<void>{} : refuse(code::no_bets);
  }
  if (!could_be_bet(cells)) return start_sheet(cells);
  std::vector<std::string> numbers(cells.size());
  for (std::size_t place = 0; place < cells.size(); ++place) numbers[place] = "column " + decimal(place + 1);
  const std::vector<std::string_view> headers(numbers.begin(), numbers.end());
  return start_sheet(headers, cells).and_then([&] { return read_below_header(cells); });
}

Expected<void> SheetReader::read_row_without_result(Row row, Cells cells) {
  const std::string_view nonce = row.cells[Column::first_index];
  const std::string_view rolls = row.cells[Column::rolls];
  // A site's record of a seed pair counts the bets that were made on it.
  const bool has_no_bet = is_empty(nonce) || (nonce == "0" && !layouts_[current_].has(Column::rolls));
  const bool has_seed = !is_empty(row.cells[Column::server_seed]) || has_digit(row.cells[Column::commitment]);
  if (is_other_game(row.cells[Column::game])) {
    outcome_.add_unchecked(line_, {code::other_game, {{"text", excerpt(trim(row.cells[Column::game]))}}});
    // Its nonce is used up all the same.
    row.cells[Column::rolls] = "";
    table_.add_bet(row);
  } else if (!is_empty(rolls) && (has_digit(nonce) || could_hold_roll(rolls))) {
    table_.add_bet(row);
  } else if (is_empty(rolls) && has_no_bet && has_seed) {
    table_.add_seed(row);
    watch_unused(row, cells);
  } else if (std::ranges::none_of(cells, is_total) && std::ranges::any_of(cells, could_be_result)) {
    return add_unreadable({code::missing_field, {{"field", "rolls"}}});
  }
  return {};
}

// A column holds one kind of thing, so the first of its cells that say anything new stand for the rest.
void SheetReader::watch_unused(const Row& row, Cells cells) {
  Layout& layout = layouts_[current_];
  std::vector<Entry> values;
  for (auto& [place, looks_left] : layout.watched) {
    if (looks_left == 0 || cell_in(cells, place).empty() || cells[place] == row.cells[Column::rolls]) continue;
    --looks_left;
    values.push_back({layout.headers[place], std::string(cells[place])});
  }
  if (!values.empty()) leave_unused(values, row);
}

Expected<void> SheetReader::start_sheet(Cells headers, Cells first_row) {
  std::uint64_t print = 0;
  for (const std::string_view header : headers) print = fingerprint(header, print);
  const auto [entry, is_new] = layout_numbers_.try_emplace(print, static_cast<std::uint16_t>(layouts_.size()));
  if (is_new && layouts_.size() == limit::sheets)
    return refuse(code::too_many_rows, {{"limit", limit::sheets}, {"tables", 1}});
  current_ = entry->second;
  const bool of_keys = format_ != Format::sheet;
  preamble_.reset();
  if (is_new) {
    Layout& layout = layouts_.emplace_back(layout_of(headers, ground_.chosen));
    if (layouts_.size() <= most_searched_sheets) {
      SampleRows rows = of_keys ? SampleRows{{first_row.begin(), first_row.end()}}
                                : rows_to_learn_from(first_row, upcoming_, separator_, layout, ground_);
      if (!of_keys) find_link(layout, rows, ground_.chosen);
      find_columns(layout, rows, of_keys, ground_, outcome_.findings);
    }
    settle_layout(layout);
    if (current_ == 0) outcome_.headers = layout.headers;
  }
  // Objects in one list need not all have the same keys.
  return of_keys ? Expected<void>{} : check_layout(layouts_[current_], ground_);
}

Expected<void> SheetReader::finish() const {
  if (!table_.bets.empty()) return {};
  if (layouts_.empty() && format_ == Format::sheet) return refuse(code::no_bets);
  const auto clear = layouts_.empty() ? Expected<void>{} : check_layout(layouts_.front(), ground_);
  return !clear || outcome_.unchecked > 0 ? clear : refuse(code::no_bets);
}

}  // namespace fairdice
