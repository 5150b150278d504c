#include "verify.hpp"

#include <algorithm>

#include "../report/codes.hpp"
#include "../selftest/self_test.hpp"
#include "../text/unicode.hpp"
#include "match_comparison.hpp"
#include "roll_list.hpp"
#include "slips.hpp"

namespace fairdice {
namespace {

class Verifier {
 public:
  Verifier(Receipt receipt, const VerifyOptions& options) : receipt_(std::move(receipt)), options_(options) {}

  Report run() {
    if (const auto checked = read().and_then([this] { return check(); }); !checked) {
      Report refused;
      refused.findings = {checked.error()};
      return refused;
    }
    report_.findings = findings_.list();
    report_.verdict = findings_.verdict(report_.opening.status == Opening::Status::match && report_.checked > 0);
    return std::move(report_);
  }

 private:
  Expected<void> read() {
    if (!self_test_passed()) return refuse(code::self_test_failed);
    if (options_.match) {
      auto match = read_match(*options_.match);
      if (!match) return std::unexpected(match.error());
      if (options_.game > match->games.size())
        return refuse(code::match_no_such_game,
                      {{"field", "game"}, {"game", options_.game}, {"games", match->games.size()}});
      match_ = std::move(*match);
      fill_from_headers(receipt_, *match_);
    }
    const auto blank = [](const std::string& text) { return unwrap(text).empty(); };
    if (!match_ && blank(receipt_.commitment) && blank(receipt_.server_seed) && blank(receipt_.client_seed) &&
        blank(receipt_.rolls)) {
      return refuse(code::empty_receipt);
    }
    if (options_.pin && blank(receipt_.commitment)) receipt_.commitment = options_.pin->terms.commitment;
    scheme_inferred_ = infer_scheme_from_index(receipt_);

    const auto settings = read_settings(receipt_);
    if (!settings) return std::unexpected(settings.error());
    settings_ = *settings;
    if (match_ && settings_.shape != two_dice) return refuse(code::needs_two_dice, {{"field", "match"}});
    auto opening = open_commitment(receipt_, settings_.commit_over);
    if (!opening) return std::unexpected(opening.error());
    report_.opening = std::move(*opening);
    const std::string& seed = report_.opening.seed;
    if (settings_.formula->key == Form::bytes && !seed.empty() && !is_hex(without_0x(seed)))
      return refuse(code::seed_not_hex, {{"field", "serverSeed"}});
    return {};
  }

  Expected<void> check() {
    report_commitment();
    std::optional<Comparison> comparison;
    if (!report_.opening.seed.empty()) {
      auto compared = compare_rolls();
      if (!compared) return std::unexpected(compared.error());
      comparison = std::move(*compared);
      if (!has_client_seeds(*comparison)) comparison.reset();
    }
    if (!comparison) {
      auto listed = read_rolls(receipt_.rolls, settings_.shape);
      if (!listed) return std::unexpected(listed.error());
      if (match_ && !settings_.formula->has_opening()) compare_unseeded(*match_, *listed, findings_);
      report_.shown = std::move(*listed);
    } else if (!comparison->fit.whole() && looks_rounded(receipt_.client_seed)) {
      return refuse(code::seed_as_number, {{"field", "clientSeed"}, {"text", unwrap(receipt_.client_seed)}});
    }
    report_reading(comparison ? &*comparison : nullptr);
    if (comparison) report_rolls(*comparison);
    return {};
  }

  void report_commitment() {
    const Opening& opening = report_.opening;
    if (opening.commitment.empty()) findings_.add(code::no_commitment);
    if (opening.seed.empty()) findings_.add(code::no_server_seed);
    if (opening.status != Opening::Status::mismatch) return;
    findings_.add(code::commitment_differs, {{"stated", opening.commitment}, {"computed", opening.seed_hash}});
    const std::size_t length = opening.seed.size();
    if (length < 64 && length != 32 && std::ranges::all_of(bytes_of(opening.seed), is_hex_digit))
      findings_.add(code::seed_cut_short, {{"length", length}});
    if (!settings_.formula->commitment_confirmed)
      findings_.add(code::commitment_rule_unconfirmed, {{"scheme", settings_.formula->name}});
  }

