#include "dice_log.hpp"

#include <limits>
#include <set>

#include "../read/roll_list.hpp"
#include "../read/seats.hpp"
#include "../read/settings.hpp"
#include "../report/codes.hpp"
#include "../report/limits.hpp"
#include "../text/unicode.hpp"
#include "log_lines.hpp"

namespace fairdice {
namespace {

// Two seats may share a name, or have none.
std::string seat_label(std::span<const Seat> seats, std::size_t number) {
  const std::string& name = seats[number - 1].name;
  const bool is_own = !name.empty() && std::ranges::count_if(seats, [&name](const Seat& seat) {
                                         return same_name(seat.name, name);
                                       }) == 1;
  return is_own ? excerpt(name) : std::string(trim(excerpt(name) + " #" + decimal(number)));
}

// A live game's rolls are counted in the order of play.
Expected<DiceLog> log_of_seats(const Game& game) {
  std::vector<Shown> lists = game.is_live() ? std::vector<Shown>{} : game.lists;
  for (const Turn& turn : game.turns)
    lists.push_back({{turn.shape, {game.roll_of(turn).begin(), game.roll_of(turn).end()}}, turn.seat});
  DiceLog log;
  for (const Shown& list : lists) {
    if (const auto added = log.add(seat_label(game.seats, list.seat), list.rolls); !added)
      return std::unexpected(added.error());
  }
  return log;
}

// Of two ways to read a text, the one that got further names the fault. A fault without a place is about the whole.
template <class Read>
Expected<DiceLog> as_rolls_or_totals(Shape shape, Read read) {
  auto as_rolls = read(shape);
  if (as_rolls || shape.dice == 1) return as_rolls;
  shape.summed = true;
  auto as_totals = read(shape);
  const auto reach = [](const Finding& fault) {
    const Detail* place = fault.detail("line") != nullptr ? fault.detail("line") : fault.detail("position");
    return place != nullptr ? place->number : std::numeric_limits<decltype(place->number)>::max();
  };
  return as_totals || reach(as_totals.error()) > reach(as_rolls.error()) ? as_totals : as_rolls;
}

Expected<DiceLog> log_of_lines(std::span<const LogLine> lines, Shape usual) {
  DiceLog log;
  for (const LogLine& line : lines) {
    Shape shape = line.shape.value_or(usual);
    shape.summed = (usual.summed || line.is_total) && shape.dice > 1;
    const auto rolls = read_rolls(line.numbers, shape);
    if (!rolls && line.may_be_title) continue;
    if (!rolls || rolls->size() == 0)
      return refuse(code::log_line,
                    {{"line", line.number}, {"text", excerpt(line.text)}, {"shape", shape_name(shape)}});
    const std::string_view name = line.player.substr(0, line.player.find_last_not_of('.') + 1);
    if (const auto added = log.add(excerpt(name), *rolls); !added) return std::unexpected(added.error());
  }
  return log;
}

// Each total once, at the start of a line, with another number after it.
bool is_tally(std::string_view text, Shape shape) {
  std::set<std::uint64_t> totals;
  while (!text.empty()) {
    const std::string_view line = trim(take_line(text));
    if (!has_digit(line) || (totals.empty() && !is_digit(line.front()))) continue;
    const std::string_view digits = line.substr(0, line.find_first_not_of("0123456789"));
    const std::uint64_t total = read_number(digits, shape.dice * shape.sides).value_or(0);
    if (total < shape.dice || !has_digit(line.substr(digits.size())) || !totals.insert(total).second) return false;
  }
  return totals.size() > 5 && totals.size() == (shape.dice * (shape.sides - 1)) + 1;
}

}  // namespace

Expected<void> DiceLog::add(std::string_view name, const Rolls& rolls) {
  if (rolls.shape.decimal) return refuse(code::needs_two_dice, {{"field", "rolls"}});
  if (rolls.size() == 0) return {};
  const auto player = static_cast<std::size_t>(
      std::ranges::find_if(names_,
                           [name](const std::string& known) { return known == name || same_name(known, name); }) -
      names_.begin());
  const auto sequence = static_cast<std::size_t>(
      std::ranges::find(sequences_, rolls.shape, [](const Sequence& each) { return each.rolls.shape; }) -
      sequences_.begin());
  if (player == limit::log_players || sequence == limit::seat_shapes)
    return refuse(code::too_many_players, {{"limit", limit::log_players}, {"count", limit::seat_shapes}});
  if (player == names_.size()) names_.emplace_back(name);
  if (sequence == sequences_.size()) sequences_.push_back({{rolls.shape, {}}, {}});
  auto& [all, players] = sequences_[sequence];
  all.cells.insert(all.cells.end(), rolls.cells.begin(), rolls.cells.end());
  players.resize(all.size(), static_cast<std::uint8_t>(player));
  return {};
}

// A list does not say who rolled. In case two players took turns, every second roll is counted apart too.
Expected<DiceLog> DiceLog::of_list(const Rolls& rolls) {
  DiceLog log;
  if (const auto added = log.add("1, 3, 5…", rolls); !added) return std::unexpected(added.error());
  if (rolls.shape != two_dice || rolls.size() < 2) return log;
  log.names_.emplace_back("2, 4, 6…");
  for (std::size_t at = 1; at < rolls.size(); at += 2) log.sequences_.front().players[at] = 1;
  return log;
}

Expected<DiceLog> DiceLog::of_receipt(const Receipt& receipt) {
  if (!trim(receipt.seats).empty()) return read_without_list(receipt).and_then(log_of_seats);
  return read_settings(receipt).and_then([&receipt](const Terms& settings) {
    if (!trim(receipt.totals).empty())
      return read_rolls_or_totals(receipt.rolls, receipt.totals, settings.shape()).and_then(of_list);
    return read_roll_list(receipt.rolls, settings.shape()).and_then([](const RollList& list) {
      return of_list(list.rolls);
    });
  });
}

Expected<DiceLog> DiceLog::of_text(std::string_view text, Shape shape) {
  if (text.size() > limit::match_bytes)
    return refuse(code::too_long, {{"field", "file"}, {"limit", limit::match_bytes}});
  if (is_tally(text, shape)) return refuse(code::log_is_tally);
  const std::vector<LogLine> lines = log_lines_in(text);
  return as_rolls_or_totals(shape, [&](Shape tried) {
    if (!lines.empty()) return log_of_lines(lines, tried);
    return read_roll_list(text, tried).and_then([](const RollList& list) { return of_list(list.rolls); });
  });
}

}  // namespace fairdice
