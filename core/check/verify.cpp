#include "verify.hpp"

#include <utility>

#include "../formulas/description.hpp"
#include "../formulas/search.hpp"
#include "../formulas/self_test.hpp"
#include "../read/commitment.hpp"
#include "../read/roll_list.hpp"
#include "../read/settings.hpp"
#include "../report/codes.hpp"
#include "../slips/formula_search.hpp"
#include "../text/unicode.hpp"
#include "given.hpp"

namespace fairdice {
namespace {

constexpr std::size_t longest_searched_list = 1U << 20U;

// Reads the receipt and all that came with it into accounts, for the judge.
class Check {
 public:
  Check(Given given, const VerifyOptions& options) : given_(std::move(given)), options_(options) {}

  Expected<Report> run() {
    auto game = read_without_list(receipt_);
    if (!game) return std::unexpected(game.error());
    if (const auto listed = read_list(*game); !listed) return std::unexpected(listed.error());

    if (match_ && game->is_live()) return refuse(code::not_for_live, {{"field", "match"}});
    if (match_ && listed_shape(receipt_, game->terms) != two_dice)
      return refuse(code::needs_two_dice, {{"field", "match"}});
    Inquiry inquiry = begin(std::move(*game));

    Search::renew();
    mend_seeds(inquiry);
    drop_placeholder(inquiry);
    settle_reveal(inquiry.game());
    const PinLookup pins = look_up_pins(inquiry.game(), options_);
    if (!pins.of_game.empty()) take_from_pin(*pins.of_game.front(), inquiry);
    if (match_) add_match_account(*match_, options_.game, inquiry);

    mend_terms(inquiry, receipt_.rolls);
    settle_reveal(inquiry.game());

    add_notes_on_reading(inquiry);
    for (const Pin* pin : pins.of_game) {
      if (const auto added = add_pin_accounts(*pin, options_, inquiry, closing_); !added)
        return std::unexpected(added.error());
    }
    if (match_) share_game_starts(inquiry);
    add_lenders(inquiry);
    if (first_number_ > 1) mend_numbering(inquiry, first_number_);
    return finish(inquiry, pins);
  }

 private:
  // A list that cannot be read may yet be another formula's kind of result.
  Expected<void> read_list(Game& game) {
    const Shape shape = listed_shape(receipt_, game.terms);
    if (!shape.summed && !is_blank(receipt_.totals)) {
      if (const auto agreed = read_rolls_or_totals(receipt_.rolls, receipt_.totals, shape); !agreed)
        return std::unexpected(agreed.error());
    }
    auto list = read_roll_list(shape.summed ? receipt_.totals : receipt_.rolls, shape);
    const auto extent =
        list.and_then([&](const RollList& read) { return check_extent(game.terms.start(), read.rolls.size(), shape); });
    if (!extent) list_error_ = extent.error();
    if (!extent || list->rolls.size() == 0) return {};
    game.list_of(0, shape).rolls = std::move(list->rolls);
    first_number_ = list->first_number;
    return {};
  }

  Inquiry begin(Game game) {
    const Arrival& arrival = options_.arrival;
    Origin origin = arrival.intact && !options_.sent_pin ? Origin::link : Origin::copy;
    if (arrival.typed || arrival.damaged) origin = Origin::typed;
    if (!game.signature.empty()) {
      origin = Origin::signature;
      if (!game.is_final()) game = as_signed(std::move(game));
      // No signature covers a default, and anyone can add a bet's nonce of 0.
      if (game.terms.counts_bets() && !game.terms.without_defaults().first_index)
        given_.lend(Source::addition, Origin::typed);
    }
    // Until a spelling is known to fit, a slip may still need the seed as it was written.
    const auto written = game.terms.server_seed;
    if (!spell_server_seed(game) && game.terms.commitment) game.terms.server_seed = written;
    Inquiry inquiry({std::move(game), Source::receipt, origin}, options_.confirmed);
    inquiry.tools = {options_.diagnose, options_.normalize, built_in_schemes()};
    inquiry.findings = given_.findings;
    inquiry.slips = given_.slips;
    return inquiry;
  }

  // Words in the seed's place are no seed, unless the commitment or the rolls do come from them.
  static void drop_placeholder(Inquiry& inquiry) {
    Game& game = inquiry.game();
    if (!game.is_final() || spell_server_seed(game)) return;
    if (is_placeholder(game.terms.server_seed.value_or("")) && !inquiry.has_rolls_that_follow())
      game.terms.server_seed.reset();
    inquiry.stated.server_seed = game.terms.server_seed;
  }

