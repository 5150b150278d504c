#pragma once

#include <expected>
#include <map>

#include "../kernel/judge.hpp"
#include "../text/unicode.hpp"
#include "codes.hpp"
#include "limits.hpp"

namespace fairdice {

enum class Verdict : std::uint8_t { verified, mismatch, invalid, inconclusive };

// A named number or text that a finding's sentence needs.
struct Detail {
  Detail(const char* key, std::uint64_t value);
  Detail(const char* key, std::string_view value);

  std::string_view name;
  bool is_number = false;
  std::uint64_t number = 0;
  std::string text;
};

struct Finding {
  Finding(const Code& kind = {},
          std::initializer_list<Detail> facts = {});  // NOLINT(*-explicit-*): a code alone will do

  Finding& with(std::initializer_list<Detail> facts);
  // Names the cause, and adds its facts.
  Finding& caused_by(const Finding& cause);
  Finding& resting_on(Source source, Origin origin);

  [[nodiscard]] const Detail* detail(std::string_view name) const;

  Code code;
  std::vector<Detail> details;
  // Receipt fields to change so that the reading that fits is stated.
  std::vector<Detail> fix;
  // Of a game's violation: the least trusted origin among the accounts behind it, and a bit for each of their sources
  // that may be a faulty copy.
  Origin rests_on = Origin::signature;
  unsigned doubted = 0;
};

template <class T>
using Expected = std::expected<T, Finding>;

std::unexpected<Finding> refuse(const Code& code, std::initializer_list<Detail> details = {});
// Adds the seat's number and name.
Finding at_seat(Finding finding, std::size_t number, std::string_view name);

// The gap, or the note that the player's word settled it.
Finding unless_confirmed(Finding gap, bool confirmed);

// Keeps the first findings of each code and counts the rest, so that one common fault cannot bury a rare one.
class Findings {
 public:
  static constexpr std::size_t most_per_code = 1000;

  void add(const Finding& finding);
  void add(const Code& code, std::initializer_list<Detail> details = {}) { add(Finding{code, details}); }

  // The gravest first.
  [[nodiscard]] std::vector<Finding> list() const;
  [[nodiscard]] bool has(const Code& code) const { return counts_.contains(code.name); }
  [[nodiscard]] Severity gravest() const { return gravest_; }
  // The verdict where nothing was proved. No list of findings, however short, makes a pass.
  [[nodiscard]] Verdict verdict_without_proof() const;
  // Counts one more of a code that has filled its share, and says so. That spares making the finding.
  bool count_if_full(const Code& code);

 private:
  std::vector<Finding> kept_;
  std::map<std::string_view, std::size_t> counts_;
  Severity gravest_ = Severity::note;
};

// A pass takes a proof. Findings can withhold a pass, but never give one.
inline Verdict verdict_of(const std::optional<Proof>& proof, const Findings& findings) {
  return proof && findings.gravest() < Severity::gap ? Verdict::verified : findings.verdict_without_proof();
}

// The same, where proofs were joined and must cover all `shown` rolls.
inline Verdict verdict_of(const std::optional<Proof>& proof, std::size_t shown, const Findings& findings) {
  return verdict_of(proof && proof->rolls() == shown ? proof : std::nullopt, findings);
}

}  // namespace fairdice
