#include "audit.hpp"

#include <algorithm>

#include "../dice/self_test.hpp"
#include "../report/codes.hpp"
#include "../text/unicode.hpp"
#include "chain_proof.hpp"
#include "players.hpp"
#include "profile_guess.hpp"

namespace fairdice {
namespace {

const Event& first_event(const AuditedRoll& roll) { return roll.commit != nullptr ? *roll.commit : *roll.resolve; }

std::vector<Doubt> doubts_about(const AuditReport& report, const Ledger& ledger) {
  std::vector<Doubt> doubts;
  std::map<std::string_view, std::size_t> counts;
  for (const Finding& finding : report.findings) {
    const Detail* from = finding.detail("from");
    const Detail* to = finding.detail("to");
    if (to == nullptr || finding.code == code::sources_disagree || finding.code == code::unconfirmed_blocks) continue;
    const bool accuses = finding.code.severity != Severity::gap;
    // Past this many, findings go unlisted, and could be anywhere.
    const bool overflows = accuses && ++counts[finding.code.name] == Findings::most_per_code;
    doubts.push_back({overflows ? ledger.range() : BlockSpan{from->number, to->number}, accuses});
  }
  for (const AuditedRoll& roll : report.rolls) {
    if (roll.resolve != nullptr) continue;
    doubts.push_back({{roll.commit->at.block, roll.commit->at.block + ledger.rules().target_offset + hash_window}});
  }
  return doubts;
}

class Auditor {
 public:
  Auditor(const Ledger& ledger, const AuditOptions& options, const std::optional<Word>& player)
      : ledger_(ledger), options_(options), player_(player) {}

  AuditReport run() {
    report_rules(ledger_.rules(), options_.profile, options_.confirmed, findings_);
    ledger_.report_range(findings_);
    const SeedChains chains(ledger_, findings_);
    pair_events();
    for (const auto& [commit, finding] : check_players(ledger_)) add(roll_of(commit->roll_id), finding);
    std::ranges::sort(rolls_, {}, [](const AuditedRoll& roll) { return first_event(roll).at; });
    for (AuditedRoll& roll : rolls_) {
      for (const Finding& finding : audit_roll(roll, ledger_, chains)) add(roll, finding);
    }
    judge_dice();
    find_identical_inputs();
    return report();
  }

 private:
  // One roll for each id, ordered by id, with its first commit and first resolve.
  void pair_events() {
    Events events = ledger_.of(Event::Kind::roll_committed);
    const Events& resolves = ledger_.of(Event::Kind::roll_resolved);
    rolls_.reserve(std::max(events.size(), resolves.size()));
    events.insert(events.end(), resolves.begin(), resolves.end());
    for (const Event* event : sorted_by(events, &Event::roll_id)) {
      if (rolls_.empty() || first_event(rolls_.back()).roll_id != event->roll_id) rolls_.emplace_back();
      AuditedRoll& roll = rolls_.back();
      const bool is_commit = event->kind == Event::Kind::roll_committed;
      const Event*& first = is_commit ? roll.commit : roll.resolve;
      if (first == nullptr) {
        first = event;
      } else {
        add(roll, ledger_.about(code::double_settle, *event, first, {{"step", is_commit ? "committed" : "resolved"}}));
      }
    }
  }

  AuditedRoll& roll_of(const Word& id) {
    return *std::ranges::lower_bound(rolls_, id, {},
                                     [](const AuditedRoll& roll) -> const Word& { return first_event(roll).roll_id; });
  }

  void judge_dice() {
    const auto suspicion = suspect_profile(rolls_, ledger_);
    if (suspicion) findings_.add(*suspicion);
    for (AuditedRoll& roll : rolls_) {
      if (!roll.recomputed || roll.derived == roll.resolve->faces) continue;
      if (suspicion) {
        roll.gravest = std::max(roll.gravest, Severity::gap);
      } else {
        add(roll,
            ledger_.about(code::dice_mismatch, *roll.resolve, roll.commit,
                          {{"shown", format_faces(roll.resolve->faces)}, {"derived", format_faces(roll.derived)}}));
      }
    }
  }

