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
#include "match_account.hpp"

namespace fairdice {
namespace {

constexpr std::size_t longest_searched_list = 1U << 20U;

bool is_blank(std::string_view text) { return unwrap(text).empty(); }

// Reads the receipt and all that came with it into accounts, for the judge.
class Check {
 public:
  // `proposed` are the slips that gave this receipt, if it is not the one that came.
  Check(Receipt receipt, const VerifyOptions& options, std::vector<Finding> proposed = {})
      : receipt_(std::move(receipt)), options_(options), proposed_(std::move(proposed)) {}

  Expected<Report> run() {
    auto game = complete_receipt().and_then([this] { return read_without_list(receipt_); });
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
    mend_numbering(inquiry);
    mend_terms(inquiry, receipt_.rolls);
    settle_reveal(inquiry.game());

    for (const Pin* pin : pins.of_game) {
      if (const auto added = add_pin_accounts(*pin, options_, inquiry, closing_); !added)
        return std::unexpected(added.error());
    }
    if (match_) share_game_starts(inquiry);
    add_lenders(inquiry);
    add_notes_on_reading(inquiry);
    return finish(inquiry, pins);
  }

 private:
  // Fills in what the receipt leaves out, from the match file, the pin and the player's own formula.
  Expected<void> complete_receipt() {
    if (options_.match) {
      const auto has_lent = read_match(*options_.match).and_then([this](Match&& match) -> Expected<bool> {
        if (options_.game <= match.games.size())
          return take_headers(match_.emplace(std::move(match)), receipt_, options_.confirmed, opening_);
        return refuse(code::match_no_such_game,
                      {{"field", "game"}, {"game", options_.game}, {"games", match.games.size()}});
      });
      if (!has_lent) return std::unexpected(has_lent.error());
      if (*has_lent) lend(Source::match, Origin::copy);
    }
    constexpr std::array usual{&Receipt::commitment, &Receipt::server_seed, &Receipt::client_seed,
                               &Receipt::rolls,      &Receipt::totals,      &Receipt::seats};
    if (!match_ && std::ranges::all_of(usual, [this](Term field) { return is_blank(receipt_.*field); }))
      return refuse(code::empty_receipt);

    if (options_.formula && !is_description(*options_.formula))
      return std::unexpected(read_description(*options_.formula).error());
    if (options_.formula && std::exchange(receipt_.formula, *options_.formula) != *options_.formula)
      lend(Source::addition, Origin::typed);
    if (options_.pin) borrow_from(*options_.pin, true);
    if (options_.sent_pin && receipt_.operator_signature.empty()) borrow_from(*options_.sent_pin, true);
    for (const Pin& pin : options_.pins) borrow_from(pin, false);

    // Only one formula counts "open:0" and "turn:1".
    const std::string index = lower_case(unwrap(receipt_.first_index).substr(0, 5));
    const auto scheme = read_scheme(receipt_);
    if ((index == "open:" || index == "turn:") && scheme && (*scheme)->description.empty() &&
        !(*scheme)->first_index.opening) {
      receipt_.scheme = std::ranges::find_if(formulas(), &Formula::has_opening)->name;
      proposed_.push_back({code::other_formula, {{"scheme", receipt_.scheme}}});
      proposed_.back().fix = {{"scheme", receipt_.scheme}};
    }
    return {};
  }

  void borrow_from(const Pin& pin, bool is_for_this_game) {
    const bool lacks_commitment = is_for_this_game && is_blank(receipt_.commitment);
    if (lacks_commitment) receipt_.commitment = pin.terms.commitment;
    const bool lacks_formula =
        is_blank(receipt_.scheme) && !is_description(receipt_.formula) && is_description(pin.terms.formula) &&
        read_commitment(pin.terms.commitment).value_or("?") == read_commitment(receipt_.commitment).value_or("");
    if (lacks_formula) receipt_.formula = pin.terms.formula;
    if (lacks_commitment || lacks_formula) lend(Source::pin, is_for_this_game ? Origin::typed : Origin::device);
  }

  void lend(Source source, Origin origin) {
    if (!lender_ || origin < lender_->second) lender_ = {source, origin};
  }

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
      if (game.terms.counts_bets() && !game.terms.without_defaults().first_index) lend(Source::addition, Origin::typed);
    }
    // Until a spelling is known to fit, a slip may still need the seed as it was written.
    const auto written = game.terms.server_seed;
    if (!spell_server_seed(game) && game.terms.commitment) game.terms.server_seed = written;
    Inquiry inquiry({std::move(game), Source::receipt, origin}, options_.confirmed);
    inquiry.tools = {options_.diagnose, options_.normalize, built_in_schemes()};
    inquiry.findings = opening_;
    inquiry.slips = proposed_;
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

