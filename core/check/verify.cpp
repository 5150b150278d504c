#include "verify.hpp"

#include <utility>

#include "../formulas/description.hpp"
#include "../formulas/search.hpp"
#include "../formulas/self_test.hpp"
#include "../read/commitment.hpp"
#include "../slips/formula_search.hpp"
#include "given.hpp"

namespace fairdice {
namespace {

constexpr std::size_t longest_searched_list = 1U << 20U;

Expected<RollList> read_own_list(const Receipt& receipt, Shape shape, Index start) {
  auto list = read_roll_list(shape.summed ? receipt.totals : receipt.rolls, shape);
  if (!list) return list;
  return check_extent(start, list->rolls.size(), shape).transform([&list] { return std::move(*list); });
}

Account first_account(Game game, const VerifyOptions& options) {
  Origin origin = options.arrival.intact && !options.sent_pin ? Origin::link : Origin::copy;
  if (options.arrival.typed || options.arrival.damaged) origin = Origin::typed;
  if (!game.signature.empty()) origin = Origin::signature;
  if (!game.signature.empty() && !game.is_final()) game = as_signed(std::move(game));
  // Until a spelling is known to fit, a slip may still need the seed as it was written.
  const auto written = game.terms.server_seed;
  if (!spell_server_seed(game) && game.terms.commitment) game.terms.server_seed = written;
  return {std::move(game), Source::receipt, origin};
}

// Words in the seed's place are no seed, unless the commitment or the rolls do come from them.
void drop_placeholder(Inquiry& inquiry) {
  Game& game = inquiry.game();
  if (!game.is_final() || spell_server_seed(game)) return;
  if (is_placeholder(game.terms.server_seed.value_or("")) && !inquiry.has_rolls_that_follow())
    game.terms.server_seed.reset();
  inquiry.stated.server_seed = game.terms.server_seed;
}

void take_from_pin(const Pin& pin, Inquiry& inquiry) {
  inquiry.tools.pinned_seed = pin.seat == 0 ? pin.seed() : "";
  if (inquiry.game().terms.commitment || pin.is_too_late()) return;
  inquiry.game().terms.commitment = inquiry.stated.commitment = read_commitment(pin.terms.commitment).value_or("");
}

// A source that supplied a value which the receipt lacks is an account too, since the findings rest on it.
void add_lenders(Lender lender, const VerifyOptions& options, Inquiry& inquiry) {
  // No signature covers a default, and anyone can add a bet's nonce of 0.
  if (!inquiry.game().signature.empty() && inquiry.stated.counts_bets() &&
      !inquiry.stated.without_defaults().first_index)
    lender.add(Source::addition, Origin::typed);
  if (options.formula && !inquiry.game().terms.scheme->description.empty())
    inquiry.accounts.push_back({{{.formula = inquiry.game().terms.formula}}, Source::addition, Origin::typed, true});
  if (lender.source == Source::receipt) return;
  inquiry.lender = inquiry.accounts.size();
  inquiry.accounts.push_back({{}, lender.source, lender.origin});
}

// These come after the game's own findings.
Findings notes_on_reading(const Receipt& receipt, const Inquiry& inquiry, const VerifyOptions& options) {
  Findings notes;
  const Game& game = inquiry.game();
  const Receipt used = write_terms(game.terms);
  for (const Term field : {&Receipt::server_seed, &Receipt::client_seed, &Receipt::client_seed2}) {
    if (receipt.*field == used.*field || (used.*field).empty() || !inquiry.slips.empty()) continue;
    notes.add(
        code::seed_cleaned,
        {{"field", key_of(field)}, {"given", escape_hidden(receipt.*field)}, {"used", escape_hidden(used.*field)}});
  }
  if (!game.terms.scheme->description.empty()) report_bias(game.terms, notes);
  // A link that the page passed on says whether it was cut.
  const auto says_cut = [](const Entry& entry) { return entry.key == "lacks" && entry.text == "cut"; };
  if (options.arrival.damaged || std::ranges::any_of(options.arrival.unused, says_cut))
    notes.add(code::link_was_damaged);
  report_unused(options.arrival.unused, receipt, options.confirmed, notes);

  if (game.signature.empty() && options.sent_pin) notes.add(code::receipt_unsigned);
  if (game.signature.empty()) return notes;
  std::string_view holds = game.terms.client_seed ? "clientSeed" : "";
  if (game.has_begun() || (game.is_table() && game.hash_of(1))) holds = game.is_live() ? "roots" : "seals";
  notes.add(code::signed_by, {{"holds", holds},
                              {"gameId", excerpt(game.game_id)},
                              {"count", game.rolls()},
                              {"final", game.is_final() ? 1U : 0U}});
  if (game.game_id.empty()) notes.add(code::no_game_id);
  return notes;
}

// Mends the receipt's seeds and terms. Where the pins have a value that it lacks, it takes that.
PinLookup mend_receipt(const Given& given, const VerifyOptions& options, Inquiry& inquiry) {
  inquiry.tools = {options.diagnose, options.normalize, built_in_schemes()};
  inquiry.findings = given.findings;
  inquiry.slips = given.slips;
  Search::renew();
  mend_seeds(inquiry);
  drop_placeholder(inquiry);
  settle_reveal(inquiry.game());
  PinLookup pins = look_up_pins(inquiry.game(), options);
  if (!pins.of_game.empty()) take_from_pin(*pins.of_game.front(), inquiry);
  inquiry.is_said_to_be_pinned = std::ranges::contains(pins.of_game, Pin::Answer::yes, &Pin::answer);
  if (given.match) add_match_account(*given.match, options.game, inquiry);
  mend_terms(inquiry, given.receipt.rolls);
  settle_reveal(inquiry.game());
  return pins;
}

// Reads the receipt and all that came with it into accounts, and has the judge rule on them.
Report report_on(const Given& given, const VerifyOptions& options) {
  const Receipt& receipt = given.receipt;
  auto game = read_without_list(receipt);
  if (!game) return refused_report(game.error());
  const Shape shape = listed_shape(receipt, game->terms);
  if (!shape.summed && !is_blank(receipt.totals)) {
    if (const auto agreed = read_rolls_or_totals(receipt.rolls, receipt.totals, shape); !agreed)
      return refused_report(agreed.error());
  }
  if (given.match && (game->is_live() || shape != two_dice))
    return refused_report({game->is_live() ? code::not_for_live : code::needs_two_dice, {{"field", "match"}}});
  // A list that cannot be read may yet be another formula's kind of result.
  auto list = read_own_list(receipt, shape, game->terms.start());
  if (list && list->rolls.size() > 0) game->list_of(0, shape).rolls = std::move(list->rolls);

  Inquiry inquiry(first_account(std::move(*game), options), options.confirmed);
  const PinLookup pins = mend_receipt(given, options, inquiry);
  Findings closing = notes_on_reading(receipt, inquiry, options);
  for (const Pin* pin : pins.of_game) {
    if (auto added = add_pin_accounts(*pin, options, inquiry, closing); !added)
      return refused_report(added.error().with({{"inPin", 1}}));
  }
  if (given.match) share_game_starts(inquiry);
  add_lenders(given.lender, options, inquiry);
  if (list && list->first_number > 1) mend_numbering(inquiry, list->first_number);
  const bool is_played = inquiry.game().terms.server_seed.has_value();
  if (pins.objection && (is_played || pins.objection->code != code::pin_still_open))
    inquiry.findings.add(*pins.objection);

  Report report = conclude(inquiry, closing, options.drawing);
  report.pin_number = pins.number;
  for (const Pin* pin : pins.of_game) report.own_seat = std::max(report.own_seat, pin->seat_in(inquiry.game()));
  if (const auto stands = refusal_of(receipt, inquiry.game(), report, list); !stands)
    return refused_report(stands.error());
  return report;
}

// The site may make its commitment, or its rolls, in a way that no built-in formula does.
Report search_formula(Given given, VerifyOptions options, Report report) {
  Receipt& receipt = given.receipt;
  const Receipt written = receipt;
  auto stated = read_settings(report.rolls.terms.value_or(receipt));
  if (!stated || formula_of(*stated).opens_apart || is_blank(receipt.server_seed) || !receipt.seats.empty())
    return report;
  const auto adopt = [&](const Formula& formula, std::size_t tried) {
    options.formula = receipt.formula = describe(formula);
    receipt.scheme = receipt.commit_over = "";
    given.slips = {{code::formula_found, {{"formula", receipt.formula}, {"tried", tried}}}};
    for (const auto& [key, field] : receipt_fields) {
      if (receipt.*field != written.*field) given.slips.front().fix.emplace_back(key, receipt.*field);
    }
    report = report_on(given, options);
    stated = read_settings(report.rolls.terms.value_or(receipt));
  };
  const auto commitment = read_commitment(receipt.commitment);
  stated->salt = trim(receipt.salt);
  if (commitment && report.commitment != Commitment::match && !opens(*commitment, receipt.server_seed, *stated)) {
    const auto rule = search_commitments(*stated, *commitment);
    if (!rule) return report;
    adopt(*rule, 0);
  }
  if (!stated || given.match || 2 * report.mismatched < report.checked) return report;
  stated->server_seed = std::string(unwrap(value_of(Field::server_seed, *stated)));
  stated->client_seed = cleaned(value_of(Field::client_seed, *stated));
  if (const auto found = search_formulas(std::array{Sample{*stated, receipt.rolls}}, is_blank(receipt.first_index)))
    adopt(found->formula, found->tried);
  return report;
}

}  // namespace

Report verify(Receipt receipt, const VerifyOptions& options) {
  if (!self_test_passed()) return refused_report(code::self_test_failed);
  if (!plain_hex(receipt.operator_signature).empty()) {
    auto holds = read_game(receipt).and_then(
        [&options](const Game& game) { return check_signature(game, options.signature_holds); });
    if (!holds && holds.error().code == code::signature_fails) holds.error().fix = {{"operatorSignature", ""}};
    if (!holds) return refused_report(holds.error());
  }
  auto given = complete(std::move(receipt), options);
  if (!given) return refused_report(given.error());
  Report report = report_on(*given, options);
  if (!options.diagnose || !options.may_search_formulas || given->receipt.rolls.size() > longest_searched_list)
    return report;
  const bool is_unexplained =
      report.verdict == Verdict::mismatch || report.verdict == Verdict::invalid || report.has(code::no_nonce);
  if (!is_unexplained) return report;
  return search_formula(std::move(*given), options, std::move(report));
}

void report_bias(const Terms& terms, Findings& findings) {
  const auto bias = bias_of(formula_of(terms), terms.shape());
  if (!bias) findings.add(code::biased_formula);
  if (bias && *bias > bias_worth_saying) findings.add(code::biased_formula, {{"perBillion", *bias}});
}

}  // namespace fairdice
