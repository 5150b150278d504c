#include "answer.hpp"

#include "kernel/writer.hpp"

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
bool needs_no_cleaning(const Game& game) {
  const auto is_seed = [](const std::string& seed) { return seed.size() <= longest_seed && is_plain(seed); };
  const auto is_named_once = [&game](const Seat& seat) {
    const auto is_alike = [&seat](const Seat& other) { return lower_case(other.name) == lower_case(seat.name); };
    return is_plain_name(seat.name) && (seat.name.empty() || std::ranges::count_if(game.seats, is_alike) == 1);
  };
  const std::string server_seed = game.terms.server_seed.value_or("");
  return is_seed(server_seed) && std::ranges::any_of(server_seed, is_digit) &&
         is_seed(game.terms.client_seed.value_or("")) &&
         (game.signature.empty() ? (game.game_id + game.operator_key).empty() : is_seed(game.game_id)) &&
         game.lists.size() <= most_lists && std::ranges::all_of(game.seats, is_named_once);
}

// Puts the list's first wrong roll right, if it is of two dice or more, has other faces, and is not among the last.
std::optional<WrongRoll> mend_first_fault(const Game& game, Shown& list) {
  const Shape shape = list.rolls.shape;
  const Rolls derived = Dice(game).rolls(list, 0, list.rolls.size());
  const auto cell = std::ranges::mismatch(list.rolls.cells, derived.cells).in1;
  const std::size_t at = static_cast<std::size_t>(cell - list.rolls.cells.begin()) / shape.dice;
  const bool is_telling = shape.dice >= 2 && shape.sides >= 6 && list.rolls.size() >= 2 * rolls_after_fault;
  if (!is_telling || at + rolls_after_fault >= list.rolls.size() || same_faces(list.rolls[at], derived[at]))
    return std::nullopt;
  WrongRoll wrong{list.seat, at + 1, "", shape, format_roll(list.rolls[at], shape), format_roll(derived[at], shape)};
  if (list.seat > 0) wrong.seat_name = game.seats[list.seat - 1].name;
  std::ranges::copy(derived[at], &list.rolls.cells[at * shape.dice]);
  return wrong;
}

}  // namespace

std::optional<FirstAnswer> first_answer(std::string_view fragment) {
  auto account = read_strictly(fragment);
  if (!account || !needs_no_cleaning(account->game)) return std::nullopt;
  Game& game = account->game;
  const bool is_signed = !game.signature.empty();
  FirstAnswer answer{game.rolls(),
                     game.seats.size(),
                     {},
                     {},
                     account->origin == Origin::typed && !is_signed,
                     game.operator_key,
                     is_signed ? statement_text(game) : "",
                     game.signature};
  const Receipt unusual = write_terms(game.terms.without_defaults());
  each_setting([&](const char* key, auto) {
    if (const std::string& value = unusual.*field_with_key(key); !value.empty())
      answer.settings.push_back({key, value});
  });

  const Judgement judgement = judge({&*account, 1}, false);
  if (judgement.proof) return answer;
  const Fault& fault = judgement.faults.front();
  if (fault.kind != Fault::Kind::wrong_roll || account->origin != Origin::link || !answer.settings.empty())
    return std::nullopt;
  answer.wrong = mend_first_fault(game, game.lists[fault.list]);
  const Judgement mended = judge({&*account, 1}, false);
  return answer.wrong && mended.proof && !mended.lists[0][fault.list].reordered ? std::optional(answer) : std::nullopt;
}

}  // namespace fairdice
