#pragma once

// A log that is a sheet with a header. Each column has one job.

#include <numeric>

#include "../read/keys.hpp"
#include "../text/sheet.hpp"
#include "log_line.hpp"

namespace fairdice {

class LogSheet {
 public:
  char separator = ',';
  std::vector<std::string> headers;
  // Whether a header or the user says that they are turns, or a tally.
  bool names_its_rows = false;

  // Nothing, if the text has no header. `chosen` has the user's word: for a job, the header of its column.
  static std::optional<LogSheet> in(std::string_view text, std::span<const Entry> chosen) {
    LogSheet sheet;
    sheet.separator = separator_of(text, count_named);
    std::vector<SheetRow> rows;
    for (std::string_view rest = text; !rest.empty() && rows.size() < longest_title + sampled_rows;) {
      rows.emplace_back().take(rest, sheet.separator);
      if (std::ranges::all_of(rows.back().cells, is_blank)) rows.pop_back();
    }
    // A header has words and no numbers, and most rows below it are as wide, with a number in a cell of its own.
    std::span<const SheetRow> sample;
    const auto heads_rows = [&](const SheetRow& row) {
      sample = std::span(rows).subspan(&row + 1 - rows.data());
      sample = sample.first(std::min(sample.size(), sampled_rows));
      const auto fits = [&row](const SheetRow& below) {
        return below.cells.size() >= row.cells.size() && has_numbers(below) &&
               std::ranges::none_of(below.cells, is_sentence);
      };
      return std::ranges::count_if(row.cells, has_word) > 1 && !has_numbers(row) &&
             2 * std::ranges::count_if(sample, fits) > std::ssize(sample);
    };
    auto header =
        std::ranges::find_if(rows, [&](const SheetRow& row) { return count_named(row.cells) > 1 && heads_rows(row); });
    if (header == rows.end()) {
      // One whose names say nothing stands just above the first numbers.
      header = std::ranges::find_if(rows, has_numbers);
      if (header == rows.begin() || header == rows.end() || !heads_rows(*std::prev(header))) return std::nullopt;
      --header;
    }
    const bool has_choice = std::ranges::any_of(chosen, [](const Entry& entry) {
      return job_named(entry.key) == Job::roll || job_named(entry.key) == Job::total;
    });
    for (const std::string_view name : header->cells) {
      const auto choice =
          std::ranges::find(chosen, plain_key(name), [](const Entry& entry) { return plain_key(entry.text); });
      const Job job = job_named(choice == chosen.end() ? name : choice->key);
      const bool is_result = job == Job::roll || job == Job::die || job == Job::total;
      sheet.headers.emplace_back(trim(name));
      sheet.jobs_.push_back(has_choice && is_result && choice == chosen.end() ? Job::none : job);
    }
    sheet.names_its_rows = has_choice || sheet.count(Job::count) + sheet.count(Job::none) > 0;
    sheet.settle_dice(sample);
    if (!has_choice) sheet.settle_unknown(sample);
    return sheet;
  }

  [[nodiscard]] bool is_header(Cells row) const {
    return std::ranges::none_of(row, is_bare_number) &&
           (count_named(row) > 1 || std::ranges::equal(row, headers, {}, trim));
  }

  // Which column holds the rolls, if that is not clear.
  [[nodiscard]] std::optional<Finding> question() const {
    if (may_be_tally_) return code::log_is_tally;
    if (is_clear()) return std::nullopt;
    return Finding{code::columns_unclear, {{"field", "rolls"}, {"headers", in_quotes(headers)}}};
  }

