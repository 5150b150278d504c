#include "answer.hpp"

#include "kernel/prove.hpp"

namespace fairdice {
namespace {

constexpr std::size_t longest_seed = 256;
constexpr std::size_t longest_name = 24;
constexpr std::size_t most_lists = 32;
// With this many right rolls after it, no skipped roll or other start explains a wrong one.
constexpr std::size_t rolls_after_fault = 4;

bool is_plain_name(std::string name) {
  const bool has_stray_space = name.starts_with(' ') || name.ends_with(' ') || name.contains("  ");
  std::erase(name, ' ');
  return !has_stray_space && name.size() <= longest_name && is_plain(name);
}

// Whether the lenient readers would find nothing in it to clean or to refuse.
bool needs_no_cleaning(const Account& account) {
  const Receipt& terms = account.terms;
  const auto is_seed = [](const std::string& seed) { return seed.size() <= longest_seed && is_plain(seed); };
  const auto is_named_once = [&account](const Seat& seat) {
    const auto is_alike = [&seat](const Seat& other) { return lower_case(other.name) == lower_case(seat.name); };
    return is_plain_name(seat.name) && (seat.name.empty() || std::ranges::count_if(account.seats, is_alike) == 1);
  };
  const bool is_signed = !terms.operator_signature.empty();
  return is_seed(terms.server_seed) && std::ranges::any_of(terms.server_seed, is_digit) && is_seed(terms.client_seed) &&
         (is_signed ? is_seed(terms.game_id) : (terms.game_id + terms.operator_key).empty()) &&
         account.lists.size() <= most_lists && std::ranges::all_of(account.seats, is_named_once);
}

// Puts the first wrong roll right, if it is of two dice or more, has other faces, and is not among the last.
std::optional<WrongRoll> mend_first_fault(Account& account, const Dice& dice) {
  for (Shown& list : account.lists) {
    const Shape shape = list.rolls.shape;
    const Rolls derived = derive_for(list, account, dice, 0, list.rolls.size());
    const auto cell = std::ranges::mismatch(list.rolls.cells, derived.cells).in1;
    if (cell == list.rolls.cells.end()) continue;
    const std::size_t at = static_cast<std::size_t>(cell - list.rolls.cells.begin()) / shape.dice;
    const bool is_telling = shape.dice >= 2 && shape.sides >= 6 && list.rolls.size() >= 2 * rolls_after_fault;
    if (!is_telling || same_faces(list.rolls[at], derived[at]) || at + rolls_after_fault >= list.rolls.size()) break;
    WrongRoll wrong{list.seat, at + 1, "", shape, format_roll(list.rolls[at], shape), format_roll(derived[at], shape)};
    if (list.seat > 0) wrong.seat_name = account.seats[list.seat - 1].name;
    std::ranges::copy(derived[at], &list.rolls.cells[at * shape.dice]);
    return wrong;
  }
  return std::nullopt;
}

}  // namespace

std::optional<FirstAnswer> first_answer(std::string_view fragment) {
  auto link = read_strictly(fragment);
  const auto dice = link ? own_dice(link->account.terms) : std::nullopt;
  if (!link || !dice || !needs_no_cleaning(link->account)) return std::nullopt;
  Account& account = link->account;
  const Receipt& terms = account.terms;
  FirstAnswer answer{account.rolls(), account.seats.size(),    {}, {}, terms.operator_key,
                     link->statement, terms.operator_signature};
  for (const auto& [term, usual] : own_defaults) {
    if (terms.*term != usual) answer.settings.push_back({key_of(term), terms.*term});
  }
  if (answer.seats > 0 && !answer.settings.empty()) return std::nullopt;
  if (prove({&account, 1}, *dice, false)) return answer;

  if (link->intact && answer.settings.empty()) answer.wrong = mend_first_fault(account, *dice);
  return answer.wrong && prove({&account, 1}, *dice, false) ? std::optional(answer) : std::nullopt;
}

}  // namespace fairdice
