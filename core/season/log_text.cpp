#include "log_text.hpp"

#include "log_sheet.hpp"

namespace fairdice {
namespace {

using enum LogLine::Reason;

constexpr std::size_t most_patterns = 1000;
constexpr std::size_t longest_example = 80;
// So many totals of two dice, with none above 6, come once in 200 times.
constexpr std::size_t enough_low_totals = 6;
// Lines with no word are read together, as one list.
constexpr std::string_view list_pattern = "1";

// A pattern's numbers may be faces or totals, with or without a modifier. It is read in the first way that fits every
// line.
struct Way {
  bool as_totals;
  bool less_modifier;
};
constexpr std::array<Way, 4> ways{{{false, true}, {true, true}, {false, false}, {true, false}}};

struct Pattern : LinePattern {
  LogLine::Reason reason = none;
  // Each line has only a name and numbers. All such patterns are weighed as one.
  bool is_of_players = false;
  bool names_dice = false;
  std::size_t weight = 0;
  std::uint64_t lowest = UINT64_MAX;
  std::uint64_t highest = 0;
  std::size_t way = 0;
  // Where the way that got furthest failed.
  std::optional<Finding> fault;
};

std::optional<Rolls> rolls_in(const LogLine& line, Shape shape, Way way) {
  shape.summed = (way.as_totals || line.is_total) && shape.dice > 1;
  const auto single = read_number(line.numbers, UINT32_MAX);
  const bool is_modified = single && way.less_modifier && line.modifier != 0;
  const std::int64_t unmodified = static_cast<std::int64_t>(single.value_or(0)) - line.modifier;
  if ((shape.summed && line.numbers.contains('-')) || (is_modified && unmodified < 1)) return std::nullopt;
  auto rolls = read_rolls(is_modified ? decimal(unmodified) : line.numbers, shape);
  const bool fits = rolls && rolls->size() > 0 && (rolls->size() == 1 || !(single || line.times));
  return fits ? std::optional(std::move(*rolls)) : std::nullopt;
}

// Pairs of numbers, the first of which climbs through the totals, are a tally with no header. Gives it one.
Expected<std::string> with_tally_header(std::string_view text, Shape shape) {
  const std::size_t highest = shape.dice * shape.sides;
  std::vector<std::uint64_t> numbers;
  while (!text.empty()) {
    for (std::string_view line = trim(take_line(text)); !line.empty() && is_digit(line.front());) {
      const std::size_t end = line.find_first_not_of("0123456789");
      numbers.push_back(read_number(line.substr(0, end), UINT32_MAX).value_or(UINT32_MAX));
      if (numbers.size() > 2 * highest) return "";
      line.remove_prefix(std::min(line.find_first_of("0123456789", end), line.size()));
    }
  }
  std::string sheet = "total,count\n";
  std::uint64_t last = 0;
  bool could_be_rolls = true;
  for (std::size_t at = 0; at < numbers.size(); at += 2) {
    if (numbers[at] <= last || numbers[at] > highest || at + 1 == numbers.size()) return "";
    last = numbers[at];
    could_be_rolls &= numbers[at + 1] >= 1 && numbers[at + 1] <= shape.sides;
    sheet += decimal(last) + "," + decimal(numbers[at + 1]) + "\n";
  }
  const std::size_t rows = numbers.size() / 2;
  if (rows != shape.sides || last != shape.sides)
    return rows >= shape.sides && numbers.front() >= shape.dice && last > shape.sides + 1 ? sheet : "";
  // The faces of one die could as well number the lines.
  if (shape.dice > 1 || could_be_rolls) return refuse(code::log_is_tally);
  return sheet;
}

// As rolls, or else as totals. The way that got further names the fault.
Expected<LogStats> count_list(std::string_view text, Shape shape, DiceLog log) {
  auto list = read_roll_list(text, shape);
  if (!list && shape.dice > 1) {
    shape.summed = true;
    auto totals = read_roll_list(text, shape);
    const auto reach = [](const Finding& fault) {
      return fault.detail("position") != nullptr ? fault.detail("position")->number : UINT64_MAX;
    };
    if (totals || reach(totals.error()) > reach(list.error())) list = std::move(totals);
  }
  if (!list) return std::unexpected(list.error());
  return log.add_list(list->rolls).and_then([&log] { return log.finish(); });
}

class LogReader {
 public:
  LogReader(std::string_view text, const LogOptions& options) : text_(text), options_(options) {}