  // One line for each player whose roll the row holds.
  [[nodiscard]] std::vector<LogLine> lines_of(Cells row, unsigned sides) const {
    if (!is_clear()) return {LogLine{}};
    LogLine line = without_numbers(row, sides);
    const bool is_footer = !row.empty() && job_named(row.front()) == Job::total;
    std::vector<LogLine> lines;
    const auto finish = [&](LogLine one) {
      const bool has_roll = (has_number(one.numbers) || one.times) && !one.is_unweighable && !is_footer;
      if (!one.is_unweighable) one.pattern = has_roll ? "row" : "";
      one.reason = has_roll ? LogLine::Reason::named : LogLine::Reason::none;
      if (count(Job::count) > 0 && !one.times) one.numbers += "?";
      lines.push_back(std::move(one));
    };
    for (std::size_t at = 0; at < row.size(); ++at) {
      // A roll such as 5,4 may have spilt over its cell.
      const Job job = jobs_[std::min(at, jobs_.size() - 1)];
      if (job == Job::roll || job == Job::die || (job == Job::total && count(Job::roll) + count(Job::die) == 0))
        line.numbers.append(line.numbers.empty() || is_blank(row[at]) ? "" : "-").append(number_in(row[at]));
      if (job != Job::own || is_blank(row[at])) continue;
      LogLine own = line;
      own.player = headers[std::min(at, jobs_.size() - 1)];
      own.numbers = number_in(row[at]);
      finish(std::move(own));
    }
    if (lines.empty()) finish(std::move(line));
    return lines;
  }

 private:
  // `die` is one of several numbered columns, and `own` is a player's own.
  enum class Job : std::uint8_t { unknown, none, player, roll, die, total, dice, count, own };

  static constexpr std::size_t longest_title = 50;
  static constexpr std::size_t sampled_rows = 20;

  static bool is_bare_number(std::string_view cell) { return !has_word(cell) && has_number(cell); }
  static bool has_numbers(const SheetRow& row) { return std::ranges::any_of(row.cells, is_bare_number); }
  static bool is_sentence(std::string_view cell) {
    return trim(cell).contains(' ') && read_log_line(cell).reason == LogLine::Reason::named;
  }
  static std::string stem_of(std::string_view header) {
    return plain_key(header.substr(0, header.find_first_of("0123456789")));
  }

  // A spreadsheet may write 8 as 8.0.
  static std::string_view number_in(std::string_view cell) {
    const std::string_view text = unwrap(cell);
    return text.substr(0, text.size() - (text.ends_with(".0") ? 2 : 0));
  }

  // It may group its thousands.
  static std::optional<std::uint64_t> count_in(std::string_view cell) {
    std::string digits(cell);
    for (std::size_t at = digits.size(); at > 4 && std::string_view(",. ").contains(digits[at - 4]); at -= 4)
      digits.erase(at - 4, 1);
    return read_number(digits, UINT32_MAX / 512);
  }

  static Job job_named(std::string_view header) {
    const std::string stem = stem_of(header);
    if (has_digit(header)) return is_among("roll dice die d", stem) ? Job::die : Job::unknown;
    if (is_among("player name who seat playername colour color user", stem)) return Job::player;
    if (is_among("roll rolls result results face side value", stem)) return Job::roll;
    if (is_among("total totals sum", stem)) return Job::total;
    if (is_among("dice die shape formula", stem)) return Job::dice;
    if (is_among("count counts frequency times tally", stem)) return Job::count;
    return is_among("game round turn # no id time date", stem) ? Job::none : Job::unknown;
  }

  static std::size_t count_named(Cells cells) {
    return std::ranges::count_if(cells, [](std::string_view cell) { return job_named(cell) != Job::unknown; });
  }

  [[nodiscard]] std::size_t count(Job job) const { return std::ranges::count(jobs_, job); }
  [[nodiscard]] std::string_view cell(Cells row, Job job) const {
    const auto at = static_cast<std::size_t>(std::ranges::find(jobs_, job) - jobs_.begin());
    return at < std::min(jobs_.size(), row.size()) ? number_in(row[at]) : "";
  }

  [[nodiscard]] bool is_clear() const {
    const std::size_t ways = count(Job::roll) + (count(Job::die) + count(Job::own) > 0 ? 1 : 0);
    return ways == 1 || (ways == 0 && count(Job::total) == 1);
  }

