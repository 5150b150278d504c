#include "explain.hpp"

#include "../formulas/description.hpp"
#include "../formulas/search.hpp"
#include "../report/codes.hpp"
#include "../report/limits.hpp"
#include "../text/unicode.hpp"
#include "choices.hpp"
#include "comparison.hpp"
#include "field_slips.hpp"
#include "formula_search.hpp"

namespace fairdice {
namespace {

constexpr std::size_t longest_searched_list = 1U << 20U;

// Only one formula counts "open:0" and "turn:1".
void infer_scheme_from_index(Receipt& receipt) {
  const std::string index = lower_case(unwrap(receipt.first_index).substr(0, 5));
  const Formula* named = find_formula(lower_case(unwrap(receipt.scheme)));
  const bool open_to_it = named == nullptr ? unwrap(receipt.scheme).empty() : !named->has_opening();
  if (open_to_it && (index == "open:" || index == "turn:"))
    receipt.scheme = std::ranges::find_if(formulas(), &Formula::has_opening)->name;
}

class Explainer {
 public:
  // `original` is the receipt as it came, and `given` has the `slips` mended.
  Explainer(const Receipt& original, const Given& given, std::vector<Finding> slips, Reading reading,
            const VerifyOptions& options)
      : original_(original), given_(given), slips_(std::move(slips)), reading_(std::move(reading)), options_(options) {}

  Expected<Report> run() {
    std::optional<Comparison> comparison;
    if (!reading_.reveal.seed.empty()) {
      auto compared = compare_rolls();
      if (!compared) return std::unexpected(compared.error());
      comparison = std::move(*compared);
    } else if (reading_.list_error) {
      return std::unexpected(*reading_.list_error);
    }
    const std::string& client_seed = given_.receipt.client_seed;
    if (comparison && !comparison->fit.whole()) {
      if (looks_rounded(client_seed))
        return refuse(code::seed_as_number, {{"field", "clientSeed"}, {"text", unwrap(client_seed)}});
      if (is_undecodable(client_seed + given_.receipt.client_seed2))
        return refuse(code::not_utf8, {{"field", "clientSeed"}});
    }
    if (comparison && !has_client_seeds(*comparison)) comparison.reset();
    report_commitment(reading_, findings_);
    if (comparison) {
      report_compared(*comparison);
    } else {
      report_uncompared();
    }
    report_.conclude(reading_, findings_, std::nullopt);
    report_.opening.exchanged = findings_.has(code::fields_exchanged);
    return std::move(report_);
  }

 private:
  Expected<Comparison> compare_rolls() {
    // No slip can excuse a broken commitment.
    Guesses guesses(reading_, options_.diagnose && reading_.reveal.status != Reveal::Status::mismatch,
                    options_.normalize);
    if (!given_.match) return compare_list(given_.receipt, reading_, guesses);
    if (reading_.list_error) return std::unexpected(*reading_.list_error);
    return compare_match(*given_.match, options_.game, reading_.claim.shown.rolls, guesses, findings_);
  }

  // Rolls that do not follow from an empty client seed say nothing: the seed is just missing.
  bool has_client_seeds(const Comparison& comparison) {
    const Derivation& d = comparison.fit.guess.derivation;
    const bool lacks_first = d.formula->uses(Field::client_seed) && d.client_seed.empty();
    const bool lacks_second = d.formula->uses(Field::client_seed2) && d.client_seed2.empty();
    if ((!lacks_first && !lacks_second) || (comparison.fit.whole() && comparison.shown.rolls.size() > 0)) return true;
    // What was found on the way rests on that empty seed, and is dropped.
    findings_ = reading_.findings;
    Finding missing{code::no_client_seed, {{"field", lacks_first ? "clientSeed" : "clientSeed2"}}};
    const std::string pinned = accounts_of(reading_, d, false).of(Source::pin).terms.client_seed;
    if (lacks_first && !pinned.empty()) missing.fix.emplace_back("clientSeed", pinned);
    findings_.add(missing);
    return false;
  }

  void report_uncompared() {
    report_slips({reading_.claim.derivation}, true, std::nullopt);
    report_choices(reading_, reading_.claim, {}, false, options_.confirmed, findings_);
    report_.shown = reading_.claim.shown.rolls;
    if (given_.match && !reading_.claim.derivation.formula->has_opening())
      compare_unseeded(*given_.match, report_.shown, findings_);
  }

