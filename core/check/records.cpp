#include "steps.hpp"

#include "../explain/explain.hpp"
#include "../read/live.hpp"
#include "../report/codes.hpp"
#include "../text/unicode.hpp"

namespace fairdice {
namespace {

// `basis` is what the receipt rests on as it stands.
Report check_dice(Receipt receipt, const VerifyOptions& options, Sources basis) {
  auto given = read_given(std::move(receipt), options);
  if (!given) return refused_report(given.error());
  basis |= given->basis;
  std::optional<Report> report;
  if (is_live(given->receipt)) report = check_live(*given, options);
  if (!report) report = trim(given->receipt.seats).empty() ? try_pass(*given, options) : check_table(*given, options);
  if (!report) report = explain(std::move(*given), options);
  for (Finding& finding : report->findings) {
    // Where there is a match file, its rolls are the ones that were compared.
    if (finding.rests_on == 0 && options.match) finding.resting_on(Source::match);
    finding.rests_on |= basis;
  }
  return std::move(*report);
}

Finding unsigned_fix(Finding finding) {
  finding.fix.emplace_back("operatorSignature", "");
  return finding;
}

// The receipt, with the rolls of an earlier statement in the place of its own.
Receipt with_rolls_of(const Statement& record, Receipt receipt) {
  std::vector<Seat> seats = read_seats(receipt.seats).value_or(std::vector<Seat>{});
  for (Seat& seat : seats) seat.rolls.clear();
  receipt.rolls = receipt.totals = "";
  for (const Shown& list : record.account.lists) {
    if (list.seat == 0) (list.rolls.shape.summed ? receipt.totals : receipt.rolls) = spaced_rolls(list.rolls);
    if (list.seat > 0 && list.seat <= seats.size()) seats[list.seat - 1].rolls_of(list.rolls.shape) = list.rolls;
  }
  if (!seats.empty()) receipt.seats = write_seats(seats);
  receipt.first_index = record.account.terms.first_index;
  return receipt;
}

class SignedCheck {
 public:
  SignedCheck(Receipt receipt, std::optional<Statement> stated, const VerifyOptions& options)
      : receipt_(std::move(receipt)), stated_(std::move(stated)), options_(options), pins_(options.all_pins()) {
    // No signature covers a default, and anyone can add a bet's nonce of 0.
    if (stated_ && stated_->counts_bets && !stated_->defaults.first_index.empty()) basis_ = only(Source::added);
  }

  Expected<Report> run() {
    // A signed receipt names its game, so it meets a pin whatever its commitment.
    for (std::size_t i = 0; i < pins_.size() && stated_ && !contradicted_; ++i) {
      const auto record = Statement::read(record_in(pins_[i]));
      if (!record || !record->is_of_same_game(*stated_)) continue;
      if (const auto compared = compare_with(i); !compared) return std::unexpected(compared.error());
    }
    Report report = check_dice(receipt_, options_, basis_);
    const auto met = options_.pin ? std::optional<std::size_t>(0) : report.pin_number;
    if (met && !contradicted_ && !is_too_late(pins_[*met]) && std::ranges::count(compared_, *met) == 0) {
      if (const auto compared = compare_with(*met); !compared) return std::unexpected(compared.error());
    }
    // A contradiction stands, though the operator signed something that cannot be checked.
    if (report.verdict == Verdict::invalid && !contradicted_) return report;
    if (contradicted_) {
      if (!options_.pin) report.pin_number = contradicted_;
      std::erase_if(report.findings, [](const Finding& finding) {
        return finding.code.severity == Severity::gap || finding.code.severity == Severity::error;
      });
    } else if (met && report.verdict == Verdict::inconclusive && !report.is_live) {
      report_pinned_rolls(report);
    }
    if (stated_) report_signature(*stated_, report);
    add_findings(report, findings_);
    const Trust trust = trust_with(met ? &pins_[*met] : nullptr);
    add_faults_of_receipt(report, trust);
    assign_blame(report, trust, options_.confirmed);
    return report;
  }

 private:
  Expected<void> compare_with(std::size_t number) {
    compared_.push_back(number);
    auto read = read_signed(record_in(pins_[number]), options_.signature_holds);
    if (!read) return std::unexpected(read.error().with({{"inPin", 1}}));
    if (!*read) return {};
    const Statement& record = record_.emplace(std::move(**read));
    const bool has_same_key = stated_ && stated_->key() == record.key();
    findings_.add(code::pin_signed,
                  {{"key", has_same_key ? "" : fingerprint_of(record.key())}, {"count", record.account.rolls()}});
    if (!stated_) {
      findings_.add(code::signature_dropped);
    } else if (!has_same_key) {
      findings_.add(code::other_key, {{"key", fingerprint_of(record.key())}});
    } else if (!stated_->is_of_same_game(record)) {
      findings_.add(code::other_game_id, {{"pinned", excerpt(record.game_id())}});
    } else if (auto conflict = stated_->contradiction(record)) {
      if (is_slip(*conflict, record)) return {};
      findings_.add(conflict->resting_on(Source::receipt).resting_on(Source::record));
      contradicted_ = number;
    } else if (stated_->account.lists.empty() && !stated_->account.is_live() &&
               stated_->account.terms.first_index == record.account.terms.first_index) {
      receipt_ = with_rolls_of(record, receipt_);
    }
    return {};
  }

