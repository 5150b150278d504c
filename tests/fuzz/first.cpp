// Holds the page's first module to the full one. Random bytes would never make a link that holds, so the input deals an
// honest game, spoils some of its values, and then some characters of its link.

#include <utility>

#include "../../wasm/first/answer.hpp"
#include "fairdice.hpp"
#include "input.hpp"
#include "kernel/sha256.hpp"
#include "read/keys.hpp"
#include "report/codes.hpp"

namespace {

using namespace fairdice;
using namespace fairdice::fuzzing;

std::size_t take_number(std::string_view& text, std::size_t bound) {
  const std::string_view byte = text.substr(0, 1);
  text.remove_prefix(byte.size());
  return byte.empty() ? 0 : bytes_of(byte)[0] % bound;
}

void take_rolls(std::string_view& plan, Game& game, std::size_t seat, Shape shape) {
  Shown& list = game.list_of(seat, shape);
  Rolls& rolls = list.rolls = Dice(game).rolls(list, 0, take_number(plan, 24));
  while (take_number(plan, 3) == 1 && rolls.size() > 0)
    rolls.cells[take_number(plan, rolls.cells.size())] = static_cast<std::uint8_t>(take_number(plan, shape.sides));
}

// "plan|serverSeed|clientSeed|firstIndex|gameId|slips|name|name|name". The bytes of the plan and the slips choose the
// rest.
std::string dealt_fragment(std::string_view text) {
  std::string_view plan = take(text, '|');
  Receipt game;
  for (const Term term : {&Receipt::server_seed, &Receipt::client_seed, &Receipt::first_index, &Receipt::game_id})
    game.*term = take(text, '|');
  game.commitment = sha256_hex(game.server_seed);
  const Shape shape = std::array{two_dice, two_dice, Shape{1}, Shape{3, 20}}[take_number(plan, 4)];
  Game dealt{{game.commitment, game.server_seed, game.client_seed}};
  dealt.terms.first_index = Index{read_number(game.first_index, 9).value_or(0)};
  const std::size_t seats = take_number(plan, 4);
  std::string_view slips = take(text, '|');
  for (std::size_t seat = 1; seat <= seats; ++seat) {
    const std::string seed = sha256_hex(decimal(seat - 1));
    dealt.seats.push_back({std::string(take(text, '|')), seal_of(game.commitment, seat, seed), seed});
  }
  for (std::size_t seat = seats == 0 ? 0 : 1; seat <= seats; ++seat) take_rolls(plan, dealt, seat, shape);
  const Receipt written = write_game(dealt);
  std::tie(game.rolls, game.seats) = std::pair{written.rolls, written.seats};
  if (seats == 0 && shape != two_dice)
    std::tie(game.dice, game.sides) = std::pair{decimal(shape.dice), decimal(shape.sides)};
  // A typo, or values in each other's fields.
  constexpr std::array seeds{&Receipt::server_seed, &Receipt::commitment, &Receipt::client_seed};
  while (!slips.empty()) {
    std::string& value = game.*seeds[take_number(slips, 3)];
    const std::size_t kind = take_number(slips, 6);
    const std::size_t at = take_number(slips, value.size() + 1);
    const std::string other = game.*seeds[at % 3];
    if (kind < 4) value.replace(at, kind % 2, kind / 2, static_cast<char>(take_number(slips, 128)));
    if (kind >= 4) value = kind == 4 ? other : sha256_hex(other);
  }
  if (!game.game_id.empty())
    std::tie(game.operator_key, game.operator_signature) = std::pair{std::string(64, 'a'), std::string(128, 'b')};

  std::string fragment = fragment_of(game).substr(take_number(plan, 2) == 1 ? std::size("#check=12345678") : 1);
  while (take_number(plan, 4) == 1)
    fragment[((take_number(plan, 256) * 256) + take_number(plan, 256)) % fragment.size()] =
        static_cast<char>(take_number(plan, 128));
  if (take_number(plan, 4) == 1)
    fragment.resize(((take_number(plan, 256) * 256) + take_number(plan, 256)) % fragment.size());
  return fragment;
}

bool has_each(const std::vector<Detail>& all, const std::vector<Detail>& some) {
  const auto parts = [](const Detail& fact) { return std::tuple{fact.name, fact.is_number, fact.number, fact.text}; };
  return std::ranges::all_of(some, [&](const Detail& fact) { return std::ranges::contains(all, parts(fact), parts); });
}

void check_answer(const FirstAnswer& answer, const std::string& fragment) {
  const auto contents = read_link("https://a.example/#" + fragment);
  const bool is_damaged = answer.cause && answer.cause->code == code::link_damaged;
  require(contents && contents->arrival.damaged == is_damaged && is_damaged == (answer.verdict == Verdict::invalid));
  if (is_damaged) return;
  VerifyOptions options;
  options.arrival = contents->arrival;
  options.signature_holds = [&answer](std::string_view key, std::string_view message, std::string_view signature) {
    return key == answer.key && message == answer.statement && signature == answer.signature;
  };
  const Report report = verify(contents->receipt, options);
  require(report.checked == answer.checked && report.seats.size() == answer.seats && report.signed_by == answer.key);
  require(std::cmp_equal(std::ranges::count(report.findings, code::setting, &Finding::code), answer.settings.size()));
  require(report.verdict == answer.verdict && report.accuses == answer.accuses);
  require(report.commitment == Commitment::match && answer.cause.has_value() == (report.verdict != Verdict::verified));
  require(answer.cause || answer.is_typed == (report.strength == Strength::typed));
  if (!answer.cause) return;
  const Finding& first = report.findings.front();
  require(first.code == answer.cause->code && has_each(first.details, answer.cause->details));
  require(has_each(first.fix, answer.cause->fix) && has_each(answer.cause->fix, first.fix));
  // A second finding of that weight could change the headline.
  const auto is_as_grave = [&first](const Finding& other) { return other.code.severity == first.code.severity; };
  require(std::ranges::count_if(report.findings, is_as_grave) == 1);
  const bool is_wrong = report.verdict == Verdict::mismatch;
  require(report.is_firm == is_wrong && report.mismatches.size() == (is_wrong ? 1 : 0));
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string_view text = fuzzing::text_of(data, size);
  for (const std::string& fragment : {std::string(text), dealt_fragment(text)}) {
    if (const auto answer = first_answer(fragment)) check_answer(*answer, fragment);
  }
  return 0;
}