  void report_compared(Comparison& comparison) {
    const Guess& guess = comparison.fit.guess;
    Alignment& alignment = comparison.fit.alignment;
    const bool fits = comparison.fit.whole();
    report_slips(guess, fits, comparison.slip);
    if (comparison.hint) {
      const std::size_t needed =
          rolls_to_rule_out_chance(comparison.hint->derivation.shape, comparison.shown.unordered, most_guesses);
      Finding hint{code::fit_may_be_chance, {{"count", comparison.shown.rolls.size()}, {"needed", needed}}};
      hint.fix = fix_for(*comparison.hint);
      findings_.add(hint);
    }
    if (reading_.stray_number > 0 && !findings_.has(code::numbered_excerpt))
      findings_.add(code::numbers_disagree, {{"field", "rolls"}, {"number", reading_.stray_number}});
    if (!guess.other_client_seed) report_cleaning(given_.receipt, guess.derivation, findings_);
    const Claim guessed{guess.derivation, {{}, false, {}, comparison.shown.unsure_starts}};
    report_choices(reading_, guessed, alignment.ties, fits, options_.confirmed, findings_);

    report_.checked = comparison.shown.rolls.size();
    report_.mismatched = alignment.faults;
    report_.mismatches = describe_differences(comparison.shown, comparison.fit, comparison.locate, findings_);
    if (alignment.underived) findings_.add(code::no_result);
    if (report_.checked == 0 && !comparison.slip) findings_.add(code::no_rolls);
    if (alignment.order_ignored || (given_.match && report_.checked > 0)) findings_.add(code::order_unchecked);
    report_.reading = guess.derivation;
    report_.marks = std::move(alignment.marks);
    report_.shown = std::move(comparison.shown.rolls);
  }

  // Whether the commitment is over another form of the seed than the receipt, or else the formula, says.
  [[nodiscard]] bool needs_form(const Derivation& d) const {
    const std::string stated = lower_case(unwrap(original_.commit_over));
    const bool proved = reading_.reveal.status == Reveal::Status::match;
    return proved && name_of(d.commit_over) != (stated.empty() ? name_of(d.formula->commit_over) : stated);
  }

  // What to lay over the original receipt so that it states the guess.
  [[nodiscard]] std::vector<Detail> fix_for(const Guess& guess) const {
    const Derivation& d = guess.derivation;
    const Derivation& stated = reading_.claim.derivation;
    Receipt mended = given_.receipt;
    if (guess.other_client_seed) mended.client_seed = d.client_seed;
    if (guess.other_client_seed && d.client_seed2 != stated.client_seed2) mended.client_seed2 = d.client_seed2;
    if (guess.other_formula) mended.scheme = d.formula->name;
    if (guess.other_formula && stated.brought) mended.formula.clear();
    mended.commit_over = needs_form(d) ? name_of(d.commit_over) : original_.commit_over;
    std::vector<Detail> fix = fix_from(original_, mended);
    const bool recounted = guess.other_formula && (d.formula->has_opening() || stated.formula->has_opening() ||
                                                   d.formula->first_index != stated.formula->first_index);
    if (d.first != stated.first || recounted) {
      fix.push_back(d.formula->has_opening() ? Detail{"firstIndex", format_index(*d.formula, d.first)}
                                             : Detail{"firstIndex", d.first.number});
    }
    return fix;
  }

  // Each finding carries the whole fix, so that one step mends several slips.
  void report_slips(const Guess& guess, bool fits, const std::optional<Finding>& in_list) {
    const Derivation& d = guess.derivation;
    std::vector<Detail> fix = fix_for(guess);
    if (needs_form(d)) slips_.push_back({code::commit_over, {{"value", name_of(d.commit_over)}}});
    if (!fits && guess.slips() > 0) {
      slips_.emplace_back(code::closest_reading);
    } else {
      const std::string first = format_index(*d.formula, {d.first.number - guess.ties, d.first.opening});
      if (guess.other_formula || (!d.brought && given_.receipt.scheme != original_.scheme))
        slips_.push_back({code::other_formula, {{"scheme", d.formula->name}}});
      if (guess.other_start) slips_.push_back({code::counting_from, {{"value", first}}});
      if (guess.ties > 0) slips_.push_back({code::ties_left_out, {{"count", guess.ties}}});
      if (guess.other_client_seed)
        slips_.push_back({code::client_seed_form, {{"value", escape_hidden(d.client_seed)}}});
    }
    if (in_list) {
      slips_.push_back(*in_list);
      fix.insert(fix.end(), in_list->fix.begin(), in_list->fix.end());
    }
    for (Finding& slip : slips_) {
      slip.fix = fix;
      findings_.add(slip);
    }
  }