  static void take_from_pin(const Pin& pin, Inquiry& inquiry) {
    inquiry.tools.pinned_seed = pin.seat == 0 ? pin.seed() : "";
    if (inquiry.game().terms.commitment || pin.is_too_late()) return;
    inquiry.game().terms.commitment = inquiry.stated.commitment = read_commitment(pin.terms.commitment).value_or("");
  }

  // A source that supplied a value which the receipt lacks is an account too, since the findings rest on it.
  void add_lenders(Inquiry& inquiry) const {
    Game own;
    own.terms.formula = inquiry.game().terms.formula;
    if (options_.formula && !inquiry.game().terms.scheme->description.empty())
      inquiry.accounts.push_back({own, Source::addition, Origin::typed, true});
    if (!given_.lender) return;
    inquiry.lender = inquiry.accounts.size();
    inquiry.accounts.push_back({{}, given_.lender->first, given_.lender->second});
  }

  void add_notes_on_reading(const Inquiry& inquiry) {
    const Game& game = inquiry.game();
    const Receipt used = write_terms(game.terms);
    for (const Term field : {&Receipt::server_seed, &Receipt::client_seed, &Receipt::client_seed2}) {
      if (receipt_.*field == used.*field || (used.*field).empty() || !inquiry.slips.empty()) continue;
      closing_.add(
          code::seed_cleaned,
          {{"field", key_of(field)}, {"given", escape_hidden(receipt_.*field)}, {"used", escape_hidden(used.*field)}});
    }
    if (!game.terms.scheme->description.empty()) report_bias(game.terms, closing_);
    // A link that the page passed on says whether it was cut.
    const auto says_cut = [](const Entry& entry) { return entry.key == "lacks" && entry.text == "cut"; };
    if (options_.arrival.damaged || std::ranges::any_of(options_.arrival.unused, says_cut))
      closing_.add(code::link_was_damaged);
    report_unused(options_.arrival.unused, receipt_, options_.confirmed, closing_);

    if (game.signature.empty() && options_.sent_pin) closing_.add(code::receipt_unsigned);
    if (game.signature.empty()) return;
    std::string_view holds = game.terms.client_seed ? "clientSeed" : "";
    if (game.has_begun() || (game.is_table() && game.hash_of(1))) holds = game.is_live() ? "roots" : "seals";
    closing_.add(code::signed_by, {{"holds", holds},
                                   {"gameId", excerpt(game.game_id)},
                                   {"count", game.rolls()},
                                   {"final", game.is_final() ? 1U : 0U}});
    if (game.game_id.empty()) closing_.add(code::no_game_id);
  }

  Expected<Report> finish(Inquiry& inquiry, const PinLookup& pins) {
    inquiry.is_said_to_be_pinned = std::ranges::contains(pins.of_game, Pin::Answer::yes, &Pin::answer);
    const bool is_played = inquiry.game().terms.server_seed.has_value();
    if (pins.objection && (is_played || pins.objection->code != code::pin_still_open))
      inquiry.findings.add(*pins.objection);

    Report report = conclude(inquiry, closing_, options_.drawing);
    report.pin_number = pins.number;
    for (const Pin* pin : pins.of_game) report.own_seat = std::max(report.own_seat, pin->seat_in(inquiry.game()));

    if (report.verdict == Verdict::invalid && !report.findings.front().fix.empty()) return report;
    if (report.verdict == Verdict::invalid) return std::unexpected(report.findings.front());
    // Two signed statements contradict each other, though one of them cannot be checked.
    if (report.has(code::statements_conflict)) return report;
    return refusal_of(receipt_, inquiry.game(), report, list_error_).transform([&report] { return std::move(report); });
  }

  Given given_;
  const Receipt& receipt_ = given_.receipt;
  const std::optional<Match>& match_ = given_.match;
  const VerifyOptions& options_;
  std::optional<Finding> list_error_;
  std::uint64_t first_number_ = 0;
  // What comes after the game's own findings.
  Findings closing_;
};

Report report_on(Given given, const VerifyOptions& options) {
  auto report = Check(std::move(given), options).run();
  return report ? std::move(*report) : refused_report(report.error());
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
  if (!options.diagnose || given->receipt.rolls.size() > longest_searched_list)
    return report_on(std::move(*given), options);
  Report report = report_on(*given, options);
  const bool is_unexplained =
      report.verdict == Verdict::mismatch || report.verdict == Verdict::invalid || report.has(code::no_nonce);
  return is_unexplained && options.may_search_formulas ? search_formula(std::move(*given), options, std::move(report))
                                                       : report;
}

void report_bias(const Terms& terms, Findings& findings) {
  const auto bias = bias_of(formula_of(terms), terms.shape());
  if (!bias) findings.add(code::biased_formula);
  if (bias && *bias > bias_worth_saying) findings.add(code::biased_formula, {{"perBillion", *bias}});
}

}  // namespace fairdice
