// A JSON history as rows for the sheet reader, with each row's paths as its headers.

#include "sheets.hpp"

#include "../read/values.hpp"

namespace fairdice {
namespace {

using Values = std::vector<Placed>;

// What a file may state once, for every bet that does not.
constexpr std::array inherited_columns{Column::scheme,     Column::formula,     Column::salt,
                                       Column::commitment, Column::server_seed, Column::client_seed};

std::string_view last_key(std::string_view path) { return path.substr(path.rfind('.') + 1); }

bool names_bets(std::string_view key, Json value) { return value.is_list() && (key == "bets" || key == "receipts"); }

// A history has no column for these, so the dice in them would go unchecked.
bool is_other_kind(const Entry& cell, Json value) {
  if (cell.key == "totals") return value.is_list() || (has_digit(cell.text) && cell.text.contains(' '));
  if (value.is_scalar() && !cell.text.starts_with('[')) return false;
  const std::string text = lower_case(cell.text);
  return lower_case(last_key(cell.key)) == "seats" && (text.contains("\"roll") || text.contains("\"totals\""));
}

struct JsonRows {
  SheetReader& sheet;
  std::unordered_map<std::string, std::optional<Column>> columns{};

  Expected<void> read_lines(std::string_view lines) {
    while (!lines.empty()) {
      const std::string_view line = trim(take_line(lines));
      auto values = read_document(line.empty() ? "{}" : line, "row").and_then([](Json row) { return values_in(row); });
      if (!values) std::erase_if(values.error().details, [](const Detail& detail) { return detail.name == "line"; });
      if (auto added = add_row(values); !added) return added;
    }
    return {};
  }

  Expected<void> read_whole(std::string_view text) {
    const auto values = read_document(text, "history").and_then([](Json file) {
      return file.is_list() ? Values{{"bets", {file}}} : values_in(file, Lists::whole);
    });
    if (!values) return std::unexpected(values.error());
    Values lists;
    Values beside;
    Values shared;
    for (const Placed& value : *values) {
      const bool holds_rows = names_bets(last_key(value.path), value.values[0]) || is_list_of_objects(value.values[0]);
      (holds_rows ? lists : beside).push_back(value);
      if (!holds_rows && std::ranges::count(inherited_columns, column_of(value)) > 0) shared.push_back(value);
    }

    // What stands beside the lists is a row too, if it has a result.
    const bool is_row = lists.empty() || std::ranges::any_of(beside, [this](const Placed& value) {
                          return column_of(value) == Column::rolls && has_digit(value.values[0].written);
                        });
    if (!is_row) leave_unused(beside, 0);
    Expected<void> outcome = is_row ? add_row(beside) : Expected<void>{};
    for (const Placed& list : lists) {
      const bool of_seeds = last_key(list.path) == "seeds";
      list.values[0].each([&](std::string_view, Json row) {
        if (!outcome) return;
        outcome = add_row(values_in(row).transform(
            [&](Values&& own) { return of_seeds ? only_seed(std::move(own)) : with_shared(std::move(own), shared); }));
      });
    }
    return outcome;
  }

  std::optional<Column> column_of(const Placed& value) {
    const auto [known, is_new] = columns.try_emplace(value.path);
    if (is_new) known->second = column_named(value.path);
    return known->second;
  }

  bool holds(const Values& values, Column column) {
    return std::ranges::any_of(values, [&](const Placed& value) { return column_of(value) == column; });
  }

  void leave_unused(const Values& values, std::uint32_t line) {
    std::vector<Entry> unused;
    for (const Placed& value : values) {
      if (!column_of(value)) std::ignore = add_entries(value, nullptr, unused);
    }
    sheet.leave_unused(unused, {line});
  }

  // The nonce beside a seed counts its bets. A nested seed stands beside the next pair's commitment.
  Values only_seed(Values values) {
    if (holds(values, Column::rolls)) return values;
    leave_unused(values, sheet.line() + 1);
    const bool is_nested = std::ranges::any_of(values, [](const Placed& v) { return v.path.starts_with("seed."); });
    std::erase_if(values, [&](const Placed& value) {
      const auto column = column_of(value);
      const bool describes_seed = !is_nested && (column == Column::commitment || column == Column::revealed_at ||
                                                 column == Column::next_commitment);
      return column != Column::server_seed && !describes_seed;
    });
    return values;
  }

  Values with_shared(Values values, const Values& shared) {
    // Seeds beside the list are not those of a bet that names another pair.
    const bool of_other_pair = std::ranges::any_of(shared, [&](const Placed& outer) {
      const auto column = column_of(outer);
      return column <= Column::server_seed && std::ranges::any_of(values, [&](const Placed& own) {
               return column_of(own) == column &&
                      lower_case(own.values[0].written) != lower_case(outer.values[0].written);
             });
    });
    Values lacking;
    std::ranges::copy_if(shared, std::back_inserter(lacking), [&](const Placed& value) {
      const Column column = column_of(value).value_or(Column::id);
      return !holds(values, column) && (!of_other_pair || column > Column::client_seed);
    });
    std::ranges::move(lacking, std::back_inserter(values));
    return values;
  }

  Expected<void> add_row(const Expected<Values>& values) {
    if (!values) return sheet.read_keyed(std::unexpected(values.error()));
    std::vector<Entry> cells;
    cells.reserve(values->size());
    for (const Placed& value : *values) {
      const auto column = column_of(value);
      const Json first = value.values[0];
      const bool is_boolean = first.written == "true" || first.written == "false";
      // The seeds and the rolls must be text. A fault in any other cell is found where it is used.
      const bool is_text = column && !is_boolean && (*column <= Column::client_seed2 || *column == Column::rolls);
      if (const auto added = add_entries(value, is_text ? field_of(*column) : nullptr, cells); !added)
        return sheet.read_keyed(std::unexpected(added.error()));
      if (!column && is_other_kind(cells.back(), first)) return sheet.read_keyed(refuse(code::table_in_history));
    }
    return sheet.read_keyed(std::move(cells));
  }
};

}  // namespace

bool is_json_lines(std::string_view start) {
  // The first line may be damaged.
  for (int tries = 0; tries < 2; ++tries) {
    start.remove_prefix(std::min(start.find_first_not_of(" \t\r\n"), start.size()));
    const std::string_view line = take_line(start);
    // A whole document may be one long line, which is not to be read twice.
    const auto has_list = [line](std::string_view key) {
      return line.contains(key) && squeeze(line.substr(line.find(key) + key.size(), 20)).starts_with(":[");
    };
    const bool is_envelope = tries == 0 && trim(start).empty() && (line.contains(":[{") || line.contains(": [{"));
    if (line.starts_with('{') && !is_envelope && !has_list("\"bets\"") && !has_list("\"receipts\"") && read_json(line))
      return true;
  }
  return false;
}

Expected<void> read_json_rows(std::string_view text, bool by_line, SheetReader& sheet) {
  return by_line ? JsonRows{sheet}.read_lines(text) : JsonRows{sheet}.read_whole(text);
}

}  // namespace fairdice