  [[nodiscard]] LogLine without_numbers(Cells row, unsigned sides) const {
    LogLine line;
    if (const std::string_view dice = cell(row, Job::dice); !dice.empty()) {
      const std::string stated = std::string(dice) + (has_word(dice) ? "" : "d" + decimal(sides));
      line = read_log_line(stated + ": 1");
      line.is_unweighable |= !line.shape;
      line.numbers.clear();
    }
    if (!line.shape && count(Job::die) > two_dice.dice && count(Job::die) <= most_dice)
      line.shape = Shape{count(Job::die), sides};
    line.player = cell(row, Job::player);
    line.is_total = count(Job::roll) + count(Job::die) + count(Job::own) == 0 || count(Job::count) > 0;
    if (count(Job::count) > 0) line.times = count_in(cell(row, Job::count));
    return line;
  }

  // "Dice" may say which dice were thrown, or how many, or what they showed. It is the last if they make the total.
  void settle_dice(std::span<const SheetRow> sample) {
    const auto shows_faces = [this](const SheetRow& row) {
      const std::string_view dice = cell(row.cells, Job::dice);
      const auto sum = [](std::size_t all, char c) { return all + (is_digit(c) ? c - '0' : 0); };
      const auto total = read_number(cell(row.cells, Job::total), UINT32_MAX);
      return !has_word(dice) && (!total || total == std::accumulate(dice.begin(), dice.end(), std::size_t{0}, sum));
    };
    if (count(Job::roll) + count(Job::die) == 0 && std::ranges::all_of(sample, shows_faces))
      std::ranges::replace(jobs_, Job::dice, Job::roll);
  }

  // Where no header names the rolls, they are in the columns of numbers that do not count the rows. Beside the players'
  // names there must be one such column, or several with one name. Without them, each is a player's own.
  void settle_unknown(std::span<const SheetRow> sample) {
    std::vector<std::size_t> numbers;
    for (std::size_t at = 0; at < jobs_.size(); ++at) {
      const auto text_in = [at](const SheetRow& row) { return at < row.cells.size() ? trim(row.cells[at]) : ""; };
      const auto is_numeric = [](std::string_view text) { return is_bare_number(text) && !text.contains(':'); };
      const std::uint64_t start = read_number(text_in(sample.front()), 2).value_or(0);
      const auto goes_on = [&](const SheetRow& row) {
        return read_number(text_in(row), UINT32_MAX) == start + (&row - sample.data());
      };
      const bool counts_up = sample.size() > 3 && std::ranges::all_of(sample, goes_on);
      if (counts_up && count(Job::count) == 0 && jobs_[at] != Job::none) {
        // It could list the faces of a die, or its totals, as well as the turns.
        may_be_tally_ |= start == 2 || sample.size() == two_dice.sides ||
                         (jobs_[at] != Job::unknown && stem_of(headers[at]) != "roll");
        jobs_[at] = Job::none;
      }
      if (jobs_[at] != Job::unknown) continue;
      if (std::ranges::any_of(sample, is_numeric, text_in)) {
        numbers.push_back(at);
      } else if (numbers.size() < 2 && count(Job::player) == 0 && at + 1 < jobs_.size() &&
                 !has_number(text_in(sample.front()))) {
        jobs_[at] = Job::player;
      }
    }
    if (count(Job::roll) + count(Job::die) + count(Job::total) > 0) return;
    const auto is_like_first = [&](std::size_t at) { return stem_of(headers[at]) == stem_of(headers[numbers[0]]); };
    const Job of_several = count(Job::player) == 0 ? Job::own : Job::die;
    const Job job = numbers.size() == 1 ? Job::roll : of_several;
    if (job == Job::die && !std::ranges::all_of(numbers, is_like_first)) return;
    for (const std::size_t at : numbers) jobs_[at] = job;
  }

  bool may_be_tally_ = false;
  std::vector<Job> jobs_;
};

}  // namespace fairdice