  void find_identical_inputs() {
    std::unordered_map<std::string_view, const AuditedRoll*> by_seed(rolls_.size());
    for (AuditedRoll& roll : rolls_) {
      if (!roll.recomputed) continue;
      const auto [entry, is_new] = by_seed.emplace(text_of(roll.seed), &roll);
      if (is_new) continue;
      const Event* other = entry->second->commit;
      add(roll,
          ledger_.about(code::identical_inputs, *roll.commit, other, {{"otherRollId", decimal_of(other->roll_id)}}));
    }
  }

  // A roll whose commit is missing may be anyone's.
  [[nodiscard]] bool is_wanted(const AuditedRoll& roll) const {
    return !player_ || roll.commit == nullptr || roll.commit->player == *player_;
  }

  void add(AuditedRoll& roll, const Finding& finding) {
    roll.gravest = std::max(roll.gravest, finding.code.severity);
    if (is_wanted(roll)) {
      findings_.add(finding);
    } else if (finding.code.severity == Severity::violation) {
      ++violations_elsewhere_;
    }
  }

  AuditReport report() {
    AuditReport report;
    report.rules = ledger_.rules();
    report.rolls.reserve(rolls_.size());
    std::size_t resolved = 0;
    for (const AuditedRoll& roll : rolls_) {
      if (!is_wanted(roll)) continue;
      report.rolls.push_back(roll);
      ++report.counts[static_cast<std::size_t>(roll.status())];
      if (roll.resolve == nullptr) continue;
      ++resolved;
      for (const std::uint8_t face : roll.resolve->faces) {
        if (face >= 1 && face <= 6) ++report.faces[face - 1];
      }
    }
    if (resolved == 0) findings_.add(code::no_resolved_roll);
    if (player_)
      findings_.add(code::other_players, {{"player", hex_of(address_of(*player_))}, {"count", violations_elsewhere_}});
    report.findings = findings_.list();
    report.verdict = verdict_of(prove(report.rolls, ledger_), findings_);
    if (options_.strict && findings_.gravest() == Severity::warning) report.verdict = Verdict::mismatch;
    report.doubts = doubts_about(report, ledger_);
    return report;
  }

  const Ledger& ledger_;
  const AuditOptions& options_;
  std::optional<Word> player_;
  std::vector<AuditedRoll> rolls_;
  Findings findings_;
  std::size_t violations_elsewhere_ = 0;
};

Expected<AuditReport> try_audit(const Evidence& evidence, const AuditOptions& options) {
  if (!self_test_passed()) return refuse(code::self_test_failed);
  const auto player = read_hex_word(unwrap(options.player), 20);
  if (!player && !options.player.empty())
    return refuse(code::evidence_field,
                  {{"field", "player"}, {"text", excerpt(options.player)}, {"expected", "address"}});
  return apply_rules({}, evidence.rules)
      .and_then([&](const Rules& rules) { return apply_rules(rules, options.profile); })
      .and_then([&](const Rules& rules) { return Ledger::open(evidence, rules); })
      .transform([&](const Ledger& ledger) { return Auditor(ledger, options, player).run(); });
}

}  // namespace

AuditReport audit(const Evidence& evidence, const AuditOptions& options) {
  auto report = try_audit(evidence, options);
  if (report) return std::move(*report);
  AuditReport refused;
  refused.findings = {report.error()};
  return refused;
}

AuditReport audit_without_evidence(std::string_view reason) {
  Findings findings;
  findings.add(code::node_failed, {{"reason", reason}});
  AuditReport report;
  report.findings = findings.list();
  report.verdict = findings.verdict_without_proof();
  return report;
}

}  // namespace fairdice
