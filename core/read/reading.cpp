#include "reading.hpp"

#include <utility>

#include "../formulas/description.hpp"
#include "../formulas/self_test.hpp"
#include "../report/codes.hpp"
#include "../text/unicode.hpp"

namespace fairdice {
namespace {

bool is_blank(const std::string& text) { return unwrap(text).empty(); }

Expected<void> take_match(Match match, bool confirmed, Given& given) {
  Receipt& receipt = given.receipt;
  const auto stated = read_commitment(receipt.commitment);
  const auto recorded = read_commitment(match.header("dice seed hash"));
  if (stated && recorded && *stated != *recorded) return refuse(code::commitments_differ, {{"field", "match"}});
  const auto fill = [&](std::string& field, const char* header) {
    if (!field.empty()) return;
    field = match.header(header);
    if (!field.empty()) given.basis |= only(Source::match);
  };
  // A signed receipt with no scheme has the default one.
  if (receipt.operator_signature.empty()) fill(receipt.scheme, "dice formula");
  fill(receipt.commitment, "dice seed hash");
  fill(receipt.server_seed, "dice seed");
  const auto differs = [&](const char* header) {
    given.findings.add(
        unless_confirmed({code::unused_value, {{"key", header}, {"text", excerpt(match.header(header))}}}, confirmed));
  };
  const std::string seed = lower_case(squeeze(unwrap(match.header("dice seed"))));
  if (!is_placeholder(seed) && !lower_case(squeeze(receipt.server_seed)).contains(without_0x(seed)))
    differs("dice seed");
  const Formula* named = find_formula(lower_case(unwrap(match.header("dice formula"))));
  if (const auto settings = read_settings(receipt); named != nullptr && settings && settings->formula != named)
    differs("dice formula");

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

Expected<void> read_own_pin(const Pin& pin, const Derivation& stated, Reading& reading) {
  auto terms = pin_terms(pin.terms);
  auto seats = seats_in(pin);
  if (!terms || !seats) return std::unexpected(terms ? seats.error() : terms.error());
  // At a table, the seed on offer is a seat's.
  if (pin.has_client_seed || reading.seats.empty()) terms->client_seed = seed_of(pin);
  // A stored pin may spell out defaults that nobody stated.
  const Receipt usual = default_terms(*read_settings(*terms).value_or(stated).formula);
  for (const Term term : setting_terms) {
    if (pin.pinned_at > 0 && (*terms).*term == usual.*term) reading.assumed.*term = std::exchange((*terms).*term, "");
  }
  // A game starts at its beginning, unless the pin says otherwise.
  if (terms->first_index.empty()) reading.assumed.first_index = default_terms(*stated.formula).first_index;
  const auto noted = read_rolls_or_totals(pin.terms.rolls, pin.terms.totals, in_faces(stated.shape));
  reading.pinned = account_of(std::move(*terms), std::move(*seats), noted.value_or(Rolls{}));
  reading.pinned.unread = noted ? 0 : 1;
  reading.pinned.vouches = !is_void(pin);
  reading.pin = pin;
  if (record_in(pin).operator_signature.empty()) return {};

  return Statement::read(record_in(pin)).transform([&](const Statement& record) {
    if (&record_in(pin) == &pin.terms) reading.pinned.lists.clear();
    reading.record = record.binding();
    reading.record.terms.server_seed.clear();
    reading.record.has_every_roll = false;
    // Rolls from a later start are an excerpt, which is no account of the game's start and cannot be lined up with it.
    if (!record.account.lists.empty() && !stated.counts_bets() &&
        read_index(*stated.formula, record.account.terms.first_index).value_or(Index{}).number > stated.first.number) {
      reading.pinned.terms.first_index = reading.record.terms.first_index = "";
      reading.record.unread = 1;
    }
    if (stated.salt.empty()) reading.record.terms.salt.clear();
    for (const Term term : setting_terms) {
      if ((reading.assumed.*term).empty()) reading.assumed.*term = record.defaults.*term;
      if (!(record.account.terms.*term).empty()) (reading.assumed.*term).clear();
    }
  });
}

Expected<void> read_pins(const Given& given, const VerifyOptions& options, const Derivation& stated, Reading& reading) {
  if (const auto terms = options.pin ? pin_terms(options.pin->terms) : Receipt{}; !terms)
    return std::unexpected(terms.error());
  Reveal& reveal = reading.reveal;
  const auto [own, rival] =
      meet_pins(options, given.receipt, given.seats, reveal.commitment.empty() ? reveal.seed_hash : reveal.commitment,
                reading.findings);
  if (!options.pin) reading.pin_number = rival ? rival : own;
  if (rival) reading.rival = options.all_pins()[*rival].terms.commitment;
  if (!own || is_too_late(options.all_pins()[*own])) return {};
  // A stored pin that the seed opens supplies the commitment that the receipt lacks.
  if (reveal.commitment.empty()) {
    reveal.commitment = reveal.seed_hash;
    reveal.status = Reveal::Status::match;
  }
  const auto read = read_own_pin(options.all_pins()[*own], stated, reading);
  // Each bet has a nonce of its own, and no default.
  if (stated.counts_bets()) reading.assumed.first_index.clear();
  return read;
}

void read_list(const Receipt& receipt, Reading& reading) {
  const Derivation& stated = reading.claim.derivation;
  reading.claim.shown.rolls.shape = stated.shape;
  auto list = read_roll_list(stated.shape.summed ? receipt.totals : receipt.rolls, stated.shape);
  const auto extent =
      list.and_then([&](const RollList& read) { return check_extent(stated.first, read.rolls.size(), stated.shape); });
  if (!extent) {
    reading.list_error = extent.error();
    return;
  }
  reading.claim.shown.rolls = std::move(list->rolls);
  // People count from 1, and indexes from 0.
  const std::uint64_t number = list->first_number;
  if (number > 1 && number != stated.first.number && number != stated.first.number + 1) reading.stray_number = number;
}

// An honest backgammon server may state a start just after the opening ties. In another game, that drops doubles. So
// the claim is the pinned start, with ties that only the player can vouch for.
void start_as_pinned(Reading& reading, Derivation& stated) {
  if (reading.pinned_start().empty() || !reading.seats.empty() || stated.shape != two_dice ||
      stated.server_seed.empty())
    return;
  const auto pinned = read_index(*stated.formula, reading.pinned_start());
  const Rolls& listed = reading.claim.shown.rolls;
  if (!pinned || *pinned == stated.first || (listed.size() > 0 && is_double(listed[0]))) return;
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

void take_pinned_formula(const VerifyOptions& options, Given& given) {
  for (const Pin& pin : options.all_pins()) {
    if (!is_description(pin.terms.formula) ||
        read_commitment(pin.terms.commitment).value_or("?") != read_commitment(given.receipt.commitment).value_or(""))
      continue;
    given.receipt.formula = pin.terms.formula;
    given.basis |= only(Source::pin);
  }
}

}  // namespace

const std::string& Reading::pinned_start() const {
  if (!pinned.terms.first_index.empty()) return pinned.terms.first_index;
  return record.terms.first_index.empty() ? assumed.first_index : record.terms.first_index;
}

Expected<Given> read_given(Receipt receipt, const VerifyOptions& options) {
  if (!self_test_passed()) return refuse(code::self_test_failed);
  Given given{std::move(receipt), {}, {}};
  if (options.match) {
    auto match = read_match(*options.match);
    if (!match) return std::unexpected(match.error());
    if (options.game > match->games.size())
      return refuse(code::match_no_such_game,
                    {{"field", "game"}, {"game", options.game}, {"games", match->games.size()}});
    if (const auto taken = take_match(std::move(*match), options.confirmed, given); !taken)
      return std::unexpected(taken.error());
  }
  Receipt& r = given.receipt;
  const auto lacks = [&r](Term field) { return is_blank(r.*field); };
  constexpr std::array usual{&Receipt::commitment, &Receipt::server_seed, &Receipt::client_seed,
                             &Receipt::rolls,      &Receipt::totals,      &Receipt::seats};
  if (!given.match && std::ranges::all_of(usual, lacks)) return refuse(code::empty_receipt);
  if (options.pin && is_blank(r.commitment)) {
    r.commitment = options.pin->terms.commitment;
    given.basis |= only(Source::pin);
  }
  if (options.formula && !is_description(*options.formula))
    return std::unexpected(read_description(*options.formula).error());
  if (options.formula && std::exchange(r.formula, *options.formula) != *options.formula)
    given.basis |= only(Source::added);
  if (is_blank(r.scheme) && !is_description(r.formula)) take_pinned_formula(options, given);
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
  reading.has_match = given.match.has_value();
  for (const Seat& seat : given.seats) reading.seats.push_back({seat.name, seat.seal, seat.seed, {}});
  for (const Term term : setting_terms) {
    if (is_blank(receipt.*term)) reading.unwritten.push_back(term);
  }
  if (auto pins = read_pins(given, options, *stated, reading); !pins)
    return std::unexpected(pins.error().with({{"inPin", 1}}));
  stated->server_seed = reading.reveal.seed;
  if (given.match && stated->first.opening && !stated->server_seed.empty()) {
    start_as_recorded(*given.match, *stated, reading.findings);
    for (Receipt* terms : {&reading.pinned.terms, &reading.record.terms, &reading.assumed}) {
      if (terms->first_index == "open:0") terms->first_index = format_index(*stated->formula, stated->first);
    }
  }
  reading.spellings = spellings_of(*stated, receipt, reading.reveal);
  reading.claim.derivation = reading.spellings.front();
  if (const auto usable = check_fields(reading.claim.derivation); !usable && !stated->server_seed.empty())
    return std::unexpected(usable.error());
  std::erase_if(reading.spellings, [](const Derivation& d) { return !d.server_seed.empty() && unusable_field(d); });
  read_list(receipt, reading);
  if (stated->shape.summed) reading.findings.add(code::totals_only);
  if (!stated->shape.summed && !is_blank(receipt.totals)) {
    const auto agreed = read_rolls_or_totals(receipt.rolls, receipt.totals, stated->shape);
    if (!agreed) return std::unexpected(agreed.error());
  }
  start_as_pinned(reading, reading.claim.derivation);
  return reading;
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
