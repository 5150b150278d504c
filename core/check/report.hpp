#pragma once

// What a check of one game comes to, whether it is a receipt's or a witness's.

#include "../kernel/receipt.hpp"
#include "../slips/slips.hpp"

namespace fairdice {

enum class Commitment : std::uint8_t { absent, match, mismatch };

// What a pass rests on: values that somebody typed, the site's own receipt, a pin that holds the player's seed and
// every setting, or the player's own witness.
enum class Strength : std::uint8_t { typed, link, pinned, watched };

struct Mismatch {
  // In a live game, the turn.
  std::string index;
  // Empty where the roll was skipped, or where it has no derived counterpart.
  std::string shown;
  std::string derived;
  RollPlace place;
  // Where the game has seats.
  std::size_t seat = 0;
  std::string shape;
};

// One list, for drawing. It has the terms of a game with one seed that gives it, and marks, if it could be compared.
struct Compared {
  Rolls shown;
  std::optional<Receipt> terms = std::nullopt;
  std::vector<Mark> marks{};
};

struct SeatReport {
  std::string name;
  // Or its root, in a live game.
  std::string seal;
  std::string seed;
  std::vector<Compared> rolls;
};

// The last three are empty where the chain values do not allow them.
struct TurnReport {
  std::size_t number = 0;
  Turn turn;
  std::string shown;
  std::string derived;
  std::string server_seed;
  std::string client_seed;
};

struct Report {
  static constexpr std::size_t most_mismatches = 100;

  Verdict verdict = Verdict::invalid;
  // A mismatch that rests only on what was signed, what this device recorded, or what the player confirmed.
  bool accuses = false;
  // A mismatch that no faulty copy explains. An undamaged link gives one, though anyone could have written it.
  bool is_firm = false;
  Strength strength = Strength::typed;
  // What the verdict rests on that a link cannot hold: "match", "pin", "word", "cut" or nothing.
  std::string_view beyond_link;
  // Of a pass.
  std::optional<Proof> proof;
  std::vector<Finding> findings;
  // The operator's key, if its signature holds.
  std::string signed_by;
  // Which of the player's pins bore on it.
  std::optional<std::size_t> pin_number;

  Commitment commitment = Commitment::absent;
  std::string stated_hash;
  std::string seed_hash;
  std::size_t checked = 0;
  std::size_t mismatched = 0;
  std::vector<Mismatch> mismatches;

  // The list of a game with one seed, or else the seats with theirs. The player's own seat is 0 if nothing tells it.
  Compared rolls;
  std::uint64_t first_turn = 1;
  std::vector<SeatReport> seats;
  std::size_t own_seat = 0;
  // A live game has its rolls in the order of play too.
  bool is_live = false;
  std::vector<TurnReport> turns;

  [[nodiscard]] bool has(const Code& code) const { return std::ranges::contains(findings, code, &Finding::code); }
  // The key whose signature covers all that the verdict rests on, if any. One that holds may still leave out a value
  // beside it, a match's rolls, or the part that fails.
  [[nodiscard]] std::string_view signer() const;
};

inline Report refused_report(const Finding& cause) {
  Report report;
  report.findings = {cause};
  return report;
}

// Adds a finding that is no violation. A gap takes a pass away.
inline void add_finding(Report& report, const Finding& finding) {
  const auto is_lighter = [&finding](const Finding& other) { return other.code.severity < finding.code.severity; };
  report.findings.insert(std::ranges::find_if(report.findings, is_lighter), finding);
  if (finding.code.severity == Severity::gap && report.verdict == Verdict::verified)
    report.verdict = Verdict::inconclusive;
}

// Has the judge rule on the accounts, and says what that comes to. `closing` come after the game's own findings.
// Only with `drawing` does it keep every roll.
Report conclude(Inquiry& inquiry, const Findings& closing, bool drawing);

// The parts of that, in their order.
void name_faults(const Inquiry& inquiry, const Judgement& judgement, Findings& findings);
void report_rolls(const Inquiry& inquiry, const Judgement& judgement, bool drawing, Report& report, Findings& findings);
void add_notes(const Inquiry& inquiry, const Judgement& judgement, Findings& findings);

// It stands only if the first account and this one are true.
Finding resting_on(Finding finding, const Inquiry& inquiry, std::size_t account);
// Those of the settings that are not the defaults, and that `pinned` does not state. A pass must name them.
std::vector<Finding> settings_to_name(const Terms& terms, const Terms& pinned = {});

}  // namespace fairdice
