#include "audit.hpp"

#include <algorithm>

#include "../report/codes.hpp"
#include "../selftest/self_test.hpp"
#include "../text/order.hpp"
#include "../text/unicode.hpp"
#include "players.hpp"
#include "profile_guess.hpp"

namespace fairdice {
namespace {

const Event& first_event(const AuditedRoll& roll) { return roll.commit != nullptr ? *roll.commit : *roll.resolve; }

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
    const auto order = order_by(
        rolls_.size(), [this](auto a, auto b) { return first_event(rolls_[a]).at < first_event(rolls_[b]).at; });
    for (const std::uint32_t number : order) {
      for (const Finding& finding : audit_roll(rolls_[number], ledger_, chains)) add(rolls_[number], finding);
    }
    judge_dice(order);
    find_identical_inputs();
    return report(order);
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

  void judge_dice(const std::vector<std::uint32_t>& order) {
    const auto suspicion = suspect_profile(rolls_, ledger_);
    if (suspicion) findings_.add(*suspicion);
    for (const std::uint32_t number : order) {
      AuditedRoll& roll = rolls_[number];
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
    const AuditedRoll* previous = nullptr;
    std::vector<std::uint64_t> starts;
    starts.reserve(rolls_.size());
    for (const AuditedRoll& roll : rolls_) starts.push_back(load_big_endian<std::uint64_t>(roll.seed.data()));
    const auto before = [&](std::uint32_t a, std::uint32_t b) {
      return starts[a] != starts[b] ? starts[a] < starts[b] : rolls_[a].seed < rolls_[b].seed;
    };
    for (const std::uint32_t number : order_by(rolls_.size(), before)) {
      AuditedRoll& roll = rolls_[number];
      if (!roll.recomputed) continue;
      if (previous != nullptr && previous->seed == roll.seed) {
        add(roll, ledger_.about(code::identical_inputs, *roll.commit, previous->commit,
                                {{"otherRollId", decimal_of(previous->commit->roll_id)}}));
      }
      previous = &roll;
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

  AuditReport report(const std::vector<std::uint32_t>& order) {
    AuditReport report;
    report.rules = ledger_.rules();
    report.rolls.reserve(rolls_.size());
    std::size_t resolved = 0;
    for (const std::uint32_t number : order) {
      const AuditedRoll& roll = rolls_[number];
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
    const bool warned =
        std::ranges::any_of(report.findings, [](const Finding& f) { return f.code.severity == Severity::warning; });
    report.verdict = findings_.verdict(resolved > 0);
    if (options_.strict && warned && report.verdict == Verdict::verified) report.verdict = Verdict::mismatch;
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

}  // namespace fairdice
