#include "reading.hpp"

#include <utility>

#include "../formulas/description.hpp"
#include "../formulas/self_test.hpp"
#include "../report/codes.hpp"
#include "../text/unicode.hpp"

namespace fairdice {
namespace {

bool is_blank(const std::string& text) { return unwrap(text).empty(); }

Expected<void> take_match(Match match, Given& given) {
  Receipt& receipt = given.receipt;
  const auto stated = read_commitment(receipt.commitment);
  const auto recorded = read_commitment(match.header("dice seed hash"));
  if (stated && recorded && *stated != *recorded) return refuse(code::commitments_differ, {{"field", "match"}});
  if (receipt.scheme.empty()) receipt.scheme = match.header("dice formula");
  if (receipt.commitment.empty()) receipt.commitment = match.header("dice seed hash");
  if (receipt.server_seed.empty()) receipt.server_seed = match.header("dice seed");

  for (const std::size_t line : match.unread_lines) given.findings.add(code::match_unread, {{"line", line}});
  for (std::size_t number = 1; number <= match.games.size(); ++number) {
    const Game& game = match.games[number - 1];
    const auto twice = std::ranges::adjacent_find(game.turns, {}, &Turn::player);
    if (twice == game.turns.end()) continue;
    given.findings.add(code::turns_out_of_order,
                       {{"game", number}, {"move", twice[1].move}, {"player", game.players[twice->player]}});
  }
  given.match = std::move(match);
  return {};
}

std::vector<Derivation> spellings_of(Derivation derivation, const Receipt& receipt, const Reveal& reveal) {
  std::vector<Derivation> found;
  const auto add = [&](const std::string& server_seed, std::string_view client_seed, const std::string& client_seed2) {
    const auto same = [&](const Derivation& d) {
      return d.server_seed == server_seed && d.client_seed == client_seed && d.client_seed2 == client_seed2;
    };
    if (std::ranges::any_of(found, same)) return;
    derivation.server_seed = server_seed;
    derivation.client_seed = client_seed;
    derivation.client_seed2 = client_seed2;
    found.push_back(derivation);
  };
  std::vector<std::string> server_seeds{reveal.seed};
  // Without a commitment nothing singles out a spelling, and nothing can be verified either.
  if (reveal.status == Reveal::Status::absent && reveal.form == Form::text && !reveal.seed.empty())
    server_seeds.insert(server_seeds.end(), {spellings(receipt.server_seed).back(), receipt.server_seed});
  const std::string second = cleaned(receipt.client_seed2);
  for (const std::string& server_seed : server_seeds) {
    add(server_seed, cleaned(receipt.client_seed), second);
    add(server_seed, trim(receipt.client_seed), second);
    add(server_seed, receipt.client_seed, second);
    add(server_seed, receipt.client_seed, receipt.client_seed2);
  }
  return found;
}

// Where a formula has opening rolls of its own, the file says which rolls the first turn used.
void start_as_recorded(const Match& match, Derivation& derivation, Findings& findings) {
  const Roller roller(derivation);
  const std::string derived = format_rolls(roller.rolls(roller.leading_ties(), 1));
  std::string recorded = match.header("opening roll");
  std::erase_if(recorded, [](char c) { return c < '0' || c > '9'; });
  if (!recorded.empty() && recorded != derived)
    findings.add(code::opening_differs, {{"shown", recorded.substr(0, 8)}, {"derived", derived}});

  const bool carried = lower_case(match.header("opening dice")) == "carried";
  findings.add(code::opening_dice, {{"value", carried ? "carried" : "fresh"}});
  if (carried) {
    derivation.first_turn = 2;
  } else {
    derivation.first = {1, false};
  }
}

Expected<void> read_pin(const Receipt& receipt, const VerifyOptions& options, Reading& reading) {
  reading.pin = options.pin;
  if (!reading.pin) reading.pin_number = choose_pin(options.pins, receipt, reading.reveal);
  if (reading.pin_number) reading.pin = options.pins[*reading.pin_number];
  if (!reading.pin) return {};
  auto terms = pin_terms(reading.pin->terms);
  if (!terms) return std::unexpected(terms.error().with({{"inPin", 1}}));
  reading.pin->terms = std::move(*terms);
  if (is_void(*reading.pin)) reading.findings.add(code::pin_void);
  return {};
}

void read_list(const Receipt& receipt, Reading& reading) {
  const Derivation& stated = reading.claim.derivation;
  reading.claim.shown.rolls.shape = stated.shape;
  auto list = read_roll_list(stated.shape.summed ? receipt.totals : receipt.rolls, stated.shape);
  const auto extent =
      list.and_then([&](const RollList& read) { return check_extent(stated.first, read.rolls.size(), stated.shape); });
  if (!extent) {
    reading.list_error = extent.error();
    ++reading.claim.unread;
    return;
  }
  reading.claim.shown.rolls = std::move(list->rolls);
  // People count from 1, and indexes from 0.
  const std::uint64_t number = list->first_number;
  if (number <= 1 || number == stated.first.number || number == stated.first.number + 1) return;
  reading.stray_number = number;
  ++reading.claim.unread;
}

// An honest backgammon server may state a start just after the opening ties. In another game, that drops doubles. So
// the claim is the pinned start, with ties that only the player can vouch for.
void start_as_pinned(Reading& reading, Derivation& stated) {
  if (!reading.pin || is_void(*reading.pin) || stated.shape != two_dice || stated.server_seed.empty()) return;
  const auto pinned = read_index(*stated.formula, reading.pin->terms.first_index);
  if (!pinned || *pinned == stated.first) return;
  Derivation from_pin = stated;
  from_pin.first = *pinned;
  if (!from_pin.includes_opening()) return;
  if (stated.first != Index{pinned->number + Roller(from_pin).leading_ties(), pinned->opening}) return;
  reading.findings.add(code::setting,
                       {{"field", "firstIndex"}, {"value", format_index(*stated.formula, stated.first)}});
  reading.claim.shown.game_starts = reading.claim.shown.unsure_starts = {0};
  for (Derivation& spelling : reading.spellings) spelling.first = *pinned;
  stated = from_pin;
}

void take_pinned_formula(const VerifyOptions& options, Receipt& receipt) {
  for (const Pin& pin : options.pin ? std::span(&*options.pin, 1) : std::span(options.pins)) {
    if (is_description(pin.terms.formula) &&
        read_commitment(pin.terms.commitment).value_or("?") == read_commitment(receipt.commitment).value_or(""))
      receipt.formula = pin.terms.formula;
  }
}

}  // namespace

Expected<Given> read_given(Receipt receipt, const VerifyOptions& options) {
  if (!self_test_passed()) return refuse(code::self_test_failed);
  Given given{std::move(receipt), {}, {}};
  if (options.match) {
    auto match = read_match(*options.match);
    if (!match) return std::unexpected(match.error());
    if (options.game > match->games.size())
      return refuse(code::match_no_such_game,
                    {{"field", "game"}, {"game", options.game}, {"games", match->games.size()}});
    if (const auto taken = take_match(std::move(*match), given); !taken) return std::unexpected(taken.error());
  }
  Receipt& r = given.receipt;
  const auto lacks = [&r](std::string Receipt::* field) { return is_blank(r.*field); };
  constexpr std::array usual{&Receipt::commitment, &Receipt::server_seed, &Receipt::client_seed,
                             &Receipt::rolls,      &Receipt::totals,      &Receipt::seats};
  if (!given.match && std::ranges::all_of(usual, lacks)) return refuse(code::empty_receipt);
  if (options.pin && is_blank(r.commitment)) r.commitment = options.pin->terms.commitment;
  if (options.formula && !is_description(*options.formula))
    return std::unexpected(read_description(*options.formula).error());
  if (options.formula) r.formula = *options.formula;
  if (is_blank(r.scheme) && !is_description(r.formula)) take_pinned_formula(options, r);
  return given;
}

Expected<Reading> read_claim(const Given& given, const VerifyOptions& options) {
  const Receipt& receipt = given.receipt;
  auto stated = read_settings(receipt);
  if (!stated) return std::unexpected(stated.error());
  if (given.match && stated->shape != two_dice) return refuse(code::needs_two_dice, {{"field", "match"}});
  auto reveal = read_reveal(receipt, *stated);
  if (!reveal) return std::unexpected(reveal.error());

  Reading reading;
  reading.reveal = std::move(*reveal);
  reading.findings = given.findings;
  reading.own_formula = options.formula == receipt.formula;
  if (const auto pin = read_pin(receipt, options, reading); !pin) return std::unexpected(pin.error());
  // A stored pin that the seed opens supplies the commitment that the receipt lacks.
  if (reading.pin && !is_void(*reading.pin) && reading.pin->terms.commitment == reading.reveal.seed_hash &&
      reading.reveal.commitment.empty()) {
    reading.reveal.commitment = reading.reveal.seed_hash;
    reading.reveal.status = Reveal::Status::match;
  }
  stated->server_seed = reading.reveal.seed;
  if (given.match && stated->first.opening && !stated->server_seed.empty()) {
    start_as_recorded(*given.match, *stated, reading.findings);
    if (reading.pin && reading.pin->terms.first_index == "open:0")
      reading.pin->terms.first_index = format_index(*stated->formula, stated->first);
  }
  reading.spellings = spellings_of(*stated, receipt, reading.reveal);
  reading.claim.commitment = reading.reveal.commitment;
  reading.claim.derivation = reading.spellings.front();
  if (const auto usable = check_fields(reading.claim.derivation); !usable && !stated->server_seed.empty())
    return std::unexpected(usable.error());
  std::erase_if(reading.spellings, [](const Derivation& d) { return !d.server_seed.empty() && unusable_field(d); });
  reading.claim.unread = given.match ? given.match->unread_lines.size() : 0;
  read_list(receipt, reading);
  if (stated->shape.summed) reading.findings.add(code::totals_only);
  if (!stated->shape.summed && !is_blank(receipt.totals)) {
    const auto agreed = read_rolls_or_totals(receipt.rolls, receipt.totals, stated->shape);
    if (!agreed) return std::unexpected(agreed.error());
  }
  start_as_pinned(reading, reading.claim.derivation);
  return reading;
}

Vouched vouch(const std::optional<Pin>& pin, bool own_formula, const Derivation& derivation, bool confirmed) {
  Vouched vouched = vouch(pin, derivation, confirmed);
  if (!own_formula || !derivation.brought) return vouched;
  // The player cannot contradict their own pin.
  vouched.pinned.scheme.clear();
  vouched.pinned.commit_over.clear();
  vouched.pinned.formula = describe(*derivation.formula);
  return vouched;
}

Shown shown_in(const Match& match, Scope scope, const Derivation& derivation) {
  Shown shown;
  shown.unordered = true;
  bool after_ending = true;
  for (const Game& game : std::span(match.games).subspan(scope.first - 1, scope.last + 1 - scope.first)) {
    if (game.turns.empty()) continue;
    const std::size_t start = shown.rolls.size();
    if (derivation.includes_opening() && (!derivation.formula->has_opening() || start == 0)) {
      shown.game_starts.push_back(start);
      if (!after_ending) shown.unsure_starts.push_back(start);
    }
    after_ending = game.ended;
    for (const Turn& turn : game.turns)
      shown.rolls.cells.insert(shown.rolls.cells.end(), turn.dice.begin(), turn.dice.end());
  }
  return shown;
}

}  // namespace fairdice
