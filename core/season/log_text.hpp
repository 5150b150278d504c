#pragma once

// Counts a log as people keep it: a list of rolls, a chat, a sheet or a tally. Nothing is a roll unless we can say why.

#include "../read/keys.hpp"
#include "dice_log.hpp"

namespace fairdice {

struct LogOptions {
  // `dice` and `sides`, for the lines that name none.
  Receipt settings;
  // For a job such as "roll" or "player", the header of its column.
  std::vector<Entry> columns;
  // Lines like these are counted, or passed over, whatever our rules say.
  std::vector<std::string> count;
  std::vector<std::string> skip;
};

// Lines that are alike but for their numbers and their name.
struct LinePattern {
  // The first of them.
  std::string like;
  std::size_t count = 0;
  bool is_counted = false;
  bool has_result = false;
  bool is_unweighable = false;
};

struct LogReading : LogStats {
  // The commonest first.
  std::vector<LinePattern> lines;
  std::vector<std::string> headers;
  // With one, nothing was counted. Choosing a column or some lines may answer it.
  std::optional<Finding> question;
};

LogReading read_log(std::string_view text, const LogOptions& options);

}  // namespace fairdice