  // What fails with no pin, match file or formula of the player's, and that no slip explains.
  [[nodiscard]] Report check_alone(Receipt receipt) const {
    VerifyOptions alone;
    alone.normalize = options_.normalize;
    Report report = check_dice(std::move(receipt), alone, basis_);
    std::erase_if(report.findings, [](const Finding& finding) { return finding.code.severity != Severity::violation; });
    return report;
  }

  // Two lists may differ in their ties, or in the order of their dice, and both be true to the seeds.
  [[nodiscard]] bool is_slip(const Finding& conflict, const Statement& record) const {
    return conflict.detail("field")->text == "rolls" && conflict.detail("cutShort") == nullptr && stated_ &&
           stated_->reveals && check_alone(with_rolls_of(record, receipt_)).verdict != Verdict::mismatch &&
           check_alone(receipt_).verdict != Verdict::mismatch;
  }

  // Holds a signed record's rolls to the seeds. Where nothing else is left to ask, the pin's rolls stood in the way.
  void report_pinned_rolls(const Report& report) {
    const bool is_of_this_game =
        record_ && (!stated_ || (stated_->is_of_same_game(*record_) && !stated_->is_of_other_bet(*record_)));
    if (is_of_this_game && record_->account.rolls() > 0 && report.opening.status == Reveal::Status::match) {
      for (Finding& fault : check_alone(with_rolls_of(*record_, receipt_)).findings)
        findings_.add(fault.with({{"inRecord", 1}}).resting_on(Source::record));
    }
    const auto is_gap = [](const Finding& finding) { return finding.code.severity == Severity::gap; };
    if (findings_.gravest() == Severity::violation || std::ranges::any_of(report.findings, is_gap)) return;
    Finding finding{code::pinned_rolls_differ, {{"signed", static_cast<std::uint64_t>(record_.has_value())}}};
    finding.code.confirmable = !record_;
    findings_.add(finding);
  }

  void report_signature(const Statement& stated, Report& report) {
    report.signed_by = stated.key();
    for (Finding& finding : report.findings) {
      if (!finding.fix.empty()) finding = unsigned_fix(finding);
    }
    findings_.add(code::signed_by, {{"holds", stated.players()},
                                    {"gameId", excerpt(stated.game_id())},
                                    {"count", stated.account.rolls()},
                                    {"final", static_cast<std::uint64_t>(stated.account.is_final())}});
    if (stated.game_id().empty()) findings_.add(code::no_game_id);
  }

  [[nodiscard]] Trust trust_with(const Pin* pin) const {
    Trust trust;
    trust.has_own_formula = options_.formula.has_value();
    if (stated_) trust.signed_sources |= only(Source::receipt);
    // A statement under another key, or for another game, is evidence only that the player kept it.
    if (record_ && !(stated_ && stated_->is_of_other_bet(*record_))) {
      if (stated_ && stated_->is_of_same_game(*record_)) trust.signed_sources |= only(Source::record);
      if (!options_.sent_pin) trust.intact |= only(Source::record);
    }
    if (options_.arrival.intact) trust.intact |= only(Source::receipt);
    if (pin != nullptr && pin->pinned_at > 0 && !options_.sent_pin) trust.intact |= only(Source::pin);
    return trust;
  }

  // A match file or a pin cannot hide what an intact receipt shows by itself.
  void add_faults_of_receipt(Report& report, Trust trust) const {
    const bool is_intact = ((trust.signed_sources | trust.intact) & only(Source::receipt)) != 0;
    const bool rests_on_more = options_.match || options_.formula || !pins_.empty();
    if (report.verdict != Verdict::mismatch || !is_intact || !rests_on_more || contradicted_ ||
        has_violation_within(report, only(Source::receipt) | (trust.signed_sources & only(Source::record))))
      return;
    const Report by_itself = check_alone(receipt_);
    // A receipt that names no formula may rest on the player's, or on one that a file names.
    const auto scheme_of = [](const Report& r) { return r.reading.transform(spell_out).value_or(Receipt{}).scheme; };
    if (scheme_of(by_itself) != scheme_of(report)) return;
    Findings faults;
    for (const Finding& finding : by_itself.findings) faults.add(finding);
    add_findings(report, faults);
  }

  Receipt receipt_;
  std::optional<Statement> stated_;
  const VerifyOptions& options_;
  std::span<const Pin> pins_;
  Sources basis_ = 0;
  // The pins whose record was compared, the last of them that was signed, and the one that the receipt contradicts.
  std::vector<std::size_t> compared_;
  std::optional<Statement> record_;
  std::optional<std::size_t> contradicted_;
  Findings findings_;
};

}  // namespace

Report check_signed(Receipt receipt, const VerifyOptions& options) {
  auto stated = read_signed(receipt, options.signature_holds);
  if (!stated) {
    const Finding& cause = stated.error();
    return refused_report(cause.code == code::signature_fails ? unsigned_fix(cause) : cause);
  }
  auto report = SignedCheck(std::move(receipt), std::move(*stated), options).run();
  return report ? std::move(*report) : refused_report(report.error());
}

}  // namespace fairdice
