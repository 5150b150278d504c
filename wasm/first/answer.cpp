#include "answer.hpp"

#include "kernel/sha256.hpp"
#include "kernel/strict_reader.hpp"
#include "kernel/writer.hpp"
#include "slips/typos.hpp"

namespace fairdice {
namespace {

constexpr std::size_t longest_seed = 256;
// A shorter seed could be one typo away from its own hex.
constexpr std::size_t shortest_mended_seed = 8;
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

bool has_only(std::string_view text, std::string_view marks) {
  return std::ranges::all_of(text, [marks](char c) { return is_alphanumeric(c) || marks.contains(c); });
}

// Whether its check fails, with no punctuation to take off it, and no key that may be another name for a field.
bool is_damaged(std::string_view fragment) {
  if (!fragment.starts_with("check=") || fragment.ends_with('.') || !has_only(fragment, "%&=-.")) return false;
  const std::vector<Entry> entries = link_entries(fragment);
  if (entries.size() > all_fields.size()) return false;
  Receipt receipt;
  for (const auto& [key, text] : std::span(entries).subspan(1)) {
    const auto starts_so = [&key](std::string_view whole) { return whole.starts_with(key); };
    // To the lenient reader, "game" is a key of its own.
    const bool is_cut = text.empty() && key != "game" && std::ranges::any_of(all_fields, starts_so, &ReceiptField::key);
    if (is_cut || key == "typed") continue;
    const Term field = field_with_key(key);
    if (field == nullptr || !(receipt.*field).empty()) return false;
    receipt.*field = text;
  }
  if (receipt.scheme != "live" && !(receipt.turns + receipt.ask + receipt.end).empty()) return false;
  const auto fails = [&] { return link_check(receipt) != lower_case(entries.front().text); };
  if (!fails()) return false;
  // The lenient reader leaves out seats that are no table.
  receipt.seats.clear();
  return fails();
}

// Whether a value may have a label or a prefix, or has one of the others as its hash, in any spelling.
bool may_be_misread(const Terms& terms) {
  const std::array values{terms.commitment.value_or(""), terms.server_seed.value_or(""),
                          terms.client_seed.value_or("")};
  return std::ranges::any_of(values, [&values](const std::string& value) {
    const std::string lower = lower_case(value);
    const auto opens = [&values](const std::string& secret) {
      return std::ranges::contains(values, sha256_hex(secret), lower_case);
    };
    return !has_only(value, "-_") || lower.starts_with("0x") || opens(value) || opens(lower) ||
           opens(decode_hex(lower).value_or(lower));
  });
}

// Puts right a typo in the commitment or the server seed, as `mend_seeds` would.
std::optional<Finding> mend_typo(Game& game) {
  const std::string typed = game.terms.server_seed.value_or("");
  const std::string stated = game.terms.commitment.value_or("");
  if (typed.size() < shortest_mended_seed || may_be_misread(game.terms)) return std::nullopt;
  const auto mend = [&game](const Code& code, const char* field, auto term, const std::string& meant) {
    Finding slip{code, {{"field", field}, {"position", first_difference((game.terms.*term).value_or(""), meant)}}};
    slip.fix.emplace_back(field, (game.terms.*term).emplace(meant));
    return slip;
  };
  if (const std::string hash = sha256_hex(typed); is_mistyped(stated, hash))
    return mend(code::commitment_typo, "commitment", &Terms::commitment, hash);
  // Rolls that come from the near miss make it a swap and no typo.
  if (std::ranges::all_of(game.lists, [&game](const Shown& list) { return follow(list, Dice(game), true).holds; }))
    return std::nullopt;
  const auto fits = [&stated](const std::string& guess) { return sha256_hex(guess) == stated; };
  const auto seed = without_typo(typed, lower_case(typed), true, fits);
  if (!seed) return std::nullopt;
  return mend(code::seed_typo, "serverSeed", &Terms::server_seed, *seed);
}

// Puts the list's first wrong roll right, if it is of two dice or more, has other faces, and is not among the last.
std::optional<Finding> mend_roll(const Game& game, Shown& list) {
  const Shape shape = list.rolls.shape;
  const Rolls derived = Dice(game).rolls(list, 0, list.rolls.size());
  const auto cell = std::ranges::mismatch(list.rolls.cells, derived.cells).in1;
  const std::size_t at = static_cast<std::size_t>(cell - list.rolls.cells.begin()) / shape.dice;
  const bool is_telling = shape.dice >= 2 && shape.sides >= 6 && list.rolls.size() >= 2 * rolls_after_fault;
  if (!is_telling || at + rolls_after_fault >= list.rolls.size() || same_faces(list.rolls[at], derived[at]))
    return std::nullopt;
  Finding wrong{code::roll_differs,
                {{"roll", at + 1},
                 {"sides", shape.sides},
                 {"shown", format_roll(list.rolls[at], shape)},
                 {"derived", format_roll(derived[at], shape)}}};
  if (list.seat > 0)
    wrong.with({{"seat", list.seat}, {"seatName", game.seats[list.seat - 1].name}, {"shape", shape_name(shape)}});
  std::ranges::copy(derived[at], &list.rolls.cells[at * shape.dice]);
  return wrong;
}

// With the judge inlined here, the linker can leave out all that compares two accounts.
[[gnu::noinline, gnu::flatten]] Judgement judge_alone(const Account& account) { return judge({&account, 1}, false); }

}  // namespace

std::optional<FirstAnswer> first_answer(std::string_view fragment) {
  FirstAnswer answer;
  auto account = read_strictly(fragment);
  if (!account && is_damaged(fragment)) {
    answer.verdict = Verdict::invalid;
    answer.cause = code::link_damaged;
    return answer;
  }
  if (!account || !needs_no_cleaning(account->game)) return std::nullopt;
  Game& game = account->game;
  const bool is_signed = !game.signature.empty();
  answer.checked = game.rolls();
  answer.seats = game.seats.size();
  answer.is_typed = account->origin == Origin::typed && !is_signed;
  answer.key = game.operator_key;
  answer.signature = game.signature;
  if (is_signed) answer.statement = statement_text(game);
  const Receipt unusual = write_terms(game.terms.without_defaults());
  each_setting([&](const char* key, auto) {
    if (const std::string& value = unusual.*field_with_key(key); !value.empty())
      answer.settings.push_back({key, value});
  });

  const Judgement judgement = judge_alone(*account);
  if (judgement.proof) return answer;
  if (!answer.settings.empty()) return std::nullopt;
  const Fault& fault = judgement.faults.front();
  if (fault.kind == Fault::Kind::wrong_roll && account->origin == Origin::link) {
    answer.verdict = Verdict::mismatch;
    // Anyone can write an unsigned link.
    answer.accuses = is_signed;
    answer.cause = mend_roll(game, game.lists[fault.list]);
  } else if (is_unfit(game, 0) && !is_signed) {
    answer.verdict = Verdict::inconclusive;
    answer.cause = mend_typo(game);
  }
  // With that one thing put right, the game must be proved.
  if (!answer.cause) return std::nullopt;
  const Judgement mended = judge_alone(*account);
  if (!mended.proof || std::ranges::any_of(mended.lists[0], &Followed::reordered)) return std::nullopt;
  return answer;
}

}  // namespace fairdice
