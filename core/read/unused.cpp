#include "unused.hpp"

#include "../report/codes.hpp"
#include "../text/unicode.hpp"
#include "keys.hpp"
#include "roll_list.hpp"
#include "settings.hpp"

namespace fairdice {
namespace {

constexpr std::size_t most_named = 10;
// Dates and numbers read as a few rolls by chance. A list this long needs no spaces to be taken for one.
constexpr std::size_t plainly_a_list = 8;

// The last key of a path, without a number that only tells it from its like.
std::string name_in(std::string_view key) {
  const std::string path = plain_key(key);
  const std::string name = path.substr(path.rfind('.') + 1);
  return name.substr(0, name.find_last_not_of("0123456789") + 1);
}

bool ends_in(std::string_view name, std::initializer_list<std::string_view> words) {
  if (name.ends_with('s')) name.remove_suffix(1);
  return std::ranges::any_of(words, [name](std::string_view word) { return name.ends_with(word); });
}

class Judge {
 public:
  explicit Judge(const Receipt& receipt) : receipt_(&receipt), shown_{shape_of(receipt), {}} {
    if (auto shown = read_roll_list(shown_.shape.summed ? receipt.totals : receipt.rolls, shown_.shape))
      shown_ = std::move(shown->rolls);
  }

  [[nodiscard]] bool could_matter(const Entry& entry) const {
    const auto field = field_ending(entry.key);
    const bool is_list = field == &Receipt::rolls || field == &Receipt::totals || field == &Receipt::seats;
    if (field != nullptr && !is_list) return !agree(field, trim(receipt_->*field), trim(entry.text));
    const auto rolls = read_rolls(entry.text, shown_.shape).value_or(Rolls{});
    if (only_repeats(rolls, entry.text)) return false;

    const auto gaps = std::ranges::count_if(entry.text, [](char c) { return c == ' ' || c == ',' || c == '\n'; });
    const bool is_spaced_list = rolls.size() >= 3 && static_cast<std::size_t>(gaps) + 1 >= rolls.size();
    if (is_spaced_list || rolls.size() >= plainly_a_list || has_run_of_dice(entry.text)) return true;

    // Anything shorter could as well be a score or a stake, unless its key says otherwise.
    const std::string name = name_in(entry.key);
    const auto bets_result = read_result(trim(receipt_->rolls), 4);
    const auto result = read_result(trim(entry.text), 4);
    const bool is_one_bet = shown_.size() == 1 || bets_result;
    const bool is_named = ends_in(name, {"roll", "rolled", "dice", "throw"}) || field == &Receipt::totals ||
                          (is_one_bet && ends_in(name, {"result", "outcome"}));
    if (!is_named) return false;
    if (bets_result && result) return result != bets_result;
    return rolls.size() > 0 || could_hold_roll(entry.text) || (result && entry.text.contains('.'));
  }

 private:
  static Shape shape_of(const Receipt& receipt) {
    const auto settings = read_settings(receipt);
    return settings ? settings->shape : two_dice;
  }

  // The rolls that are checked anyway, their start or their end, or how many there are.
  [[nodiscard]] bool only_repeats(const Rolls& rolls, std::string_view text) const {
    const std::string_view all = text_of(shown_.cells);
    const std::string_view part = text_of(rolls.cells);
    return (!part.empty() && (all.starts_with(part) || all.ends_with(part))) ||
           (shown_.size() > 1 && text == decimal(shown_.size()));
  }

  const Receipt* receipt_;
  Rolls shown_;
};

}  // namespace

bool has_run_of_dice(std::string_view text) {
  constexpr std::size_t longest_pair = 7;
  std::size_t run = 0;
  for (std::size_t at = 0; at < text.size() && run < 4;) {
    const std::string_view word = text.substr(at, text.find_first_of(" \t\r\n,;()[]{}\"", at) - at);
    at += word.size() + 1;
    if (word.empty()) continue;
    const bool may_be_dice = word.size() <= longest_pair && !is_letter(word.front()) && !word.contains('0');
    const std::size_t dice = may_be_dice ? read_rolls(word, Shape{1, 6}).value_or(Rolls{}).size() : 0;
    run = dice == 1 || dice == 2 ? run + dice : 0;
  }
  return run >= 4;
}

void report_unused(std::span<const Entry> unused, const Receipt& receipt, bool confirmed, Findings& findings) {
  if (unused.empty()) return;
  const Judge judge(receipt);
  std::string keys;
  std::size_t count = 0;
  for (const Entry& entry : unused) {
    if (!confirmed && judge.could_matter(entry)) {
      findings.add(code::unused_value, {{"key", excerpt(entry.key)}, {"text", excerpt(entry.text)}});
    } else if (count++ < most_named) {
      keys += (keys.empty() ? "“" : ", “") + excerpt(entry.key) + "”";
    }
  }
  if (count > 0) findings.add(code::unused_keys, {{"keys", keys + (count > most_named ? ", …" : "")}});
}

}  // namespace fairdice