  Expected<Comparison> compare_rolls() {
    std::vector<Reading> stated = stated_readings(receipt_, settings_, report_.opening);
    if (match_) start_as_recorded(*match_, stated, findings_);
    // No slip can excuse a broken commitment.
    Readings readings(std::move(stated), options_.diagnose && report_.opening.status != Opening::Status::mismatch,
                      options_.normalize);
    if (!match_) return compare_list(receipt_.rolls, readings);

    const auto listed = read_rolls(receipt_.rolls, two_dice);
    if (!listed) return std::unexpected(listed.error());
    return compare_match(*match_, options_.game, *listed, readings, findings_);
  }

  // Rolls that do not follow from an empty client seed say nothing: the seed is just missing.
  bool has_client_seeds(const Comparison& comparison) {
    const Derivation& d = comparison.fit.reading.derivation;
    const bool lacks_first = d.formula->uses("{C}") && d.client_seed.empty();
    const bool lacks_second = d.formula->uses("{D}") && d.client_seed2.empty();
    if ((!lacks_first && !lacks_second) || (comparison.fit.whole() && comparison.shown.rolls.size() > 0)) return true;
    // What was found on the way rests on that empty seed, and is dropped.
    findings_ = {};
    report_commitment();
    Finding missing{code::no_client_seed, {{"field", lacks_first ? "clientSeed" : "clientSeed2"}}};
    if (lacks_first && options_.pin && !options_.pin->terms.client_seed.empty())
      missing.fix.emplace_back("clientSeed", options_.pin->terms.client_seed);
    findings_.add(missing);
    return false;
  }

  void report_reading(const Comparison* comparison) {
    const Stated stated{receipt_, settings_, report_.opening, scheme_inferred_};
    const Reading unread{{settings_.formula, report_.opening.seed, without_hidden(receipt_.client_seed),
                          without_hidden(receipt_.client_seed2), settings_.first, settings_.shape}};
    const Reading& reading = comparison != nullptr ? comparison->fit.reading : unread;
    const bool fits = comparison == nullptr || comparison->fit.whole();
    report_slips(stated, reading, fits, findings_);
    if (comparison != nullptr && comparison->hint) report_hint(stated, *comparison->hint, comparison->shown, findings_);
    if (comparison != nullptr) report_.reading = reading.derivation;

    const Settings used = settings_as_read(stated, reading);
    const Receipt read = terms(used, reading.derivation.client_seed, reading.derivation.client_seed2);
    const Vouched vouched(options_.pin, terms(settings_, receipt_.client_seed, receipt_.client_seed2), read,
                          report_.reading, findings_);
    report_choices(read, used, comparison != nullptr && fits, vouched, options_.confirmed, findings_);
  }

  [[nodiscard]] Receipt terms(const Settings& settings, const std::string& client_seed,
                              const std::string& client_seed2) const {
    Receipt terms = spell_out(settings);
    terms.commitment = report_.opening.commitment;
    terms.client_seed = client_seed;
    terms.client_seed2 = client_seed2;
    return terms;
  }

  void report_rolls(Comparison& comparison) {
    Alignment& alignment = comparison.fit.alignment;
    report_.checked = comparison.shown.rolls.size();
    report_.mismatched = alignment.faults;
    report_.mismatches = describe_differences(comparison.shown, comparison.fit, comparison.locate, findings_);
    if (report_.checked == 0) findings_.add(code::no_rolls);
    if (alignment.order_ignored || (match_ && report_.checked > 0)) findings_.add(code::order_unchecked);
    report_.marks = std::move(alignment.marks);
    report_.shown = std::move(comparison.shown.rolls);
  }

  Receipt receipt_;
  const VerifyOptions& options_;
  std::optional<Match> match_;
  Settings settings_;
  bool scheme_inferred_ = false;
  Findings findings_;
  Report report_;
};

}  // namespace

Report verify(Receipt receipt, const VerifyOptions& options) { return Verifier(std::move(receipt), options).run(); }

}  // namespace fairdice
