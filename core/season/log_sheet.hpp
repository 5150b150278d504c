#pragma once

// A log that is a sheet with a header. Each column has one job.

#include "../read/keys.hpp"
#include "../text/sheet.hpp"
#include "log_line.hpp"

namespace fairdice {

class LogSheet {
 public:
  // Nothing, if the text has no header. `chosen` has the user's word: for a job, the header of its column.
  static std::optional<LogSheet> in(std::string_view text, std::span<const Entry> chosen);

  [[nodiscard]] const std::vector<std::string>& headers() const { return headers_; }
  [[nodiscard]] char separator() const { return separator_; }
  // Whether a header or the user says that they are turns, or a tally.
  [[nodiscard]] bool names_its_rows() const { return names_its_rows_; }
  [[nodiscard]] bool is_header(Cells row) const;
  // Which column holds the rolls, if that is not clear.
  [[nodiscard]] std::optional<Finding> question() const;
  // One line for each player whose roll the row holds.
  [[nodiscard]] std::vector<LogLine> lines_of(Cells row, unsigned sides) const;

 private:
  // `die` is one of several numbered columns, and `own` is a player's own.
  enum class Job : std::uint8_t { unknown, none, player, roll, die, total, dice, count, own };

  static Job job_named(std::string_view header);
  static std::size_t count_named(Cells cells);
  [[nodiscard]] std::size_t count(Job job) const { return std::ranges::count(jobs_, job); }
  [[nodiscard]] std::string_view cell(Cells row, Job job) const;
  [[nodiscard]] bool is_clear() const;
  [[nodiscard]] LogLine without_numbers(Cells row, unsigned sides) const;
  void settle_dice(std::span<const SheetRow> sample);
  void settle_unknown(std::span<const SheetRow> sample);

  char separator_ = ',';
  bool names_its_rows_ = false;
  bool may_be_tally_ = false;
  std::vector<std::string> headers_;
  std::vector<Job> jobs_;
};

}  // namespace fairdice