  const Receipt& original_;
  const Given& given_;
  std::vector<Finding> slips_;
  Reading reading_;
  const VerifyOptions& options_;
  Findings findings_ = reading_.findings;
  Report report_;
};

Report explain_as(const Receipt& original, const Given& given, std::vector<Finding> slips,
                  const VerifyOptions& options) {
  auto report = read_claim(given, options).and_then([&](Reading&& reading) {
    return Explainer(original, given, std::move(slips), std::move(reading), options).run();
  });
  return report ? std::move(*report) : refused_report(report.error());
}

bool rolls_fit(const Report& report) { return report.checked > 0 && report.mismatched == 0; }

// The site may make its commitment, or its rolls, in a way that no built-in formula does.
Report search_neighbours(const Receipt& original, Given given, Report report, const VerifyOptions& options) {
  Receipt& receipt = given.receipt;
  auto stated = read_settings(receipt);
  if (!stated || stated->formula->has_opening() || unwrap(receipt.server_seed).empty()) return report;
  const auto adopt = [&](const Formula& formula, std::size_t tried) {
    receipt.formula = describe(formula);
    receipt.scheme.clear();
    receipt.commit_over.clear();
    // It did not come with the receipt, and the finding that offers it withholds the pass.
    VerifyOptions trusting = options;
    trusting.formula = receipt.formula;
    const Finding found{code::formula_found, {{"formula", receipt.formula}, {"tried", tried}}};
    report = explain_as(original, given, {found}, trusting);
    stated = read_settings(receipt);
  };
  const auto commitment = read_commitment(receipt.commitment);
  stated->salt = trim(receipt.salt);
  if (commitment && !committed_spelling(*commitment, receipt.server_seed, *stated)) {
    const auto rule = search_commitments(*stated, *commitment);
    if (!rule) return report;
    adopt(*rule, 0);
  }
  if (!stated || given.match || 2 * report.mismatched < report.checked || receipt.rolls.size() > longest_searched_list)
    return report;
  stated->server_seed = committed_spelling(commitment.value_or(""), receipt.server_seed, *stated)
                            .value_or(std::string(unwrap(receipt.server_seed)));
  stated->client_seed = cleaned(receipt.client_seed);
  if (const auto found =
          search_formulas(std::array{Sample{*stated, receipt.rolls}}, unwrap(receipt.first_index).empty()))
    adopt(*found->formula, found->tried);
  return report;
}

}  // namespace

void report_commitment(const Reading& reading, Findings& findings) {
  const Reveal& reveal = reading.reveal;
  if (reveal.commitment.empty()) findings.add(code::no_commitment);
  if (reveal.seed.empty()) findings.add(code::no_server_seed);
  if (reveal.status != Reveal::Status::mismatch) return;
  const Formula& formula = *reading.claim.derivation.formula;
  findings.add(
      Finding{code::commitment_differs, {{"stated", reveal.commitment}, {"computed", reveal.seed_hash}}}.resting_on(
          formula.commitment_confirmed ? Source::receipt : Source::assumed));
  const std::size_t length = reveal.seed.size();
  if (length < 64 && length != 32 && std::ranges::all_of(bytes_of(reveal.seed), is_hex_digit))
    findings.add(code::seed_cut_short, {{"length", length}});
  if (!formula.commitment_confirmed) findings.add(code::commitment_rule_unconfirmed, {{"scheme", formula.name}});
}

Report explain(Given given, const VerifyOptions& options) {
  Search::renew();
  const Receipt original = given.receipt;
  infer_scheme_from_index(given.receipt);
  const std::vector<Finding> slips = mend_fields(given.receipt, options.diagnose);
  Report report = explain_as(original, given, slips, options);

  // Rolls that come from the near miss, and not from the committed seed, make it a swap and no typo.
  if (!slips.empty() && slips.front().code == code::seed_typo && report.mismatched > 0) {
    given.receipt.server_seed = original.server_seed;
    if (Report as_typed = explain_as(original, given, {}, options); rolls_fit(as_typed)) return as_typed;
  }
  // Words in the seed's place are no seed, unless the rolls do come from them.
  const bool objects = report.verdict != Verdict::inconclusive && report.opening.status != Reveal::Status::match;
  if (objects && !rolls_fit(report) && !unwrap(original.server_seed).empty() &&
      original.server_seed.size() <= limit::seed_bytes && is_placeholder(original.server_seed)) {
    given.receipt.server_seed.clear();
    return explain_as(given.receipt, given, {}, options);
  }
  if (!options.diagnose || (report.verdict == Verdict::inconclusive && !report.has(code::no_nonce))) return report;
  return search_neighbours(original, std::move(given), std::move(report), options);
}

}  // namespace fairdice
