#include "keys.hpp"

#include "roll_list.hpp"
#include "settings.hpp"

namespace fairdice {
namespace {

// Dates and numbers read as a few rolls by chance. A list this long needs no spaces to be taken for one.
constexpr std::size_t plainly_a_list = 8;

// Whatever follows only to tell a key from its like, as in "rolls2", is left aside.
bool ends_in(std::string_view path, std::string_view words) {
  path = path.substr(0, path.find_last_not_of("0123456789s") + 1);
  return std::ranges::any_of(split(words, " "), [path](std::string_view word) { return path.ends_with(word); });
}

bool is_second_value(const std::string& path, std::string_view text, const Receipt& receipt) {
  // Sites list the seeds that come before and after beside those in use.
  for (const char* other : {".next", ".new", ".active", ".old", ".prev", ".previous"}) {
    for (const char* what : {".", "client", "player", "server", "seed", "commit", "game", "round", "pair"}) {
      if (path.contains(other + std::string(what))) return false;
    }
  }
  const auto is_other = [&text](const std::string& one, const std::string& another) {
    return text != trim(one) && text != trim(another);
  };
  if (ends_in(path, "clientseed playerseed clientseedused")) return is_other(receipt.client_seed, receipt.client_seed2);
  return ends_in(path, "serverseed serverseedused commitment") && is_other(receipt.server_seed, receipt.commitment);
}

// Whether four dice or more stand in a row anywhere in the text, singly or in pairs.
bool has_run_of_dice(std::string_view text) {
  constexpr std::size_t longest_pair = 7;
  std::size_t run = 0;
  for (std::size_t at = 0; at < text.size() && run < 4;) {
    const std::string_view word = text.substr(at, text.find_first_of(" \t\r\n,;|()[]{}\"", at) - at);
    at += word.size() + 1;
    if (word.empty()) continue;
    const bool may_be_dice = word.size() <= longest_pair && !is_letter(word.front()) && !word.contains('0');
    const std::size_t dice = may_be_dice ? read_rolls(word, Shape{1, 6}).value_or(Rolls{}).size() : 0;
    run = dice == 1 || dice == 2 ? run + dice : 0;
  }
  return run >= 4;
}

bool could_be_rolls(const std::string& path, std::string_view text, const Receipt& receipt, const Rolls& shown) {
  const Rolls rolls = read_rolls(text, shown.shape).value_or(Rolls{});
  // The start or the end of the list that is checked anyway says nothing new.
  const std::string_view part = text_of(rolls.cells);
  if (!part.empty() && (text_of(shown.cells).starts_with(part) || text_of(shown.cells).ends_with(part))) return false;
  const auto gaps = std::ranges::count_if(text, [](char c) { return c == ' ' || c == ',' || c == '\n'; });
  const bool is_spaced_list = rolls.size() >= 3 && static_cast<std::size_t>(gaps) + 1 >= rolls.size();
  if (is_spaced_list || rolls.size() >= plainly_a_list || has_run_of_dice(text)) return true;

  // Anything shorter could as well be a score, a stake or a count, unless its key says otherwise.
  const auto result = read_result(text, 4);
  const auto own_result = read_result(trim(receipt.rolls), 4);
  const bool is_decimal = result && text.contains('.');
  const bool is_count =
      !is_decimal && (path.contains(".totalroll") || path.contains(".num") || path.contains(".count"));
  const bool of_one_bet = shown.size() == 1 || own_result || (shown.size() == 0 && is_decimal);
  const bool is_named = ends_in(path, "roll rolled dice throw") || path.ends_with(".totals") ||
                        (of_one_bet && ends_in(path, "result outcome"));
  if (!is_named || is_count) return false;
  return own_result && result ? result != own_result : rolls.size() > 0 || could_hold_roll(text) || is_decimal;
}

}  // namespace

void report_unused(std::span<const Entry> unused, const Receipt& receipt, bool confirmed, Findings& findings,
                   std::uint32_t line) {
  if (unused.empty()) return;
  const auto settings = read_settings(receipt);
  Rolls shown{settings ? listed_shape(receipt, *settings) : two_dice, {}};
  if (auto list = read_roll_list(shown.shape.summed ? receipt.totals : receipt.rolls, shown.shape))
    shown = std::move(list->rolls);
  for (const auto& [key, text] : unused) {
    const std::string path = "." + plain_key(key);
    if (!is_second_value(path, trim(text), receipt) && !could_be_rolls(path, trim(text), receipt, shown)) continue;
    Finding finding =
        unless_confirmed({code::unused_value, {{"key", excerpt(key)}, {"text", excerpt(text)}}}, confirmed);
    findings.add(line > 0 ? finding.with({{"line", line}}) : finding);
  }
}

}  // namespace fairdice