  Expected<LogStats> read(Shape stated, LogReading& reading) {
    // Whoever says only "20 sides" means one die.
    usual_ = options_.settings.dice.empty() && stated.sides != two_dice.sides ? Shape{1, stated.sides} : stated;
    const auto tally = sheet_ && sheet_->names_its_rows ? "" : with_tally_header(text_, usual_);
    if (!tally) return std::unexpected(tally.error());
    if (!tally->empty()) sheet_ = LogSheet::in(text_ = *tally, options_.columns);
    if (!has_word(text_)) return count_list(text_, usual_, {});
    if (sheet_) reading.headers = sheet_->headers;
    if (const auto question = sheet_ ? sheet_->question() : std::nullopt) return std::unexpected(*question);
    each_line([this](const LogLine& line, std::string_view text, std::size_t) { return survey(line, text), true; });
    choose();
    follow(options_.count, true);
    follow(options_.skip, false);
    std::ranges::copy(std::views::values(patterns_), std::back_inserter(reading.lines));
    std::ranges::stable_sort(reading.lines, std::greater{}, &LinePattern::count);
    if (!std::ranges::any_of(reading.lines, &LinePattern::is_counted)) {
      if (is_undecodable(text_)) return refuse(code::not_utf8, {{"field", "file"}});
      const bool has_result = std::ranges::any_of(reading.lines, &LinePattern::has_result);
      return refuse(has_result ? code::lines_unclear : code::nothing_to_count);
    }
    return settle_dice().and_then([this] { return count(); });
  }

 private:
  // Stops where `take` gives false.
  void each_line(auto take) const {
    SheetRow row;
    std::size_t number = 1;
    std::optional<LogSheet> sheet = sheet_;
    bool is_above_header = sheet.has_value();
    for (std::string_view rest = text_; !rest.empty(); number += row.lines) {
      const std::string_view from = rest;
      if (sheet) row.take(rest, sheet->separator);
      // Sheets are joined end to end, each with its own header.
      const bool is_heading = sheet && sheet->is_header(row.cells);
      if (is_heading && !std::ranges::equal(row.cells, sheet->headers, {}, trim))
        sheet = LogSheet::in(from, options_.columns).value_or(LogSheet{});
      auto lines = sheet ? sheet->lines_of(row.cells, usual_.sides) : std::vector{take_free_line(rest, row.lines)};
      // Sorting can put rows above the header. A title has words where they have numbers.
      is_above_header &= !is_heading;
      if (is_above_header && has_word(lines.front().numbers)) lines = {LogLine{}};
      const std::string_view text = trim(from.substr(0, from.size() - rest.size()));
      if (is_heading || (!has_word(text) && !has_number(text))) continue;
      if (!std::ranges::all_of(lines, [&](const LogLine& line) { return take(line, text, number); })) return;
    }
  }

  LogLine take_free_line(std::string_view& rest, std::size_t& lines) const {
    const std::string_view from = rest;
    const std::string_view text = take_line(rest);
    lines = 1;
    if (!has_word(text)) return {bare, std::string(list_pattern), {}, {}, {}, false, 0, false, {}};
    LogLine line = read_log_line(text);
    // A title such as "Catan 12/10" looks like a player who never rolls again, with what no dice can give.
    const auto fits = [&](Way way) { return rolls_in(line, line.shape.value_or(usual_), way).has_value(); };
    const bool is_first = text_.size() - from.size() <= text_.find_first_not_of("\r\n");
    if (is_first && line.reason == bare && !rest.contains(line.player) && std::ranges::none_of(ways, fits)) return {};
    if (!line.shape || line.reason != none) return line;
    // Some chats put each number of a roll on a line of its own.
    for (std::string_view next = rest; lines < 100 && !next.empty() && !has_word(take_line(next)); ++lines) rest = next;
    return read_log_line(from.substr(0, from.size() - rest.size()));
  }

  static std::string key_of(const LogLine& line) { return static_cast<char>(line.reason) + line.pattern; }

  Pattern& pattern_of(const LogLine& line) {
    const std::string key = key_of(line);
    const bool has_room = patterns_.size() < most_patterns || line.reason > said || patterns_.contains(key);
    return patterns_[has_room ? key : std::string(1, '\0')];
  }

  void survey(const LogLine& line, std::string_view text) {
    Pattern& pattern = pattern_of(line);
    if (pattern.count++ == 0) {
      pattern.like = first_characters(text, longest_example);
      std::ranges::replace_if(pattern.like, [](char c) { return c == '\t' || c == '\n' || c == '\r'; }, ' ');
      pattern.reason = patterns_.size() <= most_patterns || line.reason > said ? line.reason : none;
      pattern.has_result = pattern.reason != none;
      pattern.is_of_players = pattern.reason == bare && line.pattern != list_pattern;
      pattern.is_unweighable = line.is_unweighable;
    }
    pattern.names_dice |= line.shape.has_value();
    pattern.weight += line.pattern == list_pattern ? 1 + std::ranges::count(text, ' ') : 1;
    const auto single = read_number(line.numbers, UINT32_MAX);
    pattern.lowest = std::min(pattern.lowest, single.value_or(UINT64_MAX));
    pattern.highest = std::max(pattern.highest, single.value_or(UINT64_MAX));
    is_tally_ |= line.times.has_value();
  }

