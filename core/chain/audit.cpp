#include "audit.hpp"

#include "chain_proof.hpp"

namespace fairdice {
namespace {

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
    if (roll.resolve == nullptr)
      doubts.push_back({{roll.commit->at.block, ledger.target_of(*roll.commit) + hash_window}});
  }
  return doubts;
}

std::size_t wrong_dice_in(const AuditedRoll& roll) {
  if (!roll.recomputed || roll.reproduces()) return 0;
  const Faces shown = roll.resolve->faces;
  return !roll.resolve->lacks(Lack::dice) && shown[0] != roll.derived[0] && shown[1] != roll.derived[1] ? 2 : 1;
}

class Auditor {
 public:
  Auditor(const Ledger& ledger, const AuditOptions& options, const std::optional<Word>& player, Excuse excuse)
      : ledger_(ledger), options_(options), player_(player), excuse_(excuse) {}

  AuditReport run() {
    report_rules(ledger_.rules(), options_.profile, options_.confirmed, findings_);
    ledger_.report_range(findings_);
    Findings of_chains;
    const SeedChains chains(ledger_, excuse_ == Excuse::none ? findings_ : of_chains);
    for (const Finding& finding : of_chains.list()) note(excused(finding, excuse_));
    pair_events();
    const auto id = [](const AuditedRoll& roll) -> const Word& { return roll.first_event().roll_id; };
    for (const auto& [commit, finding] : check_players(ledger_))
      add(*std::ranges::lower_bound(rolls_, commit->roll_id, {}, id), finding);
    const auto place = [](const AuditedRoll& roll) { return roll.first_event().at; };
    if (!std::ranges::is_sorted(rolls_, {}, place)) std::ranges::sort(rolls_, {}, place);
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
    const Events commits = sorted_by(ledger_.of(Event::Kind::roll_committed), &Event::roll_id);
    const Events resolves = sorted_by(ledger_.of(Event::Kind::roll_resolved), &Event::roll_id);
    rolls_.reserve(std::max(commits.size(), resolves.size()));
    Events events(commits.size() + resolves.size());
    std::ranges::merge(commits, resolves, events.begin(), {}, &Event::roll_id, &Event::roll_id);
    for (const Event* event : events) {
      if (rolls_.empty() || rolls_.back().first_event().roll_id != event->roll_id) rolls_.emplace_back();
      AuditedRoll& roll = rolls_.back();
      const bool is_commit = event->kind == Event::Kind::roll_committed;
      const Event*& first = is_commit ? roll.commit : roll.resolve;
      if (first == nullptr) {
        first = event;
      } else {
        add(roll, about(code::double_settle, *event, first, {{"step", is_commit ? "committed" : "resolved"}}));
      }
    }
  }

