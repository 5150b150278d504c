#include "signed_game.hpp"

#include "../explain/explain.hpp"
#include "../read/signature.hpp"
#include "../report/codes.hpp"
#include "../text/unicode.hpp"
#include "check_table.hpp"
#include "pass.hpp"

namespace fairdice {
namespace {

Report check_dice(Receipt receipt, const VerifyOptions& options) {
  if (!trim(receipt.seats).empty()) return check_table(std::move(receipt), options);
  auto given = read_given(std::move(receipt), options);
  if (!given) return refused_report(given.error());
  auto passed = try_pass(*given, options);
  return passed ? std::move(*passed) : explain(std::move(*given), options);
}

Finding unsigned_fix(Finding finding) {
  finding.fix.emplace_back("operatorSignature", "");
  return finding;
}

class SignedCheck {
 public:
  SignedCheck(Receipt receipt, std::optional<Statement> stated, const VerifyOptions& options)
      : receipt_(std::move(receipt)), stated_(std::move(stated)), options_(options) {
    // Nothing that a signature covers can have been miscopied.
    options_.diagnose = options.diagnose && !stated_;
  }

  Expected<Report> run() {
    const auto pins = options_.pin ? std::span<const Pin>(&*options_.pin, 1) : std::span<const Pin>(options_.pins);
    for (std::size_t i = 0; i < pins.size() && stated_; ++i) {
      const auto record = Statement::read(record_in(pins[i]));
      if (record && record->is_of_same_game(*stated_)) named_.push_back(i);
    }
    for (const std::size_t i : named_) {
      if (const auto compared = compare_with(pins[i], i); !compared) return std::unexpected(compared.error());
    }
    Report report = check_dice(receipt_, options_);
    const auto met = options_.pin ? std::optional<std::size_t>(0) : report.pin_number;
    if (met && std::ranges::find(named_, *met) == named_.end() && !is_void(pins[*met])) {
      if (const auto compared = compare_with(pins[*met], *met); !compared) return std::unexpected(compared.error());
    }
    // A contradiction stands, though the operator signed something that cannot be checked.
    if (report.verdict == Verdict::invalid && !contradicted_) return report;
    if (contradicted_ && !options_.pin) report.pin_number = contradicted_;
    if (contradicted_) {
      std::erase_if(report.findings, [](const Finding& finding) {
        return finding.code.severity == Severity::gap || finding.code.severity == Severity::error;
      });
    }
    if (stated_) report_signature(*stated_, report);
    add_findings(report, findings_);
    return report;
  }

 private:
  Expected<void> compare_with(const Pin& pin, std::size_t number) {
    if (contradicted_) return {};
    auto recorded = read_signed(record_in(pin), options_.signature_holds);
    if (!recorded) return std::unexpected(recorded.error().with({{"inPin", 1}}));
    const std::optional<Statement>& record = *recorded;
    compare_records(receipt_, stated_, record_in(pin), record, options_.confirmed, findings_);
    if (findings_.has(code::statements_conflict)) contradicted_ = number;
    if (!record) return {};
    findings_.add(code::pin_signed, {{"key", stated_ && stated_->key() == record->key() ? "" : record->key()},
                                     {"count", record->rolls()}});
    // Signed rolls are held to the signed seed, though the last statement leaves them out.
    if (!contradicted_ && stated_ && stated_->is_of_same_game(*record) && stated_->rolls() == 0 && record->rolls() > 0)
      receipt_ = stated_->with_rolls_of(*record, receipt_);
    return {};
  }

  void report_signature(const Statement& stated, Report& report) {
    report.signed_by = stated.key();
    for (Finding& finding : report.findings) {
      if (!finding.fix.empty()) finding = unsigned_fix(finding);
    }
    findings_.add(code::signed_by, {{"holds", stated.players()},
                                    {"gameId", excerpt(stated.game_id())},
                                    {"count", stated.rolls()},
                                    {"final", static_cast<std::uint64_t>(stated.is_final())}});
    if (stated.game_id().empty()) findings_.add(code::no_game_id);
    if (!contradicted_ && report.verdict != Verdict::mismatch) return;
    findings_.add(contradicted_ || fails_by_itself() ? code::signed_proof : code::unsigned_part);
  }

  // With no pin, match file or formula of the player's.
  [[nodiscard]] bool fails_by_itself() const {
    VerifyOptions alone;
    alone.diagnose = false;
    return check_dice(receipt_, alone).verdict == Verdict::mismatch;
  }

  Receipt receipt_;
  std::optional<Statement> stated_;
  VerifyOptions options_;
  // The pins whose record names the receipt's key and game, and the one that it contradicts.
  std::vector<std::size_t> named_;
  std::optional<std::size_t> contradicted_;
  Findings findings_;
};

bool has_record(const Pin& pin) {
  const Receipt& record = record_in(pin);
  return !(record.operator_signature.empty() && record.rolls.empty() && record.totals.empty() && record.seats.empty());
}

}  // namespace

void add_findings(Report& report, const Findings& more) {
  Findings all = more;
  for (const Finding& finding : report.findings) all.add(finding);
  report.findings = all.list();
  if (all.gravest() >= Severity::gap) report.verdict = all.verdict_without_proof();
}

Report check_signed(Receipt receipt, const VerifyOptions& options) {
  auto stated = read_signed(receipt, options.signature_holds);
  if (!stated) {
    const Finding& cause = stated.error();
    return refused_report(cause.code == code::signature_fails ? unsigned_fix(cause) : cause);
  }
  const bool has_records = options.pin ? has_record(*options.pin) : std::ranges::any_of(options.pins, has_record);
  if (!*stated && !has_records) return check_dice(std::move(receipt), options);
  auto report = SignedCheck(std::move(receipt), std::move(*stated), options).run();
  return report ? std::move(*report) : refused_report(report.error());
}

}  // namespace fairdice
