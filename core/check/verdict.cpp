// From the judge's ruling to the verdict, whom it blames, and how strong a pass is.

#include "../kernel/writer.hpp"
#include "../slips/chance.hpp"
#include "report.hpp"

namespace fairdice {
namespace {

bool has_source(const Inquiry& inquiry, Source source) {
  return std::ranges::contains(inquiry.accounts, source, &Account::source);
}

// What to lay over the receipt so that it states these terms.
std::vector<Detail> fix_for(const Terms& stated, const Terms& mended) {
  std::vector<Detail> fix;
  const Receipt before = write_terms(stated);
  const Receipt after = write_terms(mended);
  for (const auto& [key, field] : receipt_fields) {
    // Another spelling of a seed is no change.
    if (after.*field == before.*field || (!(after.*field).empty() && after.*field == cleaned(before.*field))) continue;
    const bool is_number = field == &Receipt::first_index && !mended.scheme->first_index.opening;
    fix.push_back(is_number ? Detail{key, mended.start().number} : Detail{key, after.*field});
  }
  return fix;
}

// The same for the rolls and the seats. Dice in mixed order are put high die first.
void add_lists_to_fix(Game game, std::vector<Detail>& fix) {
  for (Shown& list : game.lists) {
    const std::size_t dice = list.rolls.shape.dice;
    for (std::size_t at = 0; at < list.rolls.cells.size() && list.unordered; at += dice) {
      const auto roll = std::span(list.rolls.cells).subspan(at, dice);
      for (auto die = roll.begin(); die != roll.end(); ++die) std::iter_swap(die, std::max_element(die, roll.end()));
    }
    if (list.seat == 0) fix.emplace_back(list.rolls.shape.summed ? "totals" : "rolls", spaced_rolls(list.rolls));
  }
  if (game.seats.empty()) return;
  const Receipt written = write_game(game);
  fix.emplace_back("seats", written.seats);
  if (game.is_live()) fix.emplace_back("turns", written.turns);
}

// Each slip carries the whole fix, so that one step mends them all. No signature covers a mended receipt.
void add_slips(Inquiry& inquiry, Findings& findings) {
  const Game& game = inquiry.game();
  if (game.terms.commit_over && game.terms.commit_over != inquiry.stated.commit_over)
    inquiry.slips.push_back({code::commit_over, {{"value", name_of(game.terms.form())}}});
  const auto add = [&](Finding slip, std::vector<Detail> fix) {
    slip.fix.insert(slip.fix.end(), fix.begin(), fix.end());
    if (!game.signature.empty() && !slip.fix.empty()) slip.fix.emplace_back("operatorSignature", "");
    findings.add(slip);
  };
  if (!inquiry.slips.empty()) {
    std::vector<Detail> fix = fix_for(inquiry.stated, game.terms);
    if (inquiry.has_mended_lists) add_lists_to_fix(game, fix);
    for (const Finding& slip : inquiry.slips) add(slip, fix);
  }
  if (inquiry.hint) {
    const Game& shown = inquiry.accounts[has_source(inquiry, Source::match) ? 1 : 0].game;
    const bool has_no_order = !shown.lists.empty() && (shown.lists[0].unordered || is_sorted(shown.lists[0].rolls));
    const std::size_t needed = rolls_to_rule_out_chance(inquiry.hint->shape(), has_no_order, most_guesses);
    add({code::fit_may_be_chance, {{"count", shown.rolls()}, {"needed", needed}}},
        fix_for(inquiry.stated, *inquiry.hint));
  }
}

// Another seed's hash would share one digit in sixteen with the commitment.
bool resembles(std::string_view commitment, std::string_view hash) {
  std::size_t same = 0;
  for (std::size_t at = 0; at < std::min(commitment.size(), hash.size()); ++at)
    same += commitment[at] == hash[at] ? 1 : 0;
  return 3 * same > commitment.size();
}

// The value most likely to have been copied wrongly.
std::string_view suspect_field(const Finding& finding, const Report& report) {
  if (finding.code == code::commitment_differs)
    return resembles(report.stated_hash, report.seed_hash) ? "commitment" : "serverSeed";
  if (finding.code == code::commitment_swapped) return "commitment";
  const Detail* field = finding.detail("field");
  if (!report.seats.empty() && (!report.is_live || field == nullptr || field->text == "root")) return "seats";
  if (finding.code == code::pinned_table) return "clientSeed";
  if (field != nullptr) return field->text;
  const Detail* throughout = finding.detail("throughout");
  const bool none_fits = report.mismatched >= std::max<std::size_t>(report.checked, 1);
  if (none_fits || (throughout != nullptr && throughout->number > 0)) return "clientSeed";
  return report.rolls.shown.shape.summed ? "totals" : "rolls";
}

// Why a mismatch accuses nobody yet. The player's word covers every copy, but not a default that nobody stated.
Finding doubt_about(const Finding& finding, const Report& report, bool is_guess, bool is_of_witness) {
  const auto doubts = [&finding](Source source) {
    return (finding.doubted & (1U << static_cast<unsigned>(source))) != 0 ? 1U : 0U;
  };
  Finding doubt{code::unconfirmed_copy,
                {{"field", doubts(Source::match) > 0 ? "match" : suspect_field(finding, report)},
                 {"ofLink", report.is_firm ? 1U : 0U},
                 {"ofRecord", is_of_witness ? 1U : 0U},
                 {"ofCopy", doubts(Source::receipt) | doubts(Source::match) | doubts(Source::addition)},
                 {"ofPin", doubts(Source::pin) | doubts(Source::statement)},
                 {"ofFormula", doubts(Source::addition)},
                 {"assumed", finding.rests_on == Origin::assumed ? 1U : 0U}}};
  // The message has three forms: 0 for a copy, 1 for a default, and 2 for a formula that is only a guess.
  if (is_guess) doubt.details = {{"field", "formula"}, {"ofFormula", 1}, {"assumed", 2}};
  doubt.code.confirmable = finding.rests_on != Origin::assumed && !is_guess;
  return doubt;
}

// An accusation is earned, as a pass is. Puts the violation that weighs most first, and says what it is worth.
void assign_blame(const Inquiry& inquiry, Report& report) {
  const auto is_violation = [](const Finding& finding) { return finding.code.severity == Severity::violation; };
  const std::span violations(report.findings.begin(), std::ranges::find_if_not(report.findings, is_violation));
  const auto heaviest = std::ranges::max_element(violations, {}, &Finding::rests_on);
  std::rotate(violations.begin(), heaviest, heaviest + 1);
  const Origin origin = violations.front().rests_on;
  // The player's own formula is only a guess while most results differ from it.
  const auto is_formula = [](const Account& a) { return a.source == Source::addition && a.game.terms.formula; };
  const bool is_guess = origin < Origin::device && std::ranges::any_of(inquiry.accounts, is_formula) &&
                        2 * report.mismatched > report.checked;

  report.accuses = origin >= Origin::device || (inquiry.confirmed && origin != Origin::assumed && !is_guess);
  report.is_firm = report.accuses || (origin == Origin::link && !is_guess);
  for (Finding& violation : violations) {
    if (origin == Origin::signature && violation.rests_on != origin) violation.with({{"unsigned", 1}});
  }
  if (!report.accuses)
    report.findings.push_back(doubt_about(violations.front(), report, is_guess, has_source(inquiry, Source::witness)));
  if (origin == Origin::signature) report.findings.emplace_back(code::signed_proof);
  const bool was_sent = std::ranges::contains(inquiry.accounts, Origin::sent, &Account::origin);
  if (origin != Origin::signature && (was_sent || inquiry.accounts.front().origin == Origin::signature))
    report.findings.push_back({code::unsigned_part, {{"sent", was_sent ? 1U : 0U}}});
}

Strength strength_of(const Inquiry& inquiry, const Report& report) {
  const Account& first = inquiry.accounts.front();
  if (first.source == Source::witness && first.vouches) return Strength::watched;
  const auto pinned = std::ranges::find(report.findings, code::pinned, &Finding::code);
  // Its facts say whether the pin has the client seed, the seals or the roots.
  const bool holds_seed = pinned != report.findings.end() && std::ranges::any_of(pinned->details, &Detail::number);
  if (holds_seed && !report.has(code::setting) && !inquiry.confirmed) return Strength::pinned;
  return first.origin >= Origin::copy && !has_source(inquiry, Source::match) ? Strength::link : Strength::typed;
}

std::string_view beyond_link(const Inquiry& inquiry, const Report& report) {
  if (report.has(code::link_was_damaged)) return "cut";
  if (has_source(inquiry, Source::match)) return "match";
  // A pin that only agrees with a pass changes nothing, unless it settles a choice.
  const auto passes_alone = [&inquiry] { return judge({inquiry.accounts.data(), 1}, false).proof.has_value(); };
  if (has_source(inquiry, Source::pin) && (report.verdict != Verdict::verified || !passes_alone())) return "pin";
  return inquiry.confirmed || has_source(inquiry, Source::addition) ? "word" : "";
}

}  // namespace

Report conclude(Inquiry& inquiry, const Findings& closing, bool drawing) {
  Judgement judgement = judge(inquiry.accounts, inquiry.confirmed);
  if (mend_lists(inquiry, judgement)) judgement = judge(inquiry.accounts, inquiry.confirmed);

  Report report;
  Findings findings = inquiry.findings;
  add_slips(inquiry, findings);
  name_faults(inquiry, judgement, findings);
  report_rolls(inquiry, judgement, drawing, report, findings);
  add_notes(inquiry, judgement, findings);
  for (const Finding& finding : closing.list()) findings.add(finding);

  report.verdict = verdict_of(inquiry.slips.empty() ? judgement.proof : std::nullopt, findings);
  if (report.verdict == Verdict::verified) report.proof = judgement.proof;
  report.findings = findings.list();
  report.strength = strength_of(inquiry, report);
  if (drawing) report.beyond_link = beyond_link(inquiry, report);

  const Game& game = inquiry.game();
  const bool is_unfit = std::ranges::any_of(
      judgement.faults, [](const Fault& fault) { return fault.kind == Fault::Kind::unfit_secret && fault.seat == 0; });
  if (game.terms.commitment && game.terms.server_seed)
    report.commitment = is_unfit ? Commitment::mismatch : Commitment::match;
  report.stated_hash = game.terms.commitment.value_or("");
  if (game.is_final()) report.seed_hash = hash_for(game, 0, game.terms.server_seed.value_or("")).value_or("");
  if (!game.signature.empty()) report.signed_by = game.operator_key;
  if (report.verdict == Verdict::mismatch) assign_blame(inquiry, report);
  return report;
}

std::string_view Report::signer() const {
  // A finding that the player confirmed leaves a note with its name.
  const auto found = [this](const Code& code) {
    return std::ranges::any_of(findings, [&code](const Finding& each) {
      return each.code == code || (each.detail("of") != nullptr && each.detail("of")->text == code.name);
    });
  };
  const bool is_watched = strength == Strength::watched;
  if (verdict == Verdict::mismatch) return is_watched || found(code::signed_proof) ? std::string_view(signed_by) : "";
  const auto statement = std::ranges::find(findings, code::signed_by, &Finding::code);
  const bool has_all_rolls =
      is_watched || (statement != findings.end() && checked <= statement->detail("count")->number);
  const bool rests_on_more =
      found(code::unused_value) || found(code::other_key) ||
      (verdict != Verdict::verified && (found(code::pin_unsigned) || found(code::seed_pinned_elsewhere)));
  return has_all_rolls && !rests_on_more ? std::string_view(signed_by) : "";
}

}  // namespace fairdice