  void judge_dice() {
    const auto suspicion = suspect_profile(rolls_, ledger_);
    if (suspicion) note(excused(*suspicion, excuse_));
    for (AuditedRoll& roll : rolls_) {
      if (!roll.recomputed || roll.reproduces()) continue;
      if (suspicion) {
        roll.gravest = std::max(roll.gravest, Severity::gap);
      } else {
        add(roll, about(code::dice_mismatch, *roll.resolve, roll.commit,
                        {{"shown", roll.resolve->shown()}, {"derived", format_faces(roll.derived)}}));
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
      add(roll, about(code::identical_inputs, *roll.commit, other, {{"otherRollId", decimal_of(other->roll_id)}}));
    }
  }

  // A roll whose commit is missing may be anyone's.
  [[nodiscard]] bool is_wanted(const AuditedRoll& roll) const {
    return !player_ || roll.commit == nullptr || roll.commit->player == *player_;
  }

  void note(const Finding& finding) {
    if (finding.code != code::parent_blocks || !findings_.has(finding.code)) findings_.add(finding);
  }

  // A result that does not name its seed or its commit is tied to those in the evidence, and the right one may be lost.
  [[nodiscard]] Finding as_it_counts(const AuditedRoll& roll, const Finding& finding) const {
    const bool accuses = finding.code.severity == Severity::violation && finding.detail("from") == nullptr;
    if (!accuses || roll.commit == nullptr || roll.resolve == nullptr) return excused(finding, excuse_);
    const bool rests_on_seed = finding.code == code::dice_mismatch || finding.code == code::degraded_early;
    const bool is_inferred =
        roll.resolve->lacks(Lack::roll_id) || (rests_on_seed && roll.resolve->lacks(Lack::operator_seed));
    const BlockSpan wait{roll.commit->at.block, finding.detail("block")->number};
    return excused(is_inferred ? ledger_.resting_on_absence(finding, wait) : finding, excuse_);
  }

  void add(AuditedRoll& roll, const Finding& found) {
    const Finding finding = as_it_counts(roll, found);
    roll.gravest = std::max(roll.gravest, finding.code.severity);
    if (is_wanted(roll)) note(finding);
    violations_elsewhere_ += !is_wanted(roll) && finding.code.severity == Severity::violation ? 1 : 0;
  }

  AuditReport report() {
    AuditReport report;
    report.rules = ledger_.rules();
    const bool has_rolls = !rolls_.empty();
    std::erase_if(rolls_, [this](const AuditedRoll& roll) { return !is_wanted(roll); });
    report.rolls = std::move(rolls_);
    std::size_t resolved = 0;
    for (const AuditedRoll& roll : report.rolls) {
      ++report.counts[static_cast<std::size_t>(roll.status())];
      if (roll.resolve == nullptr) continue;
      ++resolved;
      if (roll.status() == AuditedRoll::Status::mismatched) report.wrong_dice += wrong_dice_in(roll);
      for (const std::uint8_t face : roll.resolve->faces) {
        if (face >= 1 && face <= 6) ++report.faces[face - 1];
      }
    }
    // A roll with no result may have one among the logs that were not read.
    const std::uint64_t unread = ledger_.logs_left_out();
    if (unread > 0 && resolved < report.rolls.size())
      findings_.add(
          unless_confirmed({code::logs_unread, {{"count", unread}, {"unresolved", report.rolls.size() - resolved}}},
                           options_.confirmed));
    if (player_ && has_rolls && report.rolls.empty())
      findings_.add(code::player_unseen, {{"field", "player"}, {"player", hex_of(address_of(*player_))}});
    if (resolved == 0 && !findings_.has(code::player_unseen)) findings_.add(code::no_resolved_roll);
    if (player_)
      findings_.add(code::other_players, {{"player", hex_of(address_of(*player_))}, {"count", violations_elsewhere_}});
    report.findings = findings_.list();
    report.verdict = verdict_of(prove(report.rolls, ledger_), findings_);
    // The default rules are only our reading, so it takes the user's own to hold an operator to them.
    const bool is_intact = options_.confirmed || (options_.fetched && !options_.profile.empty());
    report.accuses = report.verdict == Verdict::mismatch && is_intact;
    if (options_.strict && findings_.gravest() == Severity::warning) report.verdict = Verdict::mismatch;
    report.doubts = doubts_about(report, ledger_);
    return report;
  }

  const Ledger& ledger_;
  const AuditOptions& options_;
  std::optional<Word> player_;
  Excuse excuse_;
  std::vector<AuditedRoll> rolls_;
  Findings findings_;
  std::size_t violations_elsewhere_ = 0;
};

}  // namespace

AuditReport audit_ended_by(const Finding& cause) {
  AuditReport report;
  report.verdict = cause.code.severity == Severity::error ? Verdict::invalid : Verdict::inconclusive;
  report.findings = {cause};
  return report;
}

AuditReport audit(Evidence& evidence, const AuditOptions& options) {
  if (!self_test_passed()) return audit_ended_by({code::self_test_failed});
  const auto player = read_hex_word(unwrap(options.player), 20);
  if (!player && !options.player.empty()) return audit_ended_by(wrong_value("player", options.player, "address"));
  const auto ledger = apply_rules({}, evidence.rules)
                          .and_then([&](const Rules& own) { return apply_rules(own, options.profile); })
                          .and_then([&](const Rules& rules) { return Ledger::open(evidence, rules); });
  if (!ledger) return audit_ended_by(ledger.error());
  if (ledger->rules().lacks != 0) complete_chains(evidence, *ledger);
  if (ledger->rules().lacks != 0) complete_rolls(evidence, *ledger);
  AuditReport report = Auditor(*ledger, options, player, Excuse::none).run();
  const Excuse excuse = excuse_for(evidence, report.rolls, report.findings, options.drafted);
  return excuse == Excuse::none ? std::move(report) : Auditor(*ledger, options, player, excuse).run();
}

}  // namespace fairdice
