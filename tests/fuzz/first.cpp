// Holds the page's first module to the full one. Random bytes would never make a link that holds, so the input deals an
// honest game, spoils some of its values, and then some characters of its link.

#include <utility>

#include "../../wasm/first/answer.hpp"
#include "fairdice.hpp"
#include "input.hpp"
#include "kernel/sha256.hpp"
#include "read/link.hpp"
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

// "plan|serverSeed|clientSeed|firstIndex|gameId|name|name|name". The plan's bytes choose everything else.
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
  for (std::size_t seat = 1; seat <= seats; ++seat) {
    const std::string seed = sha256_hex(decimal(seat - 1));
    dealt.seats.push_back({std::string(take(text, '|')), seal_of(game.commitment, seat, seed), seed});
  }
  for (std::size_t seat = seats == 0 ? 0 : 1; seat <= seats; ++seat) take_rolls(plan, dealt, seat, shape);
  const Receipt written = write_game(dealt);
  std::tie(game.rolls, game.seats) = std::pair{written.rolls, written.seats};
  if (seats == 0 && shape != two_dice)
    std::tie(game.dice, game.sides) = std::pair{decimal(shape.dice), decimal(shape.sides)};
  if (!game.game_id.empty())
    std::tie(game.operator_key, game.operator_signature) = std::pair{std::string(64, 'a'), std::string(128, 'b')};

  std::string fragment = fragment_of(game).substr(take_number(plan, 2) == 1 ? std::size("#check=12345678") : 1);
  while (take_number(plan, 4) == 1)
    fragment[((take_number(plan, 256) * 256) + take_number(plan, 256)) % fragment.size()] =
        static_cast<char>(take_number(plan, 128));
  return fragment;
}

void check_answer(const FirstAnswer& answer, const std::string& fragment) {
  const auto contents = read_link("https://a.example/#" + fragment);
  require(contents && !contents->arrival.damaged);
  VerifyOptions options;
  options.arrival = contents->arrival;
  options.signature_holds = [&answer](std::string_view key, std::string_view message, std::string_view signature) {
    return key == answer.key && message == answer.statement && signature == answer.signature;
  };
  const Report report = verify(contents->receipt, options);
  require(report.checked == answer.checked && report.seats.size() == answer.seats && report.signed_by == answer.key);
  require(std::cmp_equal(std::ranges::count(report.findings, code::setting, &Finding::code), answer.settings.size()));
  require(report.verdict == (answer.wrong ? Verdict::mismatch : Verdict::verified));
  if (!answer.wrong) return;
  // Anyone can write an unsigned link.
  require(report.is_firm && report.accuses == !answer.key.empty());
  require(report.mismatches.size() == 1 && report.findings.front().code == code::roll_differs);
  const Mismatch& roll = report.mismatches.front();
  require(roll.seat == answer.wrong->seat && roll.index == decimal(answer.wrong->number - 1));
  require(roll.shown == answer.wrong->shown && roll.derived == answer.wrong->derived);
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string_view text = fuzzing::text_of(data, size);
  for (const std::string& fragment : {std::string(text), dealt_fragment(text)}) {
    if (const auto answer = first_answer(fragment)) check_answer(*answer, fragment);
  }
  return 0;
}
