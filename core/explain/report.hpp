#pragma once

#include "../read/reading.hpp"

namespace fairdice {

// Where a shown roll stands in a match file.
struct Origin {
  std::size_t game = 0;
  std::size_t move = 0;
  std::string player;
};

struct Mismatch {
  Index index;
  // Empty where the roll was skipped, or where it has no derived counterpart.
  std::string shown;
  std::string derived;
  std::optional<Origin> origin;
  // At a table.
  std::size_t seat = 0;
  std::string shape{};  // NOLINT(*-redundant-member-init): lets a caller leave it out
};

// One row of the comparison. A `skipped`, `tie` or `unnoted` row has no shown roll; a `repeated` or `extra` row no
// derived one.
enum class Mark : std::uint8_t { same, differs, reordered, exchanged, skipped, repeated, extra, tie, unnoted };

constexpr bool has_shown(Mark mark) { return mark != Mark::skipped && mark != Mark::tie && mark != Mark::unnoted; }
constexpr bool has_derived(Mark mark) { return mark != Mark::repeated && mark != Mark::extra; }
constexpr bool is_fault(Mark mark) { return mark != Mark::same && mark != Mark::tie && mark != Mark::unnoted; }

// One seat's rolls of one shape. They have a derivation, and marks, if they could be compared.
struct SeatRolls {
  std::optional<Derivation> reading;
  Rolls shown;
  std::vector<Mark> marks;
};

struct SeatReport {
  std::string name;
  // Or its root, in a live game.
  std::string seal;
  std::string seed;
  std::vector<SeatRolls> rolls;
};

// The working is empty where the links do not allow one.
struct TurnReport {
  LiveTurn shown;
  TurnWorking working;
};

struct Report {
  static constexpr std::size_t most_mismatches = 100;

  Verdict verdict = Verdict::invalid;
  Reveal opening;
  std::size_t checked = 0;
  std::size_t mismatched = 0;
  std::vector<Mismatch> mismatches;
  std::vector<Finding> findings;

  // For drawing the comparison: the derivation that was used, the shown rolls, and one mark a row.
  std::optional<Derivation> reading;
  Rolls shown;
  std::vector<Mark> marks;
  // Which of the player's pins bore on it.
  std::optional<std::size_t> pin_number;

  // At a table, these take the place of the rolls above. The player's own seat is 0 if no pin tells it.
  std::vector<SeatReport> seats;
  std::size_t own_seat = 0;
  // The operator's key, if its signature holds.
  std::string signed_by;
  // A mismatch that no faulty copy explains: every account behind it is intact, or has the player's word.
  bool accuses = false;
  // A live game has its rolls in the order of play too.
  bool is_live = false;
  std::vector<TurnReport> turns;

  [[nodiscard]] bool has(const Code& code) const { return std::ranges::count(findings, code, &Finding::code) > 0; }

  void conclude(const Reading& read, const Findings& found, const std::optional<Proof>& proof) {
    verdict = verdict_of(proof, found);
    findings = found.list();
    opening = read.reveal;
    pin_number = read.pin_number;
  }
};

inline Report refused_report(const Finding& cause) {
  Report report;
  report.findings = {cause};
  return report;
}

// Findings can take a report's pass away, and never give it one.
inline void add_findings(Report& report, Findings more) {
  if (more.list().empty() && report.verdict != Verdict::verified) return;
  for (const Finding& finding : report.findings) more.add(finding);
  report.findings = more.list();
  if (more.gravest() >= Severity::gap) report.verdict = more.verdict_without_proof();
}

}  // namespace fairdice