  // Lines that say that they are rolls are counted. Without any, a pattern must be all but the only one that has a
  // result.
  void choose() {
    auto patterns = std::views::values(patterns_);
    const bool has_named = std::ranges::contains(patterns, named, &Pattern::reason);
    const bool has_dice =
        std::ranges::any_of(patterns, [](const Pattern& p) { return p.reason == bare && p.names_dice; });
    std::map<const Pattern*, std::size_t> weights;
    for (const Pattern& pattern : patterns)
      weights[pattern.is_of_players ? nullptr : &pattern] += pattern.has_result ? pattern.weight : 0;
    for (Pattern& pattern : patterns) {
      const std::size_t own = weights[pattern.is_of_players ? nullptr : &pattern];
      std::size_t others = 0;
      for (const std::size_t weight : std::views::values(weights))
        others += weight > 1 || own == 1 || pattern.reason == alone ? weight : 0;
      const bool stands_out = pattern.reason == alone ? own > 3 && own > 9 * (others - own) : own > 4 * (others - own);
      const bool says_so = pattern.reason == named || (pattern.is_of_players && (pattern.names_dice || !has_named));
      pattern.is_counted = has_named || has_dice ? says_so : stands_out;
    }
  }

  void follow(std::span<const std::string> lines, bool to_count) {
    for (const std::string& line : lines) {
      auto chosen = std::ranges::find(patterns_, line, [](const auto& entry) { return entry.second.like; });
      if (chosen == patterns_.end()) chosen = patterns_.find(key_of(read_log_line(line)));
      if (chosen != patterns_.end()) chosen->second.is_counted = to_count && chosen->second.has_result;
    }
  }

  // Unless somebody says so, small numbers could be one die as well as the totals of two. A tally's faces name its die.
  Expected<void> settle_dice() {
    if (!options_.settings.dice.empty() || !options_.settings.sides.empty()) return {};
    for (const Pattern& pattern : std::views::values(patterns_)) {
      if (!pattern.is_counted || pattern.names_dice) continue;
      if (is_tally_ && pattern.lowest == 1 && pattern.highest == pattern.count && pattern.count > 1 &&
          pattern.count <= most_sides)
        usual_ = {1, static_cast<unsigned>(pattern.highest)};
      else if (pattern.highest <= two_dice.sides && pattern.count >= enough_low_totals)
        return refuse(code::dice_unclear, {{"text", excerpt(pattern.like)}});
    }
    return {};
  }

  // Starts again whenever a line does not fit its pattern's way.
  Expected<LogStats> count() {
    for (;;) {
      DiceLog log;
      std::string list;
      Expected<void> added;
      Pattern* misread = nullptr;
      each_line([&](const LogLine& line, std::string_view text, std::size_t number) {
        Pattern& pattern = pattern_of(line);
        if (pattern.is_counted && line.pattern == list_pattern) list.append(text).push_back('\n');
        if (!pattern.is_counted || line.pattern == list_pattern) return true;
        const Shape shape = line.shape.value_or(usual_);
        const auto rolls = rolls_in(line, shape, ways[pattern.way]);
        if (is_undecodable(line.player))
          added = refuse(code::not_utf8, {{"field", "file"}});
        else if (rolls)
          added = log.add(line.player.substr(0, limit::name_bytes), *rolls, line.times);
        else
          misread = &pattern;
        if (!rolls && (!pattern.fault || number > pattern.fault->detail("line")->number))
          pattern.fault = {code::log_line, {{"line", number}, {"text", excerpt(text)}, {"shape", shape_name(shape)}}};
        return added && rolls;
      });
      if (misread == nullptr) return added.and_then([&] { return count_list(list, usual_, log); });
      if (++misread->way == ways.size()) return std::unexpected(misread->fault.value_or(code::log_line));
    }
  }

  std::string_view text_;
  const LogOptions& options_;
  Shape usual_;
  std::optional<LogSheet> sheet_ = LogSheet::in(text_, options_.columns);
  std::map<std::string, Pattern> patterns_;
  bool is_tally_ = false;
};

}  // namespace

LogReading read_log(std::string_view text, const LogOptions& options) {
  LogReading reading;
  const auto stats = read_settings(options.settings).and_then([&](const Terms& stated) {
    return LogReader(text, options).read(stated.shape(), reading);
  });
  if (stats) static_cast<LogStats&>(reading) = *stats;
  if (!stats) reading.question = stats.error();
  return reading;
}

}  // namespace fairdice