  // A numbered list may say that it starts later than the receipt does. People count from 1, and indexes from 0.
  void mend_numbering(Inquiry& inquiry) const {
    Game& game = inquiry.game();
    const std::uint64_t start = game.terms.start().number;
    if (first_number_ <= 1 || first_number_ == start || first_number_ == start + 1) return;
    for (const std::uint64_t first : {first_number_ - 1, first_number_}) {
      Shown list = game.lists.front();
      list.start = Index{first};
      if (!game.is_final() || !check_extent({first}, list.rolls.size(), list.rolls.shape) ||
          !follow(list, Dice(game), is_sorted(list.rolls)).holds)
        continue;
      game.terms.first_index = list.start;
      inquiry.slips.push_back(
          {code::numbered_excerpt, {{"count", first - std::min(first, start)}, {"value", decimal(first)}}});
      return;
    }
    inquiry.findings.add(code::numbers_disagree, {{"field", "rolls"}, {"number", first_number_}});
  }

  void add_lenders(Inquiry& inquiry) const {
    Game own;
    own.terms.formula = inquiry.game().terms.formula;
    if (options_.formula && !inquiry.game().terms.scheme->description.empty())
      inquiry.accounts.push_back({own, Source::addition, Origin::typed, true});
    if (!lender_) return;
    inquiry.lender = inquiry.accounts.size();
    inquiry.accounts.push_back({{}, lender_->first, lender_->second});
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
    if (!game.terms.scheme->description.empty()) report_bias(derivation_of(game.terms), closing_);
    if (options_.arrival.damaged) closing_.add(code::link_was_damaged);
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

  // What no slip has explained, and cannot be taken for a seed or a list at all.
  [[nodiscard]] Expected<void> check_values(const Inquiry& inquiry, const Report& report) const {
    const Terms& terms = inquiry.game().terms;
    const auto commitment = terms.commitment ? read_commitment(*terms.commitment) : "";
    if (!commitment) return std::unexpected(commitment.error());
    const bool is_long = commitment->size() > 64;
    if (terms.commitment && is_long != (derivation_of(terms).formula->commitment.back().hash == Hash::sha512))
      return refuse(
          code::commitment_other_hash,
          {{"field", "commitment"}, {"length", commitment->size()}, {"hash", is_long ? "SHA-512" : "SHA-256"}});

    const std::string_view seed = unwrap(receipt_.server_seed);
    if (inquiry.game().is_final() && report.commitment != Commitment::match) {
      if (read_commitment(seed).value_or("?") == *commitment)
        return refuse(code::commitment_as_seed, {{"field", "serverSeed"}});
      if (looks_rounded(seed)) return refuse(code::seed_as_number, {{"field", "serverSeed"}, {"text", seed}});
      if (is_undecodable(seed)) return refuse(code::not_utf8, {{"field", "serverSeed"}});
      if (report.seed_hash.empty()) return refuse(code::seed_not_hex, {{"field", "serverSeed"}});
    }
    if (const auto usable = check_fields(derivation_of(terms)); !usable && inquiry.game().is_final()) return usable;
    if (list_error_ && inquiry.game().lists.empty()) {
      const auto reads_results = [this](const Formula& f) {
        return f.shape().decimal && read_rolls(receipt_.rolls, f.shape());
      };
      const bool are_results = inquiry.game().is_final() && !terms.shape().decimal && receipt_.rolls.contains('.') &&
                               std::ranges::any_of(formulas(), reads_results);
      return are_results ? refuse(code::needs_formula, {{"field", "scheme"}}) : std::unexpected(*list_error_);
    }
    if (report.mismatched == 0) return {};
    if (looks_rounded(receipt_.client_seed))
      return refuse(code::seed_as_number, {{"field", "clientSeed"}, {"text", unwrap(receipt_.client_seed)}});
    if (is_undecodable(receipt_.client_seed + receipt_.client_seed2))
      return refuse(code::not_utf8, {{"field", "clientSeed"}});
    return {};
  }

  Expected<Report> finish(Inquiry& inquiry, const PinLookup& pins) {
    // The player has said that the site gave this receipt for the pinned game.
    if (std::ranges::contains(pins.of_game, Pin::Answer::yes, &Pin::answer))
      inquiry.accounts.front().origin = std::max(inquiry.accounts.front().origin, Origin::device);
    const bool is_played = inquiry.game().terms.server_seed.has_value();
    if (pins.objection && (is_played || pins.objection->code != code::pin_still_open))
      inquiry.findings.add(*pins.objection);

    Report report = conclude(inquiry, closing_, options_.drawing);
    report.pin_number = pins.number;
    for (const Pin* pin : pins.of_game) report.own_seat = std::max(report.own_seat, seat_in(*pin, inquiry.game()));
    // Two signed statements contradict each other, though one of them cannot be checked.
    if (report.verdict == Verdict::invalid && !report.findings.front().fix.empty()) return report;
    if (report.verdict == Verdict::invalid) return std::unexpected(report.findings.front());
    if (report.has(code::statements_conflict)) return report;
    return check_values(inquiry, report).transform([&report] { return std::move(report); });
  }

  // The seat that the pin names, or has the one seed of.
  static std::size_t seat_in(const Pin& pin, const Game& game) {
    const auto holds_seed = [&pin](const Seat& seat) {
      return seat.seed && (seat.seed == pin.seed() || pin.terms.seats.contains(*seat.seed));
    };
    if (pin.seat > 0 || std::ranges::count_if(game.seats, holds_seed) != 1)
      return pin.seat <= game.seats.size() ? pin.seat : 0;
    return std::ranges::find_if(game.seats, holds_seed) - game.seats.begin() + 1;
  }

  Receipt receipt_;
  const VerifyOptions& options_;
  std::vector<Finding> proposed_;
  std::optional<Match> match_;
  std::optional<std::pair<Source, Origin>> lender_;
  std::optional<Finding> list_error_;
  std::uint64_t first_number_ = 0;
  // What comes before the game's own findings, and what after.
  Findings opening_;
  Findings closing_;
};

// The site may make its commitment, or its rolls, in a way that no built-in formula does.
Report search_formula(Receipt receipt, VerifyOptions options, Report report) {
  auto stated = read_settings(receipt);
  if (!stated || stated->formula->has_opening() || is_blank(receipt.server_seed) || !receipt.seats.empty())
    return report;
  const auto adopt = [&](const Formula& formula, std::size_t tried) {
    Finding found{code::formula_found, {{"formula", describe(formula)}, {"tried", tried}}};
    for (const Term cleared : {&Receipt::scheme, &Receipt::commit_over}) {
      if (!std::exchange(receipt.*cleared, "").empty()) found.fix.emplace_back(key_of(cleared), "");
    }
    options.formula = receipt.formula = describe(formula);
    found.fix.emplace_back("formula", receipt.formula);
    report = check_as_stated(receipt, options, {found});
    stated = read_settings(receipt);
  };
  const auto commitment = read_commitment(receipt.commitment);
  stated->salt = trim(receipt.salt);
  if (commitment && report.commitment != Commitment::match && !opens(*commitment, receipt.server_seed, *stated)) {
    const auto rule = search_commitments(*stated, *commitment);
    if (!rule) return report;
    adopt(*rule, 0);
  }
  if (!stated || options.match || 2 * report.mismatched < report.checked ||
      receipt.rolls.size() > longest_searched_list)
    return report;
  stated->server_seed = report.rolls.terms ? report.rolls.terms->server_seed : std::string(unwrap(receipt.server_seed));
  stated->client_seed = cleaned(receipt.client_seed);
  if (const auto found = search_formulas(std::array{Sample{*stated, receipt.rolls}}, is_blank(receipt.first_index)))
    adopt(*found->formula, found->tried);
  return report;
}

}  // namespace

Report check_as_stated(Receipt receipt, const VerifyOptions& options, std::vector<Finding> proposed) {
  auto report = Check(std::move(receipt), options, std::move(proposed)).run();
  return report ? std::move(*report) : refused_report(report.error());
}

Report check_game(Receipt receipt, const VerifyOptions& options) {
  if (!self_test_passed()) return refused_report(code::self_test_failed);
  if (!plain_hex(receipt.operator_signature).empty()) {
    auto holds = read_game(receipt).and_then(
        [&options](const Game& game) { return check_signature(game, options.signature_holds); });
    if (!holds && holds.error().code == code::signature_fails) holds.error().fix = {{"operatorSignature", ""}};
    if (!holds) return refused_report(holds.error());
  }
  Report report = check_as_stated(receipt, options);
  const bool is_unexplained =
      report.verdict == Verdict::mismatch || report.verdict == Verdict::invalid || report.has(code::no_nonce);
  return options.diagnose && is_unexplained ? search_formula(std::move(receipt), options, std::move(report)) : report;
}

Report verify(Receipt receipt, const VerifyOptions& options) {
  const std::string_view file = options.match.value_or("");
  if (!file.starts_with("\xff\xfe") && !file.starts_with("\xfe\xff")) return check_game(std::move(receipt), options);
  const std::string text = from_utf16(bytes_of(file));
  VerifyOptions decoded = options;
  decoded.match = text;
  return check_game(std::move(receipt), decoded);
}

void report_bias(const Derivation& derivation, Findings& findings) {
  const auto bias = bias_of(*derivation.formula, derivation.shape);
  if (!bias) findings.add(code::biased_formula);
  if (bias && *bias > bias_worth_saying) findings.add(code::biased_formula, {{"perBillion", *bias}});
}

}  // namespace fairdice
