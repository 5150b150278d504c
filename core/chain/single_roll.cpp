#include "single_roll.hpp"

#include "../formulas/self_test.hpp"
#include "../hash/keccak.hpp"
#include "../read/roll_list.hpp"
#include "../report/codes.hpp"
#include "../text/unicode.hpp"
#include "chain_proof.hpp"

namespace fairdice {
namespace {

constexpr std::size_t integer = 0;

// `bytes` of hex, or an integer.
Word read_input(const char* field, std::string_view given, std::size_t bytes, Findings& findings) {
  const std::string text = squeeze(unwrap(given.substr(0, 1000)));
  const auto word = bytes == integer ? read_integer_word(text) : read_hex_word(text, bytes);
  const char* hex_kind = bytes == 20 ? "address" : "hash";
  if (!word)
    findings.add(code::evidence_field,
                 {{"field", field}, {"text", excerpt(text)}, {"expected", bytes == integer ? "number" : hex_kind}});
  return word.value_or(Word{});
}

void walk_to_root(Word link, const RollClaim& claim, Findings& findings) {
  const Word root = read_input("root", claim.root, 32, findings);
  const std::string_view index_text = unwrap(claim.index);
  const auto index = read_number(index_text, UINT64_MAX);
  if (!index && !index_text.empty())
    findings.add(code::evidence_field, {{"field", "index"}, {"text", excerpt(index_text)}, {"expected", "number"}});
  if (findings.gravest() == Severity::error) return;

  const std::uint64_t most = std::min(index.value_or(most_hidden_links), most_hidden_links);
  std::uint64_t steps = 0;
  for (; steps < most && link != root; ++steps) link = keccak256(link);
  if (link == root && steps == 0) {
    findings.add(code::chain_reuse, {{"index", steps}});
  } else if (link == root && steps == index.value_or(steps)) {
    findings.add(code::root_reached, {{"count", steps}});
  } else if (index && *index <= most_hidden_links) {
    findings.add(code::chain_link, {{"index", *index}});
  } else {
    findings.add(code::link_unchecked, {{"limit", most_hidden_links}});
  }
}

// Returns the dice shown, or zeros.
Faces compare_dice(std::string_view text, Faces derived, Findings& findings) {
  const auto shown = read_rolls(text, two_dice);
  if (!shown) {
    findings.add(shown.error());
  } else if (shown->size() > 1) {
    findings.add(code::too_many_rolls, {{"field", "rolls"}, {"limit", std::uint64_t{1}}});
  } else if (shown->size() == 0) {
    findings.add(code::no_shown_dice);
  } else {
    const Faces faces{static_cast<std::uint8_t>(shown->cells[0] + 1), static_cast<std::uint8_t>(shown->cells[1] + 1)};
    if (faces != derived)
      findings.add(code::dice_mismatch, {{"shown", format_faces(faces)}, {"derived", format_faces(derived)}});
    return faces;
  }
  return {};
}

}  // namespace

RollReport check_roll(const RollClaim& claim, bool confirmed) {
  Findings findings;
  if (!self_test_passed()) findings.add(code::self_test_failed);
  const auto rules = apply_rules({}, claim.rules);
  if (!rules) findings.add(rules.error());
  const RollInputs inputs{
      read_input("operatorSeed", claim.operator_seed, 32, findings),
      read_input("blockHash", claim.block_hash, 32, findings),
      read_input("clientSeed", claim.client_seed, 32, findings),
      read_input("player", claim.player, 20, findings),
      read_input("nonce", claim.nonce, integer, findings),
  };
  RollReport report;
  std::optional<ChainProof> proof;
  if (findings.gravest() != Severity::error) {
    const Word seed = roll_seed(inputs, *rules);
    report.encoded = hex_of(encode_roll(inputs, *rules));
    report.seed = hex_of(seed);
    report.faces = faces_of(seed, *rules);
    proof = prove(inputs, compare_dice(claim.rolls, report.faces, findings), *rules);
    const bool degraded = inputs.operator_seed.is_zero();
    if (degraded) findings.add(code::degraded_roll, {{"shown", format_faces(report.faces)}});
    if (!degraded && unwrap(claim.root).empty()) findings.add(code::no_root, {{"field", "root"}});
    if (!degraded && !unwrap(claim.root).empty()) walk_to_root(inputs.operator_seed, claim, findings);
    report_rules(*rules, {}, true, findings);
    findings.add(code::single_roll);
  }
  report.findings = findings.list();
  report.verdict = verdict_of(proof, findings);
  report.accuses = report.verdict == Verdict::mismatch && confirmed;
  return report;
}

}  // namespace fairdice
